package dryrun

import (
	"cmp"
	"encoding/json"
	"fmt"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/internal/tree/eval"
)

// Part is a node or a scoring function that a script plays.
type Part struct {
	Type, Name string
	Role       bt.Category
	Children   int
	node       int
}

// Usual returns the letter that a new test gives the part.
func (p Part) Usual() byte {
	return cmp.Or(map[bt.Category]byte{bt.Action: 'R', bt.Condition: 'F'}[p.Role], '0')
}

// cast is what a script needs to know of a tree.
type cast struct {
	parts   []Part
	places  []int                  // by node, among its siblings
	roles   map[string]bt.Category // of the parts, by type
	builtIn map[string]string      // the types of the other nodes, by type and by name
	known   map[string]bool        // every node's type and name
}

func castOf(tree *eval.Tree) (*cast, error) {
	c := &cast{roles: map[string]bt.Category{}, builtIn: map[string]string{}, known: map[string]bool{}}
	children := make([]int, tree.Len())
	c.places = make([]int, tree.Len())
	for i := 1; i < tree.Len(); i++ {
		c.places[i] = children[tree.Node(i).Parent()]
		children[tree.Node(i).Parent()]++
	}
	for i := range tree.Len() {
		node := tree.Node(i)
		if c.known[node.Type()], c.known[node.Name()] = true, true; node.BuiltIn() {
			c.builtIn[node.Type()], c.builtIn[node.Name()] = node.Type(), node.Type()
		} else {
			c.parts = append(c.parts, Part{node.Type(), node.Name(), node.Category(), children[i], i})
		}
		for _, scorer := range scorersOf(node) {
			if scorer != "" {
				c.parts = append(c.parts, Part{Type: scorer, Role: bt.Score})
			}
		}
	}
	delete(c.known, "")
	for _, p := range c.parts {
		if role, ok := c.roles[p.Type]; ok && role != p.Role {
			return nil, fmt.Errorf("tree %q uses %q both as a leaf and as a scoring function", tree.Name(), p.Type)
		}
		c.roles[p.Type] = p.Role
	}
	return c, nil
}

// scorersOf lists a Utility's scoring functions, which are among its params. A child that has none gets "".
func scorersOf(node eval.NodeInfo) (names []string) {
	var params struct{ Scores []json.RawMessage }
	if node.Type() != "Utility" || node.Category() != bt.Composite || json.Unmarshal([]byte(node.Params()), &params) != nil {
		return nil
	}
	for _, score := range params.Scores {
		var scorer struct{ Type string }
		_ = json.Unmarshal(score, &scorer) // a number has no type
		names = append(names, scorer.Type)
	}
	return names
}

// keyOf returns the entry that is a part's alone, as far as it has one. A name that is a type in the tree means the type.
func (c *cast) keyOf(p Part) string {
	if p.Name == "" || c.roles[p.Name] != "" {
		return p.Type
	}
	return p.Name
}
