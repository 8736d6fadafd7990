package eval

import "github.com/thicket/thicket/internal/tree/model"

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
	// Free says that the action uses no turn: see [Acting].
	Free bool
	// Lasting keeps an agent's state from one run to the next.
	Lasting bool
	// Parallel says that the functions may be called for different chunks at the same time.
	Parallel bool
	// OnRequest says that a host should do so only if its game has asked for workers.
	OnRequest bool
	// Uses declares variables that the functions name directly, not through P.
	Uses []Variable
	// Needs is what the host must have for an agent, such as components.
	Needs []Need

	// Decide gives each agent a result. state is indexed by row. If it is nil the leaf fails.
	Decide func(b *Batch, p *P, state []S)
	// Halt is called at the moment that a running action is interrupted.
	Halt func(b *Batch, p *P, state []S)
	// Enter is called after a tick that newly left the action running, and Exit after the tick in
	// which an entered action finished or was halted. All of an agent's exits come before its enters.
	Enter, Exit func(b *Batch, p *P, state []S)
}

// Need is something that a leaf needs an agent to have. Catalog files hold its name.
type Need interface{ Name() string }

// Leaf is the engine's side of bt.Leaf: see [Param].
type Leaf[P any] struct{ leafType[P] }

type leafType[P any] struct{ nodeType Type[P] }

// With returns a node of this type with the given params.
func (l Leaf[P]) With(params P) Node { return specNode{SourceOf(l.nodeType.With(params))} }

func (l leafType[P]) source() *spec {
	var omitted P
	return SourceOf(l.nodeType.With(omitted))
}

func (l leafType[P]) addTo(c *Catalog) { specNode{l.source()}.addTo(c) }

// NewLeaf defines a type of leaf. Mistakes in the definition are reported when a tree that uses it compiles.
func NewLeaf[P, S any](def LeafSpec[P, S]) Leaf[P] {
	category := model.Action
	if def.Condition {
		category = model.Condition
	}
	t := Define(def.Name, category, def.Doc, func(c *Compiler, n *Instr, p *P) Op {
		return newLeafOp(c, n, &def, p)
	})
	describeLeaf(t.Kind, def.Parallel, def.Uses, def.Needs)
	t.Endless, t.OnRequest, t.TakesTurn = def.Endless, def.OnRequest, !def.Condition && !def.Free
	return Leaf[P]{leafType[P]{t}}
}

func describeLeaf(k *Kind, parallel bool, uses []Variable, needs []Need) {
	k.Serial = !parallel
	for _, need := range needs {
		k.Needs = append(k.Needs, need)
	}
	if k.Name == "" {
		k.Mistakes = append(k.Mistakes, "a leaf needs a name")
	}
	for _, v := range uses {
		k.Uses = append(k.Uses, v.declaration())
	}
}

// Concurrent returns a leaf or a scoring function that runs on workers unasked.
func Concurrent(d Definition) Definition {
	marked := func(s *spec) *spec {
		if s == nil {
			return nil
		}
		node, k := *s, *s.Kind
		node.Kind, k.OnRequest = &k, false
		return &node
	}
	switch d := d.(type) {
	case Node:
		if s := d.source(); s != nil && s.Kind.OnRequest {
			return specNode{marked(s)}
		}
	case Scorer:
		return Scorer{marked(d.spec)}
	}
	return d
}

// Needs returns what a node needs of an agent, with the needs of its scoring functions and the components that its expressions read.
func (i NodeInfo) Needs() (needs []Need) {
	addNeeds(&needs, i.n.Spec)
	return needs
}

func addNeeds(to *[]Need, s *spec) {
	for _, need := range s.Kind.Needs {
		*to = append(*to, need)
	}
	var visit func(a Arg)
	visit = func(a Arg) {
		for _, entry := range a.List {
			visit(entry)
		}
		if a.Scorer != nil {
			addNeeds(to, a.Scorer)
		}
		for i := 0; a.Expr != nil && a.Expr.Program != nil && i < len(a.Expr.Program.Own); i++ {
			if need := a.Expr.Program.Own[i].Handle; need != nil {
				*to = append(*to, need)
			}
		}
	}
	visit(Arg{List: s.Args})
	for i := 0; s.Call != nil && i < len(s.Call.Settings); i++ {
		visit(Arg{Expr: s.Call.Settings[i].Expr})
	}
}
