package bt

// Tree is a compiled behaviour tree. It is immutable, and any number of agents, worlds and goroutines may share it.
type Tree struct {
	program *program
}

// Name returns the name that the tree was compiled with.
func (t *Tree) Name() string { return t.program.name }

// Parallel reports whether the tree may run on several goroutines at once:
// all its leaves allow it, and none of its nodes writes a world-wide variable.
func (t *Tree) Parallel() bool { return !t.program.serial }

// Len returns the number of nodes, subtrees included.
func (t *Tree) Len() int { return len(t.program.nodes) }

// Node describes the node at an index. Nodes are numbered depth first from the root, which is 0.
func (t *Tree) Node(index int) NodeInfo { return NodeInfo{t.program.nodes[index]} }

// NodeInfo describes a node of a compiled tree.
type NodeInfo struct{ n *instr }

// Index returns the node's number in its tree.
func (i NodeInfo) Index() int { return i.n.index }

// Type returns the name of the node's type, such as "Selector".
func (i NodeInfo) Type() string { return i.n.spec.kind.name }

// Name returns the label given with [Named], if any.
func (i NodeInfo) Name() string { return i.n.spec.name }

// Category returns the category of the node's type.
func (i NodeInfo) Category() Category { return i.n.spec.kind.category }

// Path returns the way from the root to the node, as in [Problem].
func (i NodeInfo) Path() string { return i.n.path() }

// Parent returns the index of the node's parent, or -1 for the root.
func (i NodeInfo) Parent() int {
	if i.n.parent == nil {
		return -1
	}
	return i.n.parent.index
}
