package bt

import (
	"github.com/thicket/thicket/internal/tree/eval"
	"github.com/thicket/thicket/internal/tree/model"
)

// Tree is a compiled behaviour tree. It is immutable, and any number of agents, worlds and goroutines may share it.
type Tree eval.Tree

func (t *Tree) engine() *eval.Tree { return (*eval.Tree)(t) }

// Limits on one tree, in which a subtree counts in full at each call. A composite may have any number of children within them.
const (
	MaxNodes     = model.MaxNodes     // 20,000
	MaxDepth     = model.MaxDepth     // 256 levels, the root being the first
	MaxVariables = model.MaxVariables // 4,096
)

// Compile turns a tree of nodes into a [Tree]. Variables that nodes name are declared by that;
// pass any others that game code needs. The error, if any, is a [Problems].
func Compile(name string, root Node, variables ...Variable) (*Tree, error) {
	tree, report := eval.Compile(name, root, variables...)
	return (*Tree)(tree), errorOf(report)
}

// MustCompile is [Compile] for trees written in code. It panics on an error.
func MustCompile(name string, root Node, variables ...Variable) *Tree {
	tree, err := Compile(name, root, variables...)
	if err != nil {
		panic(err)
	}
	return tree
}

// With returns the same tree with other starting values for some of its variables: one tree, many kinds of enemy.
// Agents of both are ticked in the same batches. It panics if the tree has no such per-agent variable.
func (t *Tree) With(settings ...Setting) *Tree { return (*Tree)(t.engine().With(settings...)) }

// WithOverrides is [Tree.With] for a tree that may have been edited: it takes values, or pointers to them as
// [Tree.Overrides] returns, by their variables' names, and ignores those that do not fit. An int fits a float64.
func (t *Tree) WithOverrides(overrides map[string]any) *Tree {
	return (*Tree)(t.engine().WithOverrides(overrides))
}

// Overrides returns a pointer to a copy of each value given by [Tree.With], by its variable's name.
func (t *Tree) Overrides() map[string]any { return t.engine().Overrides() }

// Base returns the tree that [Tree.With] or a kind has made this one from, or else the tree itself.
func (t *Tree) Base() *Tree { return (*Tree)(t.engine().Base()) }

// Name returns the name that the tree was compiled with. A kind of another tree has its own.
func (t *Tree) Name() string { return t.engine().Name() }

// Parallel reports whether the tree may run on several goroutines at once:
// all its leaves allow it, and none of its nodes writes a variable of a squad or the world. One with an ecs.Test, Do or Rate
// does so only in a world that has set its Workers, or if those are marked with ecs.Concurrent.
func (t *Tree) Parallel() bool { return t.engine().Parallel() }

// Len returns the number of nodes, subtrees included.
func (t *Tree) Len() int { return t.engine().Len() }

// Node describes the node at an index. Nodes are numbered depth first from the root, which is 0.
func (t *Tree) Node(index int) NodeInfo { return NodeInfo(t.engine().Node(index)) }

// Variables lists the tree's variables, with the private ones of its subtrees.
func (t *Tree) Variables() []VariableInfo { return t.engine().Variables() }

// VariableInfo describes a variable of a compiled tree by its Name, Doc and Type. Path tells it from all others: "patrol/speed",
// or "patrol#2/speed" in a tree's second call of patrol. World says that all agents share it, and Squad that those of one squad do.
type VariableInfo = eval.VariableInfo

// NodeInfo describes a node of a compiled tree.
type NodeInfo eval.NodeInfo

// Index returns the node's number in its tree.
func (i NodeInfo) Index() int { return eval.NodeInfo(i).Index() }

// Type returns the name of the node's type, such as "Selector".
func (i NodeInfo) Type() string { return eval.NodeInfo(i).Type() }

// Name returns the label given with [Named], if any.
func (i NodeInfo) Name() string { return eval.NodeInfo(i).Name() }

// Category returns the category of the node's type.
func (i NodeInfo) Category() Category { return eval.NodeInfo(i).Category() }

// Path returns the way from the root to the node, as in [Problem].
func (i NodeInfo) Path() string { return eval.NodeInfo(i).Path() }

// Params returns the node's params as a tree file has them, on one line, or "" if it has none.
func (i NodeInfo) Params() string { return eval.NodeInfo(i).Params() }

// Parent returns the index of the node's parent, or -1 for the root.
func (i NodeInfo) Parent() int { return eval.NodeInfo(i).Parent() }

// Category says what a node type does in a tree.
type Category = model.Category

// The categories of node type.
const (
	Composite = model.Composite // has any number of children
	Decorator = model.Decorator // has one child
	Condition = model.Condition // a leaf that succeeds or fails at once
	Action    = model.Action    // a leaf that may keep running
	Score     = model.Score     // a scoring function for Utility, which is not a node of its own
)
