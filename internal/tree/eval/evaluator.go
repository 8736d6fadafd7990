package eval

import (
	"slices"
	"time"

	"github.com/thicket/thicket/internal/base/rng"
)

// Evaluator ticks chunks. A host keeps one for each goroutine.
//
// It goes node by node, not agent by agent. A node takes the set of agents that reached it and
// returns the sets that succeeded and are running, so a composite costs a few word operations
// however many agents pass through it, and only leaves and timers loop over agents.
type Evaluator struct {
	// Observer, if not nil, is told of every node ticked or halted.
	Observer Observer
	// Acting, if not nil, is the turn of the one agent that is ticked.
	Acting *Acting

	Host       Host
	Subjects   Mask // that the Observer wants facts about
	careful    bool // there is an Observer or a turn, or agents are catching up
	catchingUp bool
	inbox      *inbox
	unread     Mask // have events after that of this tick
	Chunk      *Chunk
	Masks      []Mask
	Now        time.Duration
	batch      Batch
	dropped    Mask
	Active     Mask // reached a leaf or saw a node finish, so the next tick may go differently
	WantSleep  Mask // asked to sleep all the same
	list       [ChunkSize]Row
	Marks      marks
	draws      [ChunkSize]uint32 // random numbers drawn in this tick
	drew       bool
	scores     *ScoreSheet
	Numbers    []float64 // a stack, for scores that must outlast a child's tick
	exprs      *exprSource
	steps      *stepSheet
	ownTokens  *Dealer
	spare      []Mask // a stack, for nodes that sort agents among their children
}

// Op is the rule of a compiled node. Tick is never called with no agents, and must leave
// no descendant running for an agent that it does not return as running. It sets its memory up afresh on entry. If it can turn out
// differently although no leaf was reached and no node finished, it must keep its agents awake, as Utility does.
// It may also be an [explainer], for the debugger, and [measured], a [stepper] or a [childKeeper], for reloads.
type Op interface {
	Tick(e *Evaluator, n *Instr, in Mask) (succeeded, running Mask)
}

// NewEvaluator returns an evaluator that works for host.
func NewEvaluator(host Host) *Evaluator {
	e := &Evaluator{Host: host}
	e.batch.evaluator = e
	return e
}

// Tick ticks the tree for some agents of a chunk, and returns the root's results. The others failed.
// An agent with several events is ticked once for each, and its result is that of the last.
func (e *Evaluator) Tick(c *Chunk, agents Mask) (succeeded, running Mask) {
	torn := e.begin(c)
	agents = agents.And(c.present)
	if e.Observer != nil {
		e.Observer.Ticking(agents)
	}
	if len(c.Program.tokens) > 0 && c.dealer == nil {
		e.dealAlone(c)
		defer func() { c.dealer = nil }()
	}
	if signalled := agents.And(c.Signalled); !signalled.Empty() {
		agents = agents.Minus(e.catchUp(signalled))
	}
	succeeded, running = e.TickNode(c.Program.Nodes[0], agents)
	c.results.set(agents, succeeded, agents.Minus(succeeded).Minus(running))
	e.runPairedHooks(agents)
	if unread := e.unread.And(agents); !unread.Empty() {
		e.openNext(unread) // no node hears these, but they may carry values
	}
	if c.forgetNews(agents); e.Acting != nil {
		e.Acting.finish(c, agents)
	}
	e.putToSleep(running)
	e.end(torn)
	return succeeded, running
}

// Remove halts some agents of a chunk, and frees their rows.
func (e *Evaluator) Remove(c *Chunk, agents Mask) {
	agents = agents.And(c.present)
	e.Halt(c, agents)
	c.release(e.Rows(agents), agents)
}

// Halt interrupts whatever is running for some agents of a chunk. Their variables stay.
func (e *Evaluator) Halt(c *Chunk, agents Mask) {
	torn := e.begin(c)
	agents = agents.And(c.present)
	if torn {
		for i := len(c.Program.Nodes) - 1; i > 0; i-- {
			e.HaltNode(c.Program.Nodes[i], agents)
		}
	}
	e.HaltNode(c.Program.Nodes[0], agents)
	e.runPairedHooks(agents)
	c.asleep = c.asleep.Minus(agents)
	if torn && agents == c.present { // nothing is left of the tick that panicked
		c.forgetNews(agents)
		torn = false
	}
	c.forgetTurns(agents)
	e.end(torn)
}

func (e *Evaluator) begin(c *Chunk) (wasTorn bool) {
	e.Chunk, e.Masks, e.Now = c, c.Masks, e.Host.Now()
	e.batch.chunk, e.batch.node = c, nil
	e.Subjects = Mask{}
	if e.Observer != nil {
		e.Subjects = e.Observer.Subjects()
	}
	e.careful, e.catchingUp = e.Observer != nil || e.Acting != nil, false
	e.dropped, e.drew, e.spare, e.Numbers = Mask{}, false, e.spare[:0], e.Numbers[:0]
	e.Active, e.WantSleep, e.unread = Mask{}, Mask{}, Mask{}
	wasTorn, c.torn = c.torn, true
	return wasTorn
}

func (e *Evaluator) end(wasTorn bool) { e.Chunk.torn, e.batch.node = wasTorn, nil }

// Release lets go of the last chunk, which an idle evaluator would otherwise keep alive.
func (e *Evaluator) Release() {
	e.Chunk, e.Masks, e.batch.chunk, e.batch.agent = nil, nil, nil, Agent{}
}

func (e *Evaluator) TickNode(n *Instr, in Mask) (succeeded, running Mask) {
	if in.Empty() {
		return Mask{}, Mask{}
	}
	if e.careful {
		succeeded, running = e.tickCarefully(n, in)
	} else {
		succeeded, running = n.ticked.Tick(e, n, in)
	}
	held := &e.Masks[n.Index]
	*held = held.Minus(in).Or(running)
	e.Active = e.Active.Or(in.Minus(running))
	if e.Observer != nil {
		e.noteReasons(n, in.Minus(succeeded), running)
		e.Observer.Ticked(n.Index, in, succeeded, running)
	}
	return succeeded, running
}

// tickCarefully keeps the rare cases behind one test in tick.
func (e *Evaluator) tickCarefully(n *Instr, in Mask) (succeeded, running Mask) {
	if e.Observer != nil {
		e.noteParams(n, in)
	}
	left := e.undisturbed(n, in)
	if in = in.Minus(left); !in.Empty() && e.Acting != nil {
		succeeded, running = e.Acting.tick(e, n, in)
	} else if !in.Empty() {
		succeeded, running = n.ticked.Tick(e, n, in)
	}
	if e.catchingUp { // another tick follows before the marks of an edit are cleared
		e.unmark(n, in)
		for _, child := range n.Children {
			e.unmark(child, in.Minus(running))
		}
	}
	return succeeded, running.Or(left)
}

// unmark undoes what an edit has left some agents about to do at a node.
func (e *Evaluator) unmark(n *Instr, agents Mask) {
	if next := e.Chunk.Next; next != nil {
		next[n.Index] = next[n.Index].Minus(agents)
	}
}

// HaltNode interrupts n for those of agents that are running it, innermost nodes first.
// Clearing the running bit clears a node's memory, since every node sets up afresh on entry.
func (e *Evaluator) HaltNode(n *Instr, agents Mask) {
	agents = agents.And(e.Masks[n.Index])
	if agents.Empty() {
		return
	}
	for _, child := range n.Children {
		e.HaltNode(child, agents)
		e.unmark(child, agents)
	}
	e.Masks[n.Index] = e.Masks[n.Index].Minus(agents)
	if leaf, ok := n.op.(halter); ok {
		leaf.halted(e, n, agents)
	}
	if e.Observer != nil {
		e.Observer.Halted(n.Index, agents)
	}
}

// Entering returns those of in for which n is not already running.
func (e *Evaluator) Entering(n *Instr, in Mask) Mask { return in.Minus(e.Masks[n.Index]) }

// Resuming returns the agents for which a running parent goes on with a child: it is running, or an edit has made it next.
func (e *Evaluator) Resuming(child *Instr) Mask {
	if e.Chunk.Next != nil {
		return e.Masks[child.Index].Or(e.Chunk.Next[child.Index])
	}
	return e.Masks[child.Index]
}

// Rows lists a set. The list is valid until a child is ticked or another set is listed.
func (e *Evaluator) Rows(set Mask) []Row {
	if set == (Mask{}) { // cheaper to inline than Empty
		return nil
	}
	return set.Rows(&e.list)
}

// Marked returns those of in whose entry in e.marks is 1.
func (e *Evaluator) Marked(in Mask) Mask {
	set, _ := e.Marks.Planes(in)
	return set
}

// BorrowMasks returns n empty sets, which stay valid while children are ticked.
func (e *Evaluator) BorrowMasks(n int) []Mask {
	start := len(e.spare)
	e.spare = slices.Grow(e.spare, n)[:start+n]
	clear(e.spare[start:])
	return e.spare[start:]
}

func (e *Evaluator) ReturnMasks(borrowed []Mask) { e.spare = e.spare[:len(e.spare)-len(borrowed)] }

// Random returns an agent's next number in [0, 1). It is a function of the host's seed and a count,
// so an agent carries no generator and no other agent can disturb its numbers.
func (e *Evaluator) Random(row Row) float64 {
	if !e.drew {
		e.draws, e.drew = [ChunkSize]uint32{}, true
	}
	e.draws[row]++
	return rng.Unit(rng.Mix(e.Host.Seed(row), uint64(e.draws[row])))
}

// Due returns those of in whose deadline has come.
func (e *Evaluator) Due(in Mask, deadlines []time.Duration) Mask {
	now := e.Now
	for _, row := range e.Rows(in) {
		e.Marks[row] = Mark(deadlines[row] <= now)
	}
	return e.Marked(in)
}
