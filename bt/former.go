package bt

import (
	"cmp"
	"encoding/json"
	"errors"
	"reflect"
	"slices"
	"strings"
	"time"
	"unique"

	"github.com/thicket/thicket/internal/tree/value"
)

// former returns a stand-in for the version of this tree that gave an outline. It cannot be ticked, but a chunk of
// it can be restored and then go through a migration. It has those variables that this tree still has; initial
// reads the default that one had into what pointer points to, if it can. An action that is gone is halted by way of
// a leaf of its type in this tree or one of the others, if there is any.
func (t *Tree) former(text string, initial func(path string, pointer any) bool, others []*Tree) (*Tree, error) {
	o := &outline{}
	if err := json.Unmarshal([]byte(text), o); err != nil || !o.sound() {
		return nil, errors.New("the outline of a tree is corrupt")
	}
	current, plan := t.program, newPlan(o, t.program.described().outline)
	p := &program{document: &document{Name: t.Name()}, masks: o.Masks}
	p.scope, p.base = &scope{document: p.document}, &Tree{program: p}
	leaves := leavesByType(append([]*Tree{t}, others...))
	for i, node := range o.Nodes {
		n := &instr{index: i, scope: p.scope, spec: &spec{Kind: &kind{Name: node.Type}}}
		if leaf := leaves[node.Type]; leaf.found() {
			n.op = leaf
		}
		if i := plan.old.match[i]; i != none {
			if leaf, ok := current.nodes[i].op.(action); ok {
				n.op = formerLeaf{action: leaf, kind: current.nodes[i].spec.Kind, tree: t, same: plan.edited.nodes[i].Params == node.Params}
			}
		}
		p.nodes = append(p.nodes, n)
	}
	heirs := map[int]column{}
	for i, source := range plan.sources {
		heirs[source] = current.columns[i]
	}
	shared := map[string]column{} // each subtree that declares such a variable has a column for it
	for i, col := range current.described().outline.Columns {
		shared[col.sharedAs()] = current.columns[i]
	}
	var kept []outlineColumn
	for i, col := range o.Columns {
		heir, ok := heirs[i]
		if !ok && col.Squad {
			heir, ok = shared[col.sharedAs()]
		}
		if !col.Variable {
			p.columns, kept = append(p.columns, p.formerMemory(col, heir.typ)), append(kept, col)
		} else if ok {
			p.columns, kept = append(p.columns, formerVariable(col, heir, initial)), append(kept, col)
		}
	}
	o.Columns = kept
	p.derived.once.Do(func() { p.derived.outline, p.derived.text = o, func() string { return text } })
	return p.base, nil
}

// sound reports whether an outline, which may come from anyone's file, is one of a tree within the limits.
func (o *outline) sound() bool {
	count := len(o.Nodes)
	if count == 0 || count > MaxNodes || o.Masks < count || o.Masks > 3*count || len(o.Columns) > maxColumns {
		return false
	}
	depths := make([]int, count)
	for i, node := range o.Nodes {
		if i > 0 && (node.Parent < 0 || node.Parent >= i) || i == 0 && node.Parent != none || uint(node.Active) >= uint(o.Masks) || uint(node.Entered) >= uint(o.Masks) {
			return false
		}
		if depths[i] = depths[max(node.Parent, 0)] + 1; depths[i] > MaxDepth {
			return false
		}
	}
	return !slices.ContainsFunc(o.Columns, func(col outlineColumn) bool {
		return col.Owner >= count || col.Owner < none || col.Variable && col.Alarm || !col.Variable && (col.Owner == none || col.sharedAs() != "")
	})
}

// formerMemory guesses the type from what the memory will be used for. Where it is wrong, the host cannot read it, and says so.
func (p *program) formerMemory(col outlineColumn, heir reflect.Type) column {
	owner := p.nodes[col.Owner]
	// A Duration holds the built-in nodes' deadlines and counts alike.
	former := column{typ: cmp.Or(heir, reflect.TypeFor[time.Duration]()), owner: owner, slot: col.Slot, param: col.Name}
	leaf, isLeaf := owner.op.(formerLeaf)
	switch {
	case col.Name != "": // the node can go on without an expression's last results, so their loss is nobody's
		former.owner = &instr{index: none, spec: owner.spec}
		if isLeaf {
			former.typ = cmp.Or(leaf.typeOfParam(col.Name), former.typ)
		}
	case isLeaf:
		former.typ = leaf.stateType()
	}
	return former
}

func formerVariable(col outlineColumn, heir column, initial func(string, any) bool) column {
	k := *heir.variable
	k.Name, k.Initial = unique.Make(col.Name), value.Clone(k.Initial)
	if read := reflect.New(k.Type); initial(col.Path, read.Interface()) {
		k.Initial = read.Elem()
	}
	former := column{typ: k.Type, variable: &k}
	if col.Owner != none { // all that Tree.Variables reads of a call
		former.owner = &instr{index: col.Owner, children: []*instr{{scope: &scope{prefix: strings.TrimSuffix(col.Path, col.Name)}}}}
	}
	return former
}
