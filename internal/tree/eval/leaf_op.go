package eval

import "reflect"

type halter interface {
	halted(e *Evaluator, n *Instr, agents Mask)
}

// action is the op of a leaf that a host has defined.
type action interface {
	// ledger returns the masks of the agents owed an end and an Exit, or 0 for one that the leaf does not keep.
	ledger() (active, entered int)
	stateType() reflect.Type
	// blank returns the leaf with zero params, fit only for dismiss.
	blank() action
	// dismiss calls Halt or Exit for runs that belong to no tree any more. If state is not a slice of its type, they get zeros.
	dismiss(e *Evaluator, exit bool, agents Mask, state any)
}

type pairedHooks interface {
	exit(e *Evaluator, agents Mask)
	enter(e *Evaluator, agents Mask)
}

// runPairedHooks runs every exit before any enter, so that an old action's clean-up cannot undo a new one's set-up.
func (e *Evaluator) runPairedHooks(agents Mask) {
	paired := e.Chunk.Program.paired
	for _, leaf := range paired {
		leaf.exit(e, agents)
	}
	for _, leaf := range paired {
		leaf.enter(e, agents)
	}
}

type leafOp[P, S any] struct {
	*LeafSpec[P, S] // shared by all trees; what a tick reads of this struct comes first, to fit a cache line
	stateful        bool
	hooked          bool
	entered         int // mask of agents owed an Exit
	memory          Memory[S]
	noState         []S
	params          P
	node            *Instr
	active          int // mask of agents owed a finish or a halt; unlike the running mask, it has no dropped agent that never started
}

func newLeafOp[P, S any](c *Compiler, n *Instr, def *LeafSpec[P, S], params *P) *leafOp[P, S] {
	l := &leafOp[P, S]{LeafSpec: def, params: *params, node: n, stateful: reflect.TypeFor[S]().Size() > 0}
	if l.stateful {
		l.memory = Reserve[S](c)
	} else {
		l.noState = make([]S, ChunkSize)
	}
	if l.hooked = def.Halt != nil || def.Enter != nil || def.Exit != nil; l.hooked {
		c.reserveMask(&l.active)
	}
	if def.Enter != nil || def.Exit != nil {
		c.reserveMask(&l.entered)
		c.paired = append(c.paired, l)
	}
	return l
}

// restart zeroes the state of some agents.
func (l *leafOp[P, S]) restart(e *Evaluator, agents Mask, state []S) {
	var zero S
	for _, row := range e.Rows(agents) {
		state[row] = zero
	}
}

func (l *leafOp[P, S]) state(e *Evaluator) []S {
	if l.stateful {
		return l.memory.In(e.Chunk)
	}
	return l.noState
}

// Tick reports dropped agents as running: that ends their tick, and leaves their actions for Remove to halt.
func (l *leafOp[P, S]) Tick(e *Evaluator, n *Instr, in Mask) (succeeded, running Mask) {
	live := in.Minus(e.dropped)
	if live.Empty() || l.Decide == nil {
		return Mask{}, in.Minus(live)
	}
	if l.entered != 0 { // a run that was halted earlier in this tick exits now, while it still has its state
		l.exit(e, e.Entering(n, live))
	}
	state := l.state(e)
	if l.stateful && !l.Lasting {
		l.restart(e, e.Entering(n, live), state)
	}
	b := e.Open(n, live)
	l.run(e, l.Decide, state)
	bit0, bit1 := b.outcome()
	answered, running := bit0.Or(bit1), bit0.And(bit1)
	if succeeded = bit0.Minus(bit1); !live.Minus(answered).Or(b.aborted).Empty() || l.Condition && !running.Empty() {
		aborted := l.abort(e, live.Minus(answered), running.Minus(b.unserved), b.finishedBy(bit0, bit1).Minus(b.unserved))
		answered, succeeded, running = answered.Or(aborted), succeeded.Minus(aborted), running.Minus(aborted)
	}
	if l.hooked {
		e.Masks[l.active] = e.Masks[l.active].Minus(answered).Or(running)
	}
	return succeeded, running.Or(in.Minus(answered))
}

// abort returns the agents that fail without the leaf's say. It halts those that it has told to go on, and not to stop.
func (l *leafOp[P, S]) abort(e *Evaluator, unanswered, running, finished Mask) (aborted Mask) {
	b := &e.batch
	if wrong := unanswered.Minus(e.dropped).Minus(b.aborted); !wrong.Empty() {
		b.reject(wrong, "the leaf gave no valid status")
	}
	if wrong := running.Minus(b.aborted); l.Condition && !wrong.Empty() {
		b.reject(wrong, "a condition returned running")
	}
	if aborted = b.aborted; l.hooked && !l.Condition {
		l.call(e, l.Halt, aborted.And(e.Masks[l.active].Minus(finished).Or(running)))
	}
	return aborted
}

func (l *leafOp[P, S]) run(e *Evaluator, function func(*Batch, *P, []S), state []S) {
	returned := false
	defer func() {
		if !returned {
			e.contain(recover())
		}
	}()
	function(&e.batch, &l.params, state)
	returned = true
}

func (l *leafOp[P, S]) halted(e *Evaluator, _ *Instr, agents Mask) {
	if l.hooked {
		agents = agents.And(e.Masks[l.active])
		e.Masks[l.active] = e.Masks[l.active].Minus(agents)
		l.call(e, l.Halt, agents)
	}
}

func (l *leafOp[P, S]) exit(e *Evaluator, agents Mask) {
	agents = agents.And(e.Masks[l.entered]).Minus(e.Masks[l.active])
	e.Masks[l.entered] = e.Masks[l.entered].Minus(agents)
	l.call(e, l.Exit, agents)
}

func (l *leafOp[P, S]) enter(e *Evaluator, agents Mask) {
	agents = agents.And(e.Masks[l.active]).Minus(e.Masks[l.entered]).Minus(e.dropped)
	if agents.Empty() {
		return
	}
	l.call(e, l.Enter, agents)
	// An agent dropped during the call was entered only if the host gave it a result, or gave up on it.
	served, _ := e.batch.results.Planes(agents)
	served = served.Or(e.batch.aborted)
	e.Masks[l.entered] = e.Masks[l.entered].Or(agents.Minus(e.dropped.Minus(served)))
}

func (l *leafOp[P, S]) call(e *Evaluator, hook func(*Batch, *P, []S), agents Mask) {
	if hook != nil && !agents.Empty() {
		e.Open(l.node, agents)
		l.run(e, hook, l.state(e))
	}
}

func (l *leafOp[P, S]) ledger() (active, entered int) { return l.active, l.entered }

func (l *leafOp[P, S]) stateType() reflect.Type { return reflect.TypeFor[S]() }

func (l *leafOp[P, S]) blank() action { return &leafOp[P, S]{LeafSpec: l.LeafSpec, node: l.node} }

func (l *leafOp[P, S]) dismiss(e *Evaluator, exit bool, agents Mask, state any) {
	hook := l.Halt
	if exit {
		hook = l.Exit
	}
	if hook == nil || agents.Empty() {
		return
	}
	kept, ok := state.([]S)
	if !ok {
		kept = make([]S, ChunkSize)
	}
	e.Open(l.node, agents)
	l.run(e, hook, kept)
}
