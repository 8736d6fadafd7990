package bt

import (
	"cmp"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/thicket/thicket/internal/expr"
)

// dealer shares out one world's tokens among its chunks. The zero value is ready to use. A chunk
// that is ticked without it counts only its own agents.
//
// Between ticks, free tokens go to the agents that have waited longest. Any that are left can be taken during the ticks,
// in the order of the chunks: only a chunk that wants one of those waits for the ones before it.
type dealer struct {
	age    func(chunk int, row Row) uint64
	places map[poolKey]int // in pools
	pools  []pool

	mu     sync.Mutex
	passed []bool       // by chunk: it will take no more
	front  atomic.Int64 // the chunk whose turn it is, which alone may touch the rest
	late   map[poolKey]int64
}

// pool is the tokens of one name and entity, as they were dealt.
type pool struct {
	taken   int64
	awaited bool     // an agent is left waiting
	line    []waiter // the first few
	room    int64    // the most that any of them thinks is free
	least   int64    // frames that it takes to get into the line
}

type waiter struct {
	waited, count int64
	age           uint64
	queue         *queue
	row           Row
}

func seniority(a, b waiter) int {
	return cmp.Or(cmp.Compare(b.waited, a.waited), cmp.Compare(a.age, b.age))
}

// tokenRound is a chunk's part in one round of ticks. Deal works it all out afresh.
type tokenRound struct {
	dealer *dealer
	turn   int
	lines  []queue // one for each of program.tokens
}

// queue is the agents of one Token node in one round.
type queue struct {
	had, waiting Mask // as the round began
	got          Mask // have been given a token in this round, which is theirs to its end
	refused      Mask
	inside       Mask // its child is being ticked
}

// holders returns the agents that had a token of a pool in the latest round. per is the entity that it is counted for, or 0.
func (c *Chunk) holders(pool string, per uint64) (holders Mask) {
	var list [ChunkSize]Row
	for i, q := range c.lines {
		for _, row := range q.had.Or(q.got).And(c.present).Rows(&list) {
			if c.program.tokens[i].claimsToo(c, row, poolKey{pool, expr.ID(per)}) {
				holders = holders.With(row)
			}
		}
	}
	return holders
}

// Deal begins a round, in which each of the chunks is ticked at most once. The host must start them in this order, and
// call Done for each. age is lower for the agent that wins a tie; any goroutine of the round may call it.
func (t *dealer) Deal(chunks []*Chunk, age func(chunk int, row Row) uint64) {
	if t.places == nil || cap(t.pools) > 1024+8*len(t.pools) {
		t.places, t.late, t.pools = map[poolKey]int{}, map[poolKey]int64{}, nil
	}
	clear(t.places)
	clear(t.late)
	t.age, t.pools, t.passed = age, t.pools[:0], append(t.passed[:0], make([]bool, len(chunks))...)
	t.front.Store(0)
	for turn, c := range chunks {
		c.dealer, c.turn, c.lines = t, turn, append(c.lines[:0], make([]queue, len(c.program.tokens))...)
		t.countHolders(c)
	}
	for _, c := range chunks {
		t.lineUp(c)
	}
	for i := range t.pools {
		p := &t.pools[i]
		slices.SortFunc(p.line, seniority)
		for _, w := range p.line {
			if p.taken < w.count {
				p.taken, w.queue.got = p.taken+1, w.queue.got.With(w.row)
			} else {
				p.awaited = true
			}
		}
		clear(p.line)
	}
}

// each calls visit with the pool of each agent's claim at a node, but for the agents that another node has counted for that pool.
func (t *dealer) each(c *Chunk, node *token, agents Mask, counted func(other int) Mask, visit func(Row, *pool)) {
	var list [ChunkSize]Row
	claims := node.claims.in(c)
	for i, other := range c.program.tokens {
		for _, row := range agents.And(counted(i)).Rows(&list) {
			if other.claimsToo(c, row, claims[row].Key) {
				agents = agents.Minus(Mask{}.With(row))
			}
		}
	}
	var p *pool
	var last poolKey // neighbours mostly share a pool, which saves the look-ups
	for _, row := range agents.Rows(&list) {
		if own := &claims[row]; own.Made {
			if p == nil || own.Key != last {
				p, last = t.open(own.Key), own.Key
			}
			visit(row, p)
		}
	}
}

func (t *dealer) countHolders(c *Chunk) {
	for i, node := range c.program.tokens {
		holders := c.masks[node.node.index]
		t.each(c, node, holders, func(other int) Mask { return c.lines[other].had }, func(_ Row, p *pool) { p.taken++ })
		c.lines[i].had = holders
	}
}

// lineUp leaves out sleepers, who keep their places but would keep a token idle.
func (t *dealer) lineUp(c *Chunk) {
	for i, node := range c.program.tokens {
		var waiting maskBuilder
		q, waited, claims := &c.lines[i], node.waited.in(c), node.claims.in(c)
		for row := range waited {
			if waited[row] > 0 {
				waited[row]++
				waiting.add(Row(row))
			}
		}
		counted := func(other int) Mask { return c.lines[other].had.Or(c.lines[other].waiting) }
		t.each(c, node, waiting.mask().And(c.present).Minus(c.asleep), counted, func(row Row, p *pool) {
			if count := claims[row].Count; count > p.taken && waited[row] >= p.least {
				p.join(waiter{waited[row], count, t.age(c.turn, row), q, row})
			} else {
				p.awaited = true
			}
		})
		q.waiting = waiting.mask()
	}
}

// join keeps the line short, so that a crowd is never sorted for the sake of a few tokens.
func (p *pool) join(w waiter) {
	p.line, p.room = append(p.line, w), max(p.room, w.count-p.taken)
	if int64(len(p.line)-16)/2 > p.room {
		slices.SortFunc(p.line, seniority)
		clear(p.line[p.room:])
		p.line, p.least, p.awaited = p.line[:p.room], p.line[p.room-1].waited, true
	}
}

func (t *dealer) open(key poolKey) *pool {
	place, ok := t.places[key]
	if !ok {
		place, t.places[key] = len(t.pools), len(t.pools)
		t.pools = slices.Grow(t.pools, 1)[:place+1]
		t.pools[place] = pool{line: t.pools[place].line[:0]}
	}
	return &t.pools[place]
}

var unusedPool pool

// poolOf is open for the ticks, during which nothing may be written.
func (t *dealer) poolOf(key poolKey) *pool {
	if place, ok := t.places[key]; ok {
		return &t.pools[place]
	}
	return &unusedPool
}

// take gives free tokens to some of a chunk's agents, oldest first. It reuses rows.
func (t *dealer) take(c *Chunk, rows []Row, claims []claim) (taken Mask) {
	var p *pool
	var last poolKey
	hopeful := rows[:0]
	for _, row := range rows {
		if p == nil || claims[row].Key != last {
			p, last = t.poolOf(claims[row].Key), claims[row].Key
		}
		if p.taken < claims[row].Count {
			hopeful = append(hopeful, row)
		}
	}
	if len(hopeful) == 0 {
		return taken
	}
	slices.SortFunc(hopeful, func(a, b Row) int { return cmp.Compare(t.age(c.turn, a), t.age(c.turn, b)) })
	for t.front.Load() < int64(c.turn) {
		runtime.Gosched() // the wait is shorter than a sleep and a wake would be
	}
	for _, row := range hopeful {
		if own := &claims[row]; t.poolOf(own.Key).taken+t.late[own.Key] < own.Count {
			t.late[own.Key]++
			taken = taken.With(row)
		}
	}
	return taken
}

// Done says that a chunk of this round has been ticked, or will not be.
func (t *dealer) Done(c *Chunk) {
	t.mu.Lock()
	defer t.mu.Unlock()
	front := t.front.Load()
	for t.passed[c.turn] = true; int(front) < len(t.passed) && t.passed[front]; {
		front++
	}
	t.front.Store(front)
}

// dealAlone is for a host that does not deal.
func (e *Evaluator) dealAlone(c *Chunk) {
	if e.ownTokens == nil {
		e.ownTokens = new(dealer)
	}
	e.ownTokens.Deal([]*Chunk{c}, func(_ int, row Row) uint64 { return uint64(row) })
}
