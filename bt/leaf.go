package bt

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

	// Tick gives each agent a result. state is indexed by row. If Tick is nil the leaf fails.
	Tick func(b *Batch, p *P, state []S)
	// Halt is called at the moment that a running action is interrupted.
	Halt func(b *Batch, p *P, state []S)
	// Enter is called after a tick that newly left the action running, and Exit after the tick in
	// which an entered action finished or was halted. All of an agent's exits come before its enters.
	Enter, Exit func(b *Batch, p *P, state []S)
}

// Need is something that a leaf needs an agent to have. Catalog files hold its name.
type Need interface{ Name() string }

// Leaf is a type of condition or action. Used as a [Node] itself, it has all its params omitted.
type Leaf[P any] struct {
	nodeType nodeType[P]
}

// With returns a node of this type with the given params.
func (l Leaf[P]) With(params P) Node { return written{l.specWith(params)} }

func (l Leaf[P]) source() *spec {
	var omitted P
	return l.specWith(omitted)
}

func (l Leaf[P]) addTo(c *Catalog) { written{l.source()}.addTo(c) }

func (l Leaf[P]) specWith(params P) *spec {
	if l.nodeType.kind == nil {
		return nil
	}
	return l.nodeType.node(params).spec
}

// NewLeaf defines a type of leaf. Mistakes in the definition are reported when a tree that uses it compiles.
// It is for hosts; a game uses ecs.Define.
func NewLeaf[P, S any](def LeafSpec[P, S]) Leaf[P] {
	category := Action
	if def.Condition {
		category = Condition
	}
	t := define(def.Name, category, def.Doc, func(c *compiler, n *instr, p *P) op {
		return newLeafOp(c, n, &def, p)
	})
	describeLeaf(t.kind, def.Parallel, def.Uses, def.Needs)
	t.Endless, t.OnRequest = def.Endless, def.OnRequest
	return Leaf[P]{t}
}

func describeLeaf(k *kind, parallel bool, uses []Variable, needs []Need) {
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

// concurrent returns a leaf or a scoring function that runs on workers unasked.
func concurrent(d Definition) Definition {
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
			return written{marked(s)}
		}
	case Scorer:
		return Scorer{marked(d.spec)}
	}
	return d
}
