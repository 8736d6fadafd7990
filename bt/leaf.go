package bt

import (
	"reflect"
)

// LeafSpec defines a condition or an action that works on batches. Games use the wrappers in
// package ecs, which add entities. P is the params struct (see [Param]) and S is an agent's
// state, which is zero each time the leaf starts; either may be struct{}.
type LeafSpec[P, S any] struct {
	// Name is the leaf's type in tree files, and Doc describes it to designers.
	Name, Doc string
	// Condition makes the leaf a condition, which may not return Running.
	Condition bool
	// Endless says that the action never finishes, so that a check can warn of what follows it.
	Endless bool
	// Parallel says that the functions may be called for different chunks at the same time.
	Parallel bool
	// Uses declares variables that the functions name directly, not through P.
	Uses []Variable

	// Tick gives each agent a result. state is indexed by row. If Tick is nil the leaf fails.
	Tick func(b *Batch, p *P, state []S)
	// Halt is called at the moment that a running action is interrupted.
	Halt func(b *Batch, p *P, state []S)
	// Enter is called after a tick that newly left the action running, and Exit after the tick in
	// which an entered action finished or was halted. All of an agent's exits come before its enters.
	Enter, Exit func(b *Batch, p *P, state []S)
}

// Leaf is a type of condition or action. Used as a [Node] itself, it has all its params omitted.
type Leaf[P any] struct {
	nodeType nodeType[P]
}

// With returns a node of this type with the given params.
func (l Leaf[P]) With(params P) Node { return l.specWith(params) }

func (l Leaf[P]) source() *spec {
	var omitted P
	return l.specWith(omitted)
}

func (l Leaf[P]) addTo(c *Catalog) { l.source().addTo(c) }

func (l Leaf[P]) specWith(params P) *spec {
	if l.nodeType.kind == nil {
		return nil
	}
	return l.nodeType.node(params)
}

// NewLeaf defines a type of leaf. Mistakes in the definition are reported when a tree that uses it compiles.
// It is for hosts; a game uses ecs.Define.
func NewLeaf[P, S any](def LeafSpec[P, S]) Leaf[P] {
	category := Action
	if def.Condition {
		category = Condition
	}
	t := define(def.Name, category, def.Doc, func(c *compiler, n *instr, p *P) op {
		l := &leafOp[P, S]{LeafSpec: &def, params: *p, node: n, stateful: reflect.TypeFor[S]().Size() > 0}
		if l.stateful {
			l.memory = reserve[S](c)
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
	})
	t.describeLeaf(def.Parallel, def.Uses)
	t.endless = def.Endless
	return Leaf[P]{t}
}

func (k *kind) describeLeaf(parallel bool, uses []Variable) {
	k.serial = !parallel
	if k.name == "" {
		k.mistakes = append(k.mistakes, "a leaf needs a name")
	}
	for _, v := range uses {
		k.uses = append(k.uses, v.declaration())
	}
}

type halter interface {
	halted(e *Evaluator, n *instr, agents Mask)
}

type pairedHooks interface {
	exit(e *Evaluator, agents Mask)
	enter(e *Evaluator, agents Mask)
}

// runPairedHooks runs every exit before any enter, so that an old action's clean-up cannot undo a new one's set-up.
func (e *Evaluator) runPairedHooks(agents Mask) {
	paired := e.chunk.program.paired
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
	memory          memory[S]
	noState         []S
	params          P
	node            *instr
	active          int // mask of agents owed a finish or a halt; unlike the running mask, it has no dropped agent that never started
	entered         int // mask of agents owed an Exit
}

func (l *leafOp[P, S]) state(e *Evaluator) []S {
	if l.stateful {
		return l.memory.in(e.chunk)
	}
	return l.noState
}

// tick reports dropped agents as running: that ends their tick, and leaves their actions for Remove to halt.
func (l *leafOp[P, S]) tick(e *Evaluator, n *instr, in Mask) (succeeded, running Mask) {
	live := in.Minus(e.dropped)
	if live.Empty() || l.Tick == nil {
		return Mask{}, in.Minus(live)
	}
	state := l.state(e)
	if l.stateful {
		var zero S
		for _, row := range e.rows(e.entering(n, live)) {
			state[row] = zero
		}
	}
	b := e.open(n, live)
	l.Tick(b, &l.params, state)
	bit0, bit1 := b.outcome()
	answered, running := bit0.Or(bit1), bit0.And(bit1)
	if wrong := live.Minus(answered).Minus(e.dropped); !wrong.Empty() {
		b.reject(wrong, "the leaf gave no valid status")
	}
	if l.Condition && !running.Empty() {
		b.reject(running, "a condition returned running")
	}
	if l.hooked {
		e.masks[l.active] = e.masks[l.active].Minus(answered).Or(running)
	}
	return bit0.Minus(bit1), running.Or(in.Minus(answered))
}

// reject panics such that Evaluator.Interrupted names one of the agents concerned.
func (b *Batch) reject(agents Mask, why string) {
	b.agents = agents
	panic(why)
}

func (l *leafOp[P, S]) halted(e *Evaluator, _ *instr, agents Mask) {
	if l.hooked {
		agents = agents.And(e.masks[l.active])
		e.masks[l.active] = e.masks[l.active].Minus(agents)
		l.call(e, l.Halt, agents)
	}
}

func (l *leafOp[P, S]) exit(e *Evaluator, agents Mask) {
	agents = agents.And(e.masks[l.entered]).Minus(e.masks[l.active])
	e.masks[l.entered] = e.masks[l.entered].Minus(agents)
	l.call(e, l.Exit, agents)
}

func (l *leafOp[P, S]) enter(e *Evaluator, agents Mask) {
	agents = agents.And(e.masks[l.active]).Minus(e.masks[l.entered]).Minus(e.dropped)
	if agents.Empty() {
		return
	}
	l.call(e, l.Enter, agents)
	// An agent dropped during the call was entered only if the host gave it a result.
	served, _ := e.batch.results.planes(agents)
	e.masks[l.entered] = e.masks[l.entered].Or(agents.Minus(e.dropped.Minus(served)))
}

func (l *leafOp[P, S]) call(e *Evaluator, hook func(*Batch, *P, []S), agents Mask) {
	if hook != nil && !agents.Empty() {
		hook(e.open(l.node, agents), &l.params, l.state(e))
	}
}
