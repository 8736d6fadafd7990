package eval

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"github.com/thicket/thicket/internal/tree/files"
	"github.com/thicket/thicket/internal/tree/migrate"
)

// formerLeaf is a leaf of a present tree, whose hooks serve one of a former tree.
type formerLeaf struct {
	Failing
	action
	kind *Kind
	tree *Tree
	// same says that it is the former one's counterpart, and has its params.
	same bool
}

func leavesByType(trees []*Tree) map[string]formerLeaf {
	leaves := map[string]formerLeaf{}
	for _, tree := range slices.Backward(trees) {
		for i, node := range tree.program.described().outline.Nodes {
			if n := tree.program.Nodes[i]; !leaves[node.Type].found() {
				if leaf, ok := n.op.(action); ok {
					leaves[node.Type] = formerLeaf{action: leaf, kind: n.Spec.Kind, tree: tree}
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
func (l formerLeaf) revive(t *Transfer, old int) (action, *Chunk) {
	if l.same {
		return l.action, t.Chunk
	}
	visible, keys := t.visibleTo(old)
	tree := l.compile(cmp.Or(t.From.Literals[t.From.Nodes[old].Params], "{}"), keys)
	if tree == nil {
		return l.blank(), filled(l.tree)
	}
	c := filled(tree)
	for i, col := range tree.program.Columns {
		source, ok := t.ByOwner[migrate.Column{Owner: old, Name: col.param}]
		if col.variable != nil {
			source, ok = visible[col.variable.Name.Value()]
		}
		if !ok || t.Before.Program.Columns[source].typ != col.typ {
			continue
		}
		if squads, ok := c.columns[i].(*squadColumn); ok {
			squads.squads = t.Before.squads[0].squads
		} else {
			c.columns[i] = t.Before.columns[source]
		}
	}
	return tree.program.Nodes[0].op.(action), c
}

func filled(tree *Tree) *Chunk {
	c, _ := NewChunk(tree, &Board{}, ChunkSize) // an empty board refuses nothing
	for range ChunkSize {
		c.Add(tree)
	}
	return c
}

// visibleTo returns the variables of an old node's own tree or subtree, and their columns by name.
func (t *Transfer) visibleTo(old int) (columns map[string]int, keys []*key) {
	call := t.From.Nodes[old].Parent
	for call != migrate.None && !t.From.Nodes[call].IsCall() {
		call = t.From.Nodes[call].Parent
	}
	columns = map[string]int{}
	for i, col := range t.From.Columns {
		if _, taken := columns[col.Name]; col.Variable && !taken && (col.SharedAs() != "" || col.Owner == call) {
			columns[col.Name], keys = i, append(keys, t.Before.Program.Columns[i].variable)
		}
	}
	for i, col := range t.From.Columns { // the root's, which it may have had as the agent's
		if _, taken := columns[col.Name]; col.Variable && !taken && col.Owner == migrate.None {
			columns[col.Name], keys = i, append(keys, t.Before.Program.Columns[i].variable)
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
	return (&Compiler{report: &report{}, alone: true}).run(doc, nil)
}
