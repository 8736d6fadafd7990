package eval

import (
	"cmp"
	"encoding/json"
	"errors"
	"reflect"
	"strings"
	"time"
	"unique"

	"github.com/thicket/thicket/internal/tree/migrate"
	"github.com/thicket/thicket/internal/tree/value"
)

// Former returns a stand-in for the version of this tree that gave an outline. It cannot be ticked, but a chunk of
// it can be restored and then go through a migration. It has those variables that this tree still has; initial
// reads the default that one had into what pointer points to, if it can. An action that is gone is halted by way of
// a leaf of its type in this tree or one of the others, if there is any.
func (t *Tree) Former(text string, initial func(path string, pointer any) bool, others []*Tree) (*Tree, error) {
	o := &migrate.Outline{}
	if err := json.Unmarshal([]byte(text), o); err != nil || !o.Sound() {
		return nil, errors.New("the outline of a tree is corrupt")
	}
	current, plan := t.program, migrate.NewPlan(o, t.program.described().outline)
	p := &program{document: &document{Name: t.Name()}, masks: o.Masks}
	p.scope, p.base = &scope{document: p.document}, &Tree{program: p}
	leaves := leavesByType(append([]*Tree{t}, others...))
	for i, node := range o.Nodes {
		n := &Instr{Index: i, scope: p.scope, Spec: &spec{Kind: &Kind{Name: node.Type}}}
		if leaf := leaves[node.Type]; leaf.found() {
			n.op = leaf
		}
		if i := plan.Old.Match[i]; i != migrate.None {
			if leaf, ok := current.Nodes[i].op.(action); ok {
				n.op = formerLeaf{action: leaf, kind: current.Nodes[i].Spec.Kind, tree: t, same: plan.Edited.Nodes[i].Params == node.Params}
			}
		}
		p.Nodes = append(p.Nodes, n)
	}
	heirs := map[int]column{}
	for i, source := range plan.Sources {
		heirs[source] = current.Columns[i]
	}
	shared := map[string]column{} // each subtree that declares such a variable has a column for it
	for i, col := range current.described().outline.Columns {
		shared[col.SharedAs()] = current.Columns[i]
	}
	var kept []migrate.Column
	for i, col := range o.Columns {
		heir, ok := heirs[i]
		if !ok && col.Squad {
			heir, ok = shared[col.SharedAs()]
		}
		if !col.Variable {
			p.Columns, kept = append(p.Columns, p.formerMemory(col, heir.typ)), append(kept, col)
		} else if ok {
			p.Columns, kept = append(p.Columns, formerVariable(col, heir, initial)), append(kept, col)
		}
	}
	o.Columns = kept
	p.derived.once.Do(func() { p.derived.outline, p.derived.text = o, func() string { return text } })
	return p.base, nil
}

// formerMemory guesses the type from what the memory will be used for. Where it is wrong, the host cannot read it, and says so.
func (p *program) formerMemory(col migrate.Column, heir reflect.Type) column {
	owner := p.Nodes[col.Owner]
	// A Duration holds the built-in nodes' deadlines and counts alike.
	former := column{typ: cmp.Or(heir, reflect.TypeFor[time.Duration]()), owner: owner, Slot: col.Slot, param: col.Name}
	leaf, isLeaf := owner.op.(formerLeaf)
	switch {
	case col.Name != "": // the node can go on without an expression's last results, so their loss is nobody's
		former.owner = &Instr{Index: migrate.None, Spec: owner.Spec}
		if isLeaf {
			former.typ = cmp.Or(leaf.typeOfParam(col.Name), former.typ)
		}
	case isLeaf:
		former.typ = leaf.stateType()
	}
	return former
}

func formerVariable(col migrate.Column, heir column, initial func(string, any) bool) column {
	k := *heir.variable
	k.Name, k.Initial = unique.Make(col.Name), value.Clone(k.Initial)
	if read := reflect.New(k.Type); initial(col.Path, read.Interface()) {
		k.Initial = read.Elem()
	}
	former := column{typ: k.Type, variable: &k}
	if col.Owner != migrate.None { // all that Tree.Variables reads of a call
		former.owner = &Instr{Index: col.Owner, Children: []*Instr{{scope: &scope{prefix: strings.TrimSuffix(col.Path, col.Name)}}}}
	}
	return former
}
