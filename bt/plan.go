package bt

import (
	"reflect"
	"slices"
)

// plan says how the state of one program becomes that of another. It is the same for every chunk and world.
type plan struct {
	matcher
	from      *outline
	unchanged bool  // but for labels and defaults
	sources   []int // by new column: the old one, or none
	// innermostFirst lists the old nodes, children before parents.
	innermostFirst []int
	byOwner        map[outlineColumn]int // the old columns, as within gives them
	// defaults holds, by new column, the old default of a variable whose default has changed.
	defaults []reflect.Value
}

// keptPlans is how many versions of a tree can be on their way to one new one without a plan being made twice.
const keptPlans = 4

func (p *program) planFrom(old *program) *plan {
	d, from := p.described(), old.described().outline
	d.mu.Lock()
	defer d.mu.Unlock()
	if i := slices.IndexFunc(d.plans, func(known *plan) bool { return known.from == from }); i >= 0 {
		return d.plans[i]
	}
	made := newPlan(from, d.outline)
	for i, source := range made.sources {
		col := p.columns[i]
		switch {
		case source == none:
		case old.columns[source].typ != col.typ:
			made.sources[i] = none
		case col.variable != nil && !equalValues(old.columns[source].variable.Initial, col.variable.Initial):
			made.defaults[i] = old.columns[source].variable.Initial
		}
	}
	d.plans = append(d.plans[max(len(d.plans)+1-keptPlans, 0):], made)
	return made
}

func equalValues(a, b reflect.Value) bool { return reflect.DeepEqual(a.Interface(), b.Interface()) }

// newPlan knows nothing of types. A variable is the one of its name in the same call of a subtree, or else of its path.
func newPlan(from, to *outline) *plan {
	p := &plan{matcher: match(from, to), from: from, defaults: make([]reflect.Value, len(to.Columns))}
	p.unchanged = p.old.whole[0] == p.edited.whole[0]
	var list func(old int)
	list = func(old int) {
		for _, child := range p.old.children[old] {
			list(child)
		}
		p.innermostFirst = append(p.innermostFirst, old)
	}
	list(0)
	byOwner, byPath := map[outlineColumn]int{}, map[string]int{}
	p.byOwner = byOwner
	for i, col := range from.Columns {
		if col.sharedAs() != "" {
			byPath[col.sharedAs()] = i
		} else if byOwner[col.within(col.Owner)] = i; col.Variable && col.Owner != none && p.old.match[col.Owner] == none {
			byPath[col.Path] = i
		}
	}
	for _, col := range to.Columns {
		var source int
		var found bool
		switch {
		case col.sharedAs() != "":
			source, found = byPath[col.sharedAs()]
		case col.Owner == none:
			source, found = byOwner[col.within(none)]
		case p.edited.match[col.Owner] != none:
			source, found = byOwner[col.within(p.edited.match[col.Owner])]
		case col.Variable:
			source, found = byPath[col.Path]
		}
		if !found {
			source = none
		}
		p.sources = append(p.sources, source)
	}
	return p
}

// within returns what tells a column from the others of some owner.
func (col outlineColumn) within(owner int) outlineColumn {
	return outlineColumn{Owner: owner, Slot: col.Slot, Name: col.Name, Variable: col.Variable}
}

// memoryOf returns the old column that a node had in a slot, or none.
func (p *plan) memoryOf(old, slot int) int {
	if column, ok := p.byOwner[outlineColumn{Owner: old, Slot: slot}]; ok {
		return column
	}
	return none
}

// heirOf returns the child of a new node that an old node has become, by being wrapped or unwrapped if need be, or none.
func (p *plan) heirOf(old, parent int) int {
	n := p.old.match[old]
	if n == none {
		for _, child := range p.old.children[old] {
			if heir := p.heirOf(child, parent); heir != none {
				return heir
			}
		}
		return none
	}
	for above := p.edited.nodes[n].Parent; above != parent; n, above = above, p.edited.nodes[above].Parent {
		if above == none || p.edited.match[above] != none {
			return none
		}
	}
	return n
}
