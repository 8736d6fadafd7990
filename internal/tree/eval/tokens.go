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
// An agent that has stopped asking keeps its place. Around the time at which it is expected back, a token is reserved
// for it, which others can take only if they have waited nearly as long.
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
	had, waiting Mask // as the round began
	inLine       Mask // of those that wait, the ones that are there or expected
	got          Mask // have been given a token in this round, which is theirs to its end
	refused      Mask
	evicted      Mask // lose their token, to end a deadlock
	inside       Mask // its child is being ticked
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

// forgottenFrames is the least that an agent can stay away from a line without losing its place.
const forgottenFrames = 3600

func (t *Dealer) lineUp(c *Chunk) {
	for i, node := range c.Program.tokens {
		var waiting maskBuilder
		waited, claims := node.waited.In(c), node.claims.In(c)
		for row := range waited {
			if own := &claims[row]; waited[row] > 0 && own.Left && own.Since > max(forgottenFrames, 4*own.Gap) {
				node.giveUpPlace(c, Row(row))
			} else if waited[row] > 0 {
				waited[row]++
				own.Since, own.Left = own.Since+1, own.Left || c.asleep.Has(Row(row))
				waiting.add(Row(row))
			}
		}
		c.lines[i].waiting = waiting.mask().And(c.present)
	}
	for i, node := range c.Program.tokens {
		q, waited, claims := &c.lines[i], node.waited.In(c), node.claims.In(c)
		var list [ChunkSize]Row
		var inLine maskBuilder
		for _, row := range q.waiting.Rows(&list) {
			if own := &claims[row]; own.steady() || own.expected(waited[row]) {
				inLine.add(row)
			}
		}
		counted := func(other int) Mask { return c.lines[other].had.Or(c.lines[other].inLine) }
		t.each(c, node, inLine.mask(), counted, func(row Row, p *pool) { t.enter(c, node, row, p) })
		q.inLine = inLine.mask()
	}
}

// steady reports whether an agent asks in every tick, so that a token which is dealt to it will be used.
func (c *claim) steady() bool { return !c.Left && !c.Returned }

// expected reports whether an agent that is away is about due. The margin starts small, so that tokens are seldom idle,
// and grows each time that the agent comes back in vain.
func (c *claim) expected(waited int64) bool {
	if c.Gap < 2 {
		return false
	}
	margin := c.Gap
	if returns := (waited - c.Since) / c.Gap; !c.Nested && returns < 16 {
		margin = min(margin, 1<<(2*max(returns, 1)-1))
	}
	return c.Since >= c.Gap-margin && c.Since <= c.Gap+margin
}

// enter puts an agent in the line of a pool.
func (t *Dealer) enter(c *Chunk, node *token, row Row, p *pool) {
	own := &node.claims.In(c)[row]
	w := waiter{waited: c.longestWait(row), count: own.Count, queue: &c.lines[node.index], row: row}
	if !own.steady() {
		// One who went of its own accord counts for half, or else agents that all come and go would leave tokens idle in turn.
		if w.queue = nil; !own.Nested {
			w.waited /= 2
		}
	}
	if own.Count > p.taken && w.waited >= p.least {
		w.age = t.age(c.turn, row)
		p.join(w)
		return
	}
	if p.awaited = true; own.Nested && own.Count > 0 && own.Count <= p.taken && node.waited.In(c)[row] > deadlockFrames {
		t.noteStall(c, row, own.Key)
	}
}

// longestWait is an agent's seniority in all its lines. It is one number, so that of two who want each other's tokens, one wins both.
func (c *Chunk) longestWait(row Row) (frames int64) {
	for _, node := range c.Program.tokens {
		frames = max(frames, node.waited.In(c)[row])
	}
	return frames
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
func (t *Dealer) take(c *Chunk, rows []Row, claims []claim) (taken Mask) {
	var p *pool
	var last poolKey
	hopeful := rows[:0]
	for _, row := range rows {
		if p == nil || claims[row].Key != last {
			p, last = t.poolOf(claims[row].Key), claims[row].Key
		}
		if p.taken+t.barred(c, row, p) < claims[row].Count {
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
		if p := t.poolOf(own.Key); p.taken+t.barred(c, row, p)+t.late[own.Key] < own.Count {
			t.late[own.Key]++
			taken = taken.With(row)
		}
	}
	return taken
}

// barred returns how many of a pool's tokens are reserved for others than an agent.
func (t *Dealer) barred(c *Chunk, row Row, p *pool) int64 {
	if p.reserved == 0 || seniority(waiter{waited: c.longestWait(row), age: t.age(c.turn, row)}, p.bar) <= 0 {
		return 0
	}
	return p.reserved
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
