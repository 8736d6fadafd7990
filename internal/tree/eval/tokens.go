package eval

import (
	"cmp"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/thicket/thicket/internal/tree/expr"
)

// Dealer shares out one world's tokens among its chunks. The zero value is ready to use. A chunk
// that is ticked without it counts only its own agents.
//
// Between ticks, free tokens go to the agents that have waited longest. Any that are left can be taken during the ticks,
// in the order of the chunks: only a chunk that wants one of those waits for the ones before it.
//
// An agent that has stopped asking keeps its place. For about a second around the time at which it is due back, a token
// is reserved for it, which others can take only if they have waited nearly as long.
type Dealer struct {
	age     func(chunk int, row Row) uint64
	places  map[poolKey]int // in pools
	pools   []pool
	stalled []stall

	mu     sync.Mutex
	passed []bool       // by chunk: it will take no more
	front  atomic.Int64 // the chunk whose turn it is, which alone may touch the rest
	late   map[poolKey]int64
}

// pool is the tokens of one name and entity, as they were dealt.
type pool struct {
	taken    int64
	awaited  bool     // an agent is left waiting
	line     []waiter // the first few
	room     int64    // the most that any of them thinks is free
	least    int64    // frames that it takes to get into the line
	first    waiter   // the most senior of those who are back from an absence, or due
	reserved int64
	bar      waiter // the least senior of those for whom tokens are reserved
}

type waiter struct {
	waited, count int64
	age           uint64
	queue         *queue // nil for one who is only expected
	row           Row
}

func seniority(a, b waiter) int {
	return cmp.Or(cmp.Compare(b.waited, a.waited), cmp.Compare(a.age, b.age))
}

// tokenRound is a chunk's part in one round of ticks. Deal works it all out afresh.
type tokenRound struct {
	dealer *Dealer
	turn   int
	lines  []queue // one for each of program.tokens
}

// queue is the agents of one Token node in one round.
type queue struct {
	had     Mask // as the round began
	inLine  Mask // are due to ask
	urgent  Mask // of those, the ones that find a token free, but need the outer ones to get to it
	got     Mask // have been given a token in this round, which is theirs to its end
	evicted Mask // lose their token, to end a deadlock
	inside  Mask // its child is being ticked
}

// Holders returns the agents that had a token of a pool in the latest round. per is the entity that it is counted for, or 0.
func (c *Chunk) Holders(pool string, per uint64) (holders Mask) {
	var list [ChunkSize]Row
	for i, q := range c.lines {
		for _, row := range q.had.Or(q.got).And(c.present).Rows(&list) {
			if c.Program.tokens[i].claimsToo(c, row, poolKey{pool, expr.ID(per)}) {
				holders = holders.With(row)
			}
		}
	}
	return holders
}

// Deal begins a round, in which each of the chunks is ticked at most once. The host must start them in this order, and
// call Done for each. age is lower for the agent that wins a tie; any goroutine of the round may call it.
func (t *Dealer) Deal(chunks []*Chunk, age func(chunk int, row Row) uint64) {
	if t.places == nil || cap(t.pools) > 1024+8*len(t.pools) {
		t.places, t.late, t.pools = map[poolKey]int{}, map[poolKey]int64{}, nil
	}
	clear(t.places)
	clear(t.late)
	t.age, t.pools, t.passed = age, t.pools[:0], append(t.passed[:0], make([]bool, len(chunks))...)
	t.front.Store(0)
	for turn, c := range chunks {
		c.dealer, c.turn, c.lines = t, turn, append(c.lines[:0], make([]queue, len(c.Program.tokens))...)
		t.countHolders(c)
	}
	t.stalled = t.stalled[:0]
	for _, c := range chunks {
		t.lineUp(c)
	}
	t.breakDeadlock()
	for i := range t.pools {
		p := &t.pools[i]
		slices.SortFunc(p.line, seniority)
		for _, w := range p.line {
			switch {
			case p.taken+p.reserved >= w.count:
				p.awaited = true
			case w.queue == nil:
				p.reserved, p.bar, p.awaited = p.reserved+1, w, true
			default:
				p.taken, w.queue.got = p.taken+1, w.queue.got.With(w.row)
			}
		}
		clear(p.line)
	}
}

// each calls visit with the pool of each agent's claim at a node, but for the agents that another node has counted for that pool.
func (t *Dealer) each(c *Chunk, node *token, agents Mask, counted func(other int) Mask, visit func(Row, *pool)) {
	var list [ChunkSize]Row
	claims := node.claims.In(c)
	for i, other := range c.Program.tokens {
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

func (t *Dealer) countHolders(c *Chunk) {
	for i, node := range c.Program.tokens {
		holders := c.Masks[node.node.Index]
		t.each(c, node, holders, func(other int) Mask { return c.lines[other].had }, func(_ Row, p *pool) { p.taken++ })
		c.lines[i].had = holders
	}
}

func (t *Dealer) lineUp(c *Chunk) {
	for i, node := range c.Program.tokens {
		var due maskBuilder
		waited, claims := node.waited.In(c), node.claims.In(c)
		for row := range waited {
			if waited[row] == 0 || !c.present.Has(Row(row)) {
				continue
			}
			waited[row]++
			if claims[row].Since++; claims[row].due(node.outer != nil) {
				due.add(Row(row))
			}
			if node.outer != nil {
				t.lineUpNested(c, node, Row(row))
			}
		}
		c.lines[i].inLine = c.lines[i].inLine.Or(due.mask())
	}
	for i, node := range c.Program.tokens {
		counted := func(other int) Mask {
			if other < i {
				return c.lines[other].had.Or(c.lines[other].inLine)
			}
			return c.lines[other].had
		}
		t.each(c, node, c.lines[i].inLine, counted, func(row Row, p *pool) { t.enter(c, node, row, p) })
	}
}

// lineUpNested puts an agent that could have an inner token in line for the outer ones too, so that of two who want
// each other's tokens, one wins both. Waiting for a token that is not to be had earns it nothing elsewhere.
func (t *Dealer) lineUpNested(c *Chunk, node *token, row Row) {
	switch own, q := &node.claims.In(c)[row], &c.lines[node.index]; {
	case own.Count <= t.poolOf(own.Key).taken:
		t.noteStall(c, node, row)
	case own.due(true):
		q.urgent = q.urgent.With(row)
		for _, outer := range node.outer {
			c.lines[outer.index].inLine = c.lines[outer.index].inLine.With(row)
		}
	}
}

// enter puts an agent in the line of a pool.
func (t *Dealer) enter(c *Chunk, node *token, row Row, p *pool) {
	own := &node.claims.In(c)[row]
	if own.Since > leeway && own.Count > 0 {
		if w := (waiter{waited: node.waited.In(c)[row], age: t.age(c.turn, row)}); seniority(w, p.first) < 0 {
			p.first = w
		}
	}
	if own.Count <= p.taken {
		p.awaited = true
		return
	}
	waited, urgent := node.wait(c, row)
	w := waiter{waited: waited, count: own.Count, queue: &c.lines[node.index], row: row}
	if !own.steady() {
		// One who is away counts for less, or else agents that all come and go would leave tokens idle in turn.
		w.queue, w.waited = nil, max(urgent, waited-min(waited/2, 8*max(own.Gap, own.Since)))
	}
	if w.waited < p.least {
		p.awaited = true
		return
	}
	w.age = t.age(c.turn, row)
	p.join(w)
}

// wait returns how long an agent has waited for the node's pool, at any node, or else for a free token within this one.
// urgent is the part that nesting accounts for.
func (t *token) wait(c *Chunk, row Row) (frames, urgent int64) {
	for _, other := range c.Program.tokens {
		waited := other.waited.In(c)[row]
		if c.lines[other.index].urgent.Has(row) && (other == t || slices.Contains(other.outer, t)) {
			urgent = max(urgent, waited)
		} else if other == t || other.claimsToo(c, row, t.claims.In(c)[row].Key) {
			frames = max(frames, waited)
		}
	}
	return max(frames, urgent), urgent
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

func (t *Dealer) open(key poolKey) *pool {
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
func (t *Dealer) poolOf(key poolKey) *pool {
	if place, ok := t.places[key]; ok {
		return &t.pools[place]
	}
	return &unusedPool
}

// take gives free tokens to some of a chunk's agents, oldest first. It reuses rows.
func (t *Dealer) take(c *Chunk, node *token, rows []Row) (taken Mask) {
	claims := node.claims.In(c)
	var p *pool
	var last poolKey
	hopeful := rows[:0]
	for _, row := range rows {
		if p == nil || claims[row].Key != last {
			p, last = t.poolOf(claims[row].Key), claims[row].Key
		}
		if p.taken+t.barred(c, node, row, p) < claims[row].Count {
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
		own := &claims[row]
		if p := t.poolOf(own.Key); p.taken+t.barred(c, node, row, p)+t.late[own.Key] < own.Count {
			t.late[own.Key]++
			taken = taken.With(row)
		}
	}
	return taken
}

// barred returns how many of a pool's tokens are reserved for others than an agent.
func (t *Dealer) barred(c *Chunk, node *token, row Row, p *pool) int64 {
	if p.reserved > 0 {
		if waited, _ := node.wait(c, row); seniority(waiter{waited: waited, age: t.age(c.turn, row)}, p.bar) > 0 {
			return p.reserved
		}
	}
	return 0
}

// Done says that a chunk of this round has been ticked, or will not be.
func (t *Dealer) Done(c *Chunk) {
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
		e.ownTokens = new(Dealer)
	}
	e.ownTokens.Deal([]*Chunk{c}, func(_ int, row Row) uint64 { return uint64(row) })
}

// HasTokens reports whether the tree has a Token node.
func (c *Chunk) HasTokens() bool { return len(c.Program.tokens) > 0 }
