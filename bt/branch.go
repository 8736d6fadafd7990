package bt

// Turn is what a game's composite or decorator is told each time that it is asked for an agent's next [Decision].
type Turn struct {
	// Children is how many the node has.
	Children int
	// Child is the one that has just been ticked, and Result is what it returned. At the start of a tick they are -1 and 0.
	Child  int
	Result Status
	// Running is the first child that is running, or -1. At the start of a tick it is the one to resume at.
	Running int
}

// Decision is what a game's composite or decorator does next: see [TickChild] and [Return]. The zero Decision is invalid.
type Decision struct {
	child  int // from 1
	result Status
}

// TickChild ticks a child, counted from 0, and then asks for another step. Each child can be ticked once a tick.
func TickChild(index int) Decision { return Decision{child: max(index+1, 0)} }

// Return ends the node's tick with a result. Success and Failure halt all its children. Running halts those
// that were not ticked in this tick, unless none was: then they are only paused.
func Return(result Status) Decision { return Decision{result: result} }

// BranchSpec defines a composite or a decorator that works on batches. Games use the wrappers in package ecs.
// What is not described here is as in [LeafSpec].
type BranchSpec[P, S any] struct {
	Name, Doc string
	// Decorator says that the node has exactly one child.
	Decorator bool
	// Lasting keeps an agent's state from one run to the next.
	Lasting  bool
	Parallel bool
	Uses     []Variable
	Needs    []Need

	// Next sets each agent's entry in steps. All the slices are indexed by row.
	Next func(b *Batch, p *P, state []S, turns []Turn, steps []Decision)
	Halt func(b *Batch, p *P, state []S)
}

// Branch is a game's own type of composite or decorator.
type Branch[P any] struct{ nodeType nodeType[P] }

// With returns a node of this type.
func (b Branch[P]) With(params P, children ...Node) Node {
	if b.nodeType.kind == nil {
		return nil
	}
	return b.nodeType.node(params, children...)
}

func (b Branch[P]) addTo(c *Catalog) {
	if b.nodeType.kind != nil {
		c.known.AddKind(b.nodeType.kind)
	}
}

// NewBranch defines a type of composite or decorator. Mistakes in the definition are reported when a tree that uses it compiles.
// It is for hosts; a game uses ecs.DefineComposite or ecs.DefineDecorator.
func NewBranch[P, S any](def BranchSpec[P, S]) Branch[P] {
	build := func(c *compiler, n *instr, p *P) op { return newBranchOp(c, n, &def, p) }
	t := defineComposite(def.Name, def.Doc, build)
	if def.Decorator {
		t = define(def.Name, Decorator, def.Doc, build)
	}
	if describeLeaf(t.kind, def.Parallel, def.Uses, def.Needs); def.Next == nil {
		t.Mistakes = append(t.Mistakes, "a composite needs the function Next")
	}
	return Branch[P]{t}
}
