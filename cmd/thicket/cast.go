package main

import (
	"encoding/json"
	"fmt"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/internal/tree/eval"
)

// part is a node or a scoring function that a script plays.
type part struct {
	typeName, name string
	role           bt.Category
	children       int
}

// cast is what a script needs to know of a tree.
type cast struct {
	parts   []part
	roles   map[string]bt.Category // of the parts, by type
	builtIn map[string]string      // the types of the other nodes, by type and by name
	known   map[string]bool        // every node's type and name
}

func castOf(tree *eval.Tree, isBuiltIn func(node eval.NodeInfo) bool) (*cast, error) {
	c := &cast{roles: map[string]bt.Category{}, builtIn: map[string]string{}, known: map[string]bool{}}
	children := make([]int, tree.Len())
	for i := 1; i < tree.Len(); i++ {
		children[tree.Node(i).Parent()]++
	}
	for i := range tree.Len() {
		node := tree.Node(i)
		if c.known[node.Type()], c.known[node.Name()] = true, true; isBuiltIn(node) {
			c.builtIn[node.Type()], c.builtIn[node.Name()] = node.Type(), node.Type()
		} else {
			c.parts = append(c.parts, part{node.Type(), node.Name(), node.Category(), children[i]})
		}
		for _, scorer := range scorersOf(node) {
			c.parts = append(c.parts, part{typeName: scorer, role: bt.Score})
		}
	}
	delete(c.known, "")
	for _, p := range c.parts {
		if role, ok := c.roles[p.typeName]; ok && role != p.role {
			return nil, fmt.Errorf("tree %q uses %q both as a leaf and as a scoring function", tree.Name(), p.typeName)
		}
		c.roles[p.typeName] = p.role
	}
	return c, nil
}

// scorersOf lists a Utility's scoring functions, which are among its params and not its children.
func scorersOf(node eval.NodeInfo) (names []string) {
	var params struct{ Scores []json.RawMessage }
	if node.Type() != "Utility" || node.Category() != bt.Composite || json.Unmarshal([]byte(node.Params()), &params) != nil {
		return nil
	}
	for _, score := range params.Scores {
		var scorer struct{ Type *string }
		if json.Unmarshal(score, &scorer) == nil && scorer.Type != nil {
			names = append(names, *scorer.Type)
		}
	}
	return names
}
