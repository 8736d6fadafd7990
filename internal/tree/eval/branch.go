package eval

import "github.com/thicket/thicket/internal/tree/model"

type Decision struct {
	child  int // from 1
	result Status
}

func TickChild(index int) Decision { return Decision{child: max(index+1, 0)} }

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

// Branch is the engine's side of bt.Branch: see [Param].
type Branch[P any] struct{ branchType[P] }

type branchType[P any] struct{ nodeType Type[P] }

// With returns a node of this type.
func (b Branch[P]) With(params P, children ...Node) Node { return b.nodeType.With(params, children...) }

func (b branchType[P]) addTo(c *Catalog) {
	if b.nodeType.Kind != nil {
		c.known.AddKind(b.nodeType.Kind)
	}
}

// NewBranch defines a type of composite or decorator. Mistakes in the definition are reported when a tree that uses it compiles.
func NewBranch[P, S any](def BranchSpec[P, S]) Branch[P] {
	build := func(c *Compiler, n *Instr, p *P) Op { return newBranchOp(c, n, &def, p) }
	category := model.Composite
	if def.Decorator {
		category = model.Decorator
	}
	t := Define(def.Name, category, def.Doc, build)
	if describeLeaf(t.Kind, def.Parallel, def.Uses, def.Needs); def.Next == nil {
		t.Mistakes = append(t.Mistakes, "a composite needs the function Next")
	}
	return Branch[P]{branchType[P]{t}}
}

// Turn is bt.Turn.
type Turn struct {
	Children, Child int
	Result          Status
	Running         int
}
