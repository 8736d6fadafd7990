package bt

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"github.com/thicket/thicket/internal/tree/files"
)

// formerLeaf is a leaf of a present tree, whose hooks serve one of a former tree.
type formerLeaf struct {
	failing
	action
	kind *kind
	tree *Tree
	// same says that it is the former one's counterpart, and has its params.
	same bool
}

func leavesByType(trees []*Tree) map[string]formerLeaf {
	leaves := map[string]formerLeaf{}
	for _, tree := range slices.Backward(trees) {
		for i, node := range tree.program.described().outline.Nodes {
			if n := tree.program.nodes[i]; !leaves[node.Type].found() {
				if leaf, ok := n.op.(action); ok {
					leaves[node.Type] = formerLeaf{action: leaf, kind: n.spec.Kind, tree: tree}
				}
			}
		}
	}
	return leaves
}

func (l formerLeaf) found() bool { return l.action != nil }

// typeOfParam returns nil if the leaf has no such param. name may be that of an entry of a list.
func (l formerLeaf) typeOfParam(name string) reflect.Type {
	name, _, _ = strings.Cut(name, "[")
	for _, f := range l.kind.Fields {
		if f.Name == name {
			return f.Type
		}
	}
	return nil
}

// revive returns the leaf with the params that an old node had, and a chunk in which it finds that node's variables.
// Params that cannot be read any more are zero: with another node's, a hook would release what it does not hold.
func (l formerLeaf) revive(t *transfer, old int) (action, *Chunk) {
	if l.same {
		return l.action, t.chunk
	}
	visible, keys := t.visibleTo(old)
	tree := l.compile(cmp.Or(t.from.Literals[t.from.Nodes[old].Params], "{}"), keys)
	if tree == nil {
		return l.blank(), filled(l.tree)
	}
	c := filled(tree)
	for i, col := range tree.program.columns {
		source, ok := t.byOwner[outlineColumn{Owner: old, Name: col.param}]
		if col.variable != nil {
			source, ok = visible[col.variable.Name.Value()]
		}
		if !ok || t.before.program.columns[source].typ != col.typ {
			continue
		}
		if squads, ok := c.columns[i].(*squadColumn); ok {
			squads.squads = t.before.squads[0].squads
		} else {
			c.columns[i] = t.before.columns[source]
		}
	}
	return tree.program.nodes[0].op.(action), c
}

func filled(tree *Tree) *Chunk {
	c, _ := NewChunk(tree, &Board{}, ChunkSize) // an empty board refuses nothing
	for range ChunkSize {
		c.Add(tree)
	}
	return c
}

// visibleTo returns the variables of an old node's own tree or subtree, and their columns by name.
func (t *transfer) visibleTo(old int) (columns map[string]int, keys []*key) {
	call := t.from.Nodes[old].Parent
	for call != none && !t.from.Nodes[call].isCall() {
		call = t.from.Nodes[call].Parent
	}
	columns = map[string]int{}
	for i, col := range t.from.Columns {
		if _, taken := columns[col.Name]; col.Variable && !taken && (col.sharedAs() != "" || col.Owner == call) {
			columns[col.Name], keys = i, append(keys, t.before.program.columns[i].variable)
		}
	}
	for i, col := range t.from.Columns { // the root's, which it may have had as the agent's
		if _, taken := columns[col.Name]; col.Variable && !taken && col.Owner == none {
			columns[col.Name], keys = i, append(keys, t.before.program.columns[i].variable)
		}
	}
	return columns, keys
}

// compile returns a tree of the leaf alone, or nil if the params do not fit it.
func (l formerLeaf) compile(params string, variables []*key) *Tree {
	doc := files.ReadAlone(l.kind, params, variables)
	if doc == nil {
		return nil
	}
	return (&compiler{report: &report{}, alone: true}).run(doc, nil)
}
