package bt

import (
	"slices"
	"time"

	"github.com/thicket/thicket/internal/base/rng"
	"github.com/thicket/thicket/internal/tree/evidence"
)

// Host is what drives an [Evaluator]. Leaves get it back from [Batch.Host].
// It is for hosts; a game does not need it.
type Host interface {
	// Now returns the world's clock.
	Now() time.Duration
	// Seed returns the seed of an agent's random numbers for this tick.
	// It should differ from agent to agent and from tick to tick.
	Seed(row Row) uint64
}

// Observer is told what an [Evaluator] does, children before parents. An agent is reported once a node for each event that it handles,
// but a chunk's agents may come in several reports, and a node may be halted and then ticked afresh.
// It is for hosts; a game does not need it.
type Observer interface {
	// Ticked reports the agents that reached a node. Those that neither succeeded nor are running failed.
	Ticked(node int, agents, succeeded, running Mask)
	// Halted reports the agents for which a running node was interrupted.
	Halted(node int, agents Mask)
}

// TickObserver is an [Observer] that is also told when a tick begins, so that it can time the first node.
// It is for hosts; a game does not need it.
type TickObserver interface {
	Observer
	// Ticking reports the agents whose root is about to be ticked.
	Ticking(agents Mask)
}

// Evaluator ticks chunks. It is for hosts, such as package ecs, which keep one for each goroutine;
// a game does not need it.
//
// It goes node by node, not agent by agent. A node takes the set of agents that reached it and
// returns the sets that succeeded and are running, so a composite costs a few word operations
// however many agents pass through it, and only leaves and timers loop over agents.
type Evaluator struct {
	// Observer, if not nil, is told of every node ticked or halted.
	Observer Observer

	host       Host
	catcher    catcher           // the host, if it is one
	inquirer   evidence.Inquirer // the Observer, if it is one
	subjects   Mask              // that it wants facts about
	careful    bool              // there is an inquirer, or agents are catching up
	catchingUp bool
	inbox      *inbox
	chunk      *Chunk
	masks      []Mask
	now        time.Duration
	batch      Batch
	dropped    Mask
	restless   Mask // reached a leaf or saw a node finish, so the next tick may go differently
	drowsy     Mask // asked to sleep all the same
	list       [ChunkSize]Row
	marks      marks
	draws      [ChunkSize]uint32 // random numbers drawn in this tick
	drew       bool
	scores     *scoreSheet
	numbers    []float64 // a stack, for scores that must outlast a child's tick
	reckoner   *reckoner
	steps      *stepSheet
	ownTokens  *dealer
	spare      []Mask // a stack, for nodes that sort agents among their children
}

// op is the rule of a compiled node. tick is never called with no agents, and must leave
// no descendant running for an agent that it does not return as running.
type op interface {
	tick(e *Evaluator, n *instr, in Mask) (succeeded, running Mask)
}

// NewEvaluator returns an evaluator that works for host.
func NewEvaluator(host Host) *Evaluator {
	e := &Evaluator{host: host}
	e.batch.evaluator = e
	e.catcher, _ = host.(catcher)
	return e
}

// Tick ticks the tree for some agents of a chunk, and returns the root's results. The others failed.
// An agent with several events is ticked once for each, and its result is that of the last.
func (e *Evaluator) Tick(c *Chunk, agents Mask) (succeeded, running Mask) {
	torn := e.begin(c)
	agents = agents.And(c.present)
	if observer, ok := e.Observer.(TickObserver); ok {
		observer.Ticking(agents)
	}
	if len(c.program.tokens) > 0 && c.dealer == nil {
		e.dealAlone(c)
		defer func() { c.dealer = nil }()
	}
	if signalled := agents.And(c.signalled); !signalled.Empty() {
		e.catchUp(signalled)
	}
	succeeded, running = e.tick(c.program.nodes[0], agents)
	c.results.set(agents, succeeded, agents.Minus(succeeded).Minus(running))
	e.runPairedHooks(agents)
	c.forgetNews(agents)
	e.putToSleep(running)
	e.end(torn)
	return succeeded, running
}

// Remove halts some agents of a chunk, and frees their rows.
func (e *Evaluator) Remove(c *Chunk, agents Mask) {
	agents = agents.And(c.present)
	e.Halt(c, agents)
	c.release(e.rows(agents), agents)
}

// Halt interrupts whatever is running for some agents of a chunk. Their variables stay.
func (e *Evaluator) Halt(c *Chunk, agents Mask) {
	torn := e.begin(c)
	agents = agents.And(c.present)
	if torn {
		for i := len(c.program.nodes) - 1; i > 0; i-- {
			e.halt(c.program.nodes[i], agents)
		}
	}
	e.halt(c.program.nodes[0], agents)
	e.runPairedHooks(agents)
	c.asleep = c.asleep.Minus(agents)
	if torn && agents == c.present { // nothing is left of the tick that panicked
		c.forgetNews(agents)
		torn = false
	}
	c.forgetTurns(agents)
	e.end(torn)
}

// Interrupted tells a host that has recovered from a panic which leaf was running, and for which agent.
// In a batch that is the first agent still without a result.
func (e *Evaluator) Interrupted() (leaf NodeInfo, row Row, ok bool) {
	b := &e.batch
	if b.node == nil {
		return NodeInfo{}, 0, false
	}
	bit0, bit1 := b.results.planes(b.agents)
	pending := b.agents.Minus(bit0).Minus(bit1).Minus(e.dropped)
	if pending.Empty() {
		pending = b.agents
	}
	return NodeInfo{b.node}, pending.first(), true
}

func (e *Evaluator) begin(c *Chunk) (wasTorn bool) {
	e.chunk, e.masks, e.now = c, c.masks, e.host.Now()
	e.batch.chunk, e.batch.node = c, nil
	e.subjects = Mask{}
	if e.inquirer, _ = e.Observer.(evidence.Inquirer); e.inquirer != nil {
		e.subjects = maskOfSet(e.inquirer.Subjects())
	}
	e.careful, e.catchingUp = e.inquirer != nil, false
	e.dropped, e.drew, e.spare, e.numbers = Mask{}, false, e.spare[:0], e.numbers[:0]
	e.restless, e.drowsy = Mask{}, Mask{}
	wasTorn, c.torn = c.torn, true
	return wasTorn
}

func (e *Evaluator) end(wasTorn bool) { e.chunk.torn, e.batch.node = wasTorn, nil }

func (e *Evaluator) tick(n *instr, in Mask) (succeeded, running Mask) {
	if in.Empty() {
		return Mask{}, Mask{}
	}
	if e.careful {
		succeeded, running = e.tickCarefully(n, in)
	} else {
		succeeded, running = n.ticked.tick(e, n, in)
	}
	held := &e.masks[n.index]
	*held = held.Minus(in).Or(running)
	e.restless = e.restless.Or(in.Minus(running))
	if e.Observer != nil {
		e.account(n, in.Minus(succeeded), running)
		e.Observer.Ticked(n.index, in, succeeded, running)
	}
	return succeeded, running
}

// tickCarefully keeps the rare cases behind one test in tick.
func (e *Evaluator) tickCarefully(n *instr, in Mask) (succeeded, running Mask) {
	if e.inquirer != nil {
		e.introduce(n, in)
	}
	left := e.undisturbed(n, in)
	if in = in.Minus(left); !in.Empty() {
		succeeded, running = n.ticked.tick(e, n, in)
	}
	if e.catchingUp { // another tick follows before the marks of an edit are cleared
		e.unmark(n, in)
		for _, child := range n.children {
			e.unmark(child, in.Minus(running))
		}
	}
	return succeeded, running.Or(left)
}

// unmark undoes what an edit has left some agents about to do at a node.
func (e *Evaluator) unmark(n *instr, agents Mask) {
	if next := e.chunk.next; next != nil {
		next[n.index] = next[n.index].Minus(agents)
	}
}

// halt interrupts n for those of agents that are running it, innermost nodes first.
// Clearing the running bit clears a node's memory, since every node sets up afresh on entry.
func (e *Evaluator) halt(n *instr, agents Mask) {
	agents = agents.And(e.masks[n.index])
	if agents.Empty() {
		return
	}
	for _, child := range n.children {
		e.halt(child, agents)
		e.unmark(child, agents)
	}
	e.masks[n.index] = e.masks[n.index].Minus(agents)
	if leaf, ok := n.op.(halter); ok {
		leaf.halted(e, n, agents)
	}
	if e.Observer != nil {
		e.Observer.Halted(n.index, agents)
	}
}

// entering returns those of in for which n is not already running.
func (e *Evaluator) entering(n *instr, in Mask) Mask { return in.Minus(e.masks[n.index]) }

// resuming returns the agents for which a running parent goes on with a child: it is running, or an edit has made it next.
func (e *Evaluator) resuming(child *instr) Mask {
	if e.chunk.next != nil {
		return e.masks[child.index].Or(e.chunk.next[child.index])
	}
	return e.masks[child.index]
}

// rows lists a set. The list is valid until a child is ticked or another set is listed.
func (e *Evaluator) rows(set Mask) []Row {
	if set == (Mask{}) { // cheaper to inline than Empty
		return nil
	}
	return set.Rows(&e.list)
}

// marked returns those of in whose entry in e.marks is 1.
func (e *Evaluator) marked(in Mask) Mask {
	set, _ := e.marks.planes(in)
	return set
}

// borrowMasks returns n empty sets, which stay valid while children are ticked.
func (e *Evaluator) borrowMasks(n int) []Mask {
	start := len(e.spare)
	e.spare = slices.Grow(e.spare, n)[:start+n]
	clear(e.spare[start:])
	return e.spare[start:]
}

func (e *Evaluator) returnMasks(borrowed []Mask) { e.spare = e.spare[:len(e.spare)-len(borrowed)] }

// random returns an agent's next number in [0, 1). It is a function of the host's seed and a count,
// so an agent carries no generator and no other agent can disturb its numbers.
func (e *Evaluator) random(row Row) float64 {
	if !e.drew {
		e.draws, e.drew = [ChunkSize]uint32{}, true
	}
	e.draws[row]++
	return rng.Unit(rng.Mix(e.host.Seed(row), uint64(e.draws[row])))
}

// due returns those of in whose deadline has come.
func (e *Evaluator) due(in Mask, deadlines []time.Duration) Mask {
	now := e.now
	for _, row := range e.rows(in) {
		e.marks[row] = mark(deadlines[row] <= now)
	}
	return e.marked(in)
}
