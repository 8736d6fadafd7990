package migrate

import (
	"reflect"
)

// Plan says how the state of one program becomes that of another. It is the same for every chunk and world.
type Plan struct {
	matcher
	From      *Outline
	Unchanged bool  // but for labels and defaults
	Sources   []int // by new column: the old one, or none
	// InnermostFirst lists the old nodes, children before parents.
	InnermostFirst []int
	ByOwner        map[Column]int // the old columns, as within gives them
	// Defaults holds, by new column, the old default of a variable whose default has changed.
	Defaults []reflect.Value
}

// NewPlan knows nothing of types. A variable is the one of its name in the same call of a subtree, or else of its path.
func NewPlan(from, to *Outline) *Plan {
	p := &Plan{matcher: match(from, to), From: from, Defaults: make([]reflect.Value, len(to.Columns))}
	p.Unchanged = p.Old.whole[0] == p.Edited.whole[0]
	var list func(old int)
	list = func(old int) {
		for _, child := range p.Old.Children[old] {
			list(child)
		}
		p.InnermostFirst = append(p.InnermostFirst, old)
	}
	list(0)
	byOwner, byPath := map[Column]int{}, map[string]int{}
	p.ByOwner = byOwner
	for i, col := range from.Columns {
		if col.SharedAs() != "" {
			byPath[col.SharedAs()] = i
		} else if byOwner[col.within(col.Owner)] = i; col.Variable && col.Owner != None && p.Old.Match[col.Owner] == None {
			byPath[col.Path] = i
		}
	}
	for _, col := range to.Columns {
		var source int
		var found bool
		switch {
		case col.SharedAs() != "":
			source, found = byPath[col.SharedAs()]
		case col.Owner == None:
			source, found = byOwner[col.within(None)]
		case p.Edited.Match[col.Owner] != None:
			source, found = byOwner[col.within(p.Edited.Match[col.Owner])]
		case col.Variable:
			source, found = byPath[col.Path]
		}
		if !found {
			source = None
		}
		p.Sources = append(p.Sources, source)
	}
	return p
}

// within returns what tells a column from the others of some owner.
func (col Column) within(owner int) Column {
	return Column{Owner: owner, Slot: col.Slot, Name: col.Name, Variable: col.Variable}
}

// MemoryOf returns the old column that a node had in a slot, or none.
func (p *Plan) MemoryOf(old, slot int) int {
	if column, ok := p.ByOwner[Column{Owner: old, Slot: slot}]; ok {
		return column
	}
	return None
}

// HeirOf returns the child of a new node that an old node has become, by being wrapped or unwrapped if need be, or none.
func (p *Plan) HeirOf(old, parent int) int {
	n := p.Old.Match[old]
	if n == None {
		for _, child := range p.Old.Children[old] {
			if heir := p.HeirOf(child, parent); heir != None {
				return heir
			}
		}
		return None
	}
	for above := p.Edited.Nodes[n].Parent; above != parent; n, above = above, p.Edited.Nodes[above].Parent {
		if above == None || p.Edited.Match[above] != None {
			return None
		}
	}
	return n
}
