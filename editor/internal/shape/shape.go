// Package shape describes a compiled tree to the page.
package shape

import (
	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/internal/tree/eval"
)

// Tree has its nodes numbered depth first.
type Tree struct {
	Name  string `json:"name"`
	Nodes []Node `json:"nodes"`
}

// Node is one of a tree's.
type Node struct {
	Key      string `json:"key"`
	Type     string `json:"type"`
	Name     string `json:"name"`
	Category string `json:"category"`
	Params   string `json:"params"`
	Summary  string `json:"summary"`
	Parent   int    `json:"parent"`
	Path     string `json:"path"`
	Calls    bool   `json:"calls"`
	// Mark finds the node again in another version of the tree: see [Marks].
	Mark string `json:"mark"`
}

// Of describes a tree. Without keys, a node's is its path.
func Of(tree *eval.Tree, keys []string) *Tree {
	nodes := make([]Node, tree.Len())
	for i, mark := range Marks(tree) {
		n := tree.Node(i)
		nodes[i] = Node{n.Path(), n.Type(), n.Name(), string(n.Category()), n.Params(), n.Summary(), n.Parent(), n.Path(), false, mark}
		if keys != nil {
			nodes[i].Key = keys[i]
		}
		if i > 0 { // an action has a node below it only if it runs another tree
			nodes[n.Parent()].Calls = tree.Node(n.Parent()).Category() == bt.Action
		}
	}
	return &Tree{tree.Name(), nodes}
}
