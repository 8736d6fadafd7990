package model

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/thicket/thicket/internal/tree/expr"
)

// Catalog is what tree files may name.
type Catalog struct {
	Kinds map[string]*Kind
	Types []*Type
	// Components is those that expressions may read, by name.
	Components map[string]*expr.Component
	// StandIn, if not nil, returns what plays a type in a dry run. k is nil if the catalog lacks the type, and so may the result be.
	StandIn func(k *Kind, name string, scoring, childless bool) *Kind
}

// NewCatalog returns a catalog of the basic types of variable.
func NewCatalog() *Catalog {
	return &Catalog{Kinds: map[string]*Kind{}, Types: slices.Clone(basicTypes), Components: map[string]*expr.Component{}}
}

// Clone returns a catalog that can be added to.
func (c *Catalog) Clone() *Catalog {
	clone := *c
	clone.Kinds, clone.Types, clone.Components = maps.Clone(c.Kinds), slices.Clone(c.Types), maps.Clone(c.Components)
	return &clone
}

// AddKind replaces any type of the same name, except that a built-in one never replaces a game's.
func (c *Catalog) AddKind(k *Kind) {
	if k.BuiltIn() && c.Kinds[k.Name] != nil {
		return
	}
	c.Kinds[k.Name] = k
	for _, f := range k.Fields {
		if f.Type != EntityParam && f.Form != GroupForm {
			c.Learn(f.Type)
		}
	}
	for _, used := range k.Uses {
		if used != nil {
			c.Learn(used.Type)
		}
	}
}

// SortedKinds returns the built-in types in their order, and then the others by name.
func (c *Catalog) SortedKinds() []*Kind {
	return slices.SortedFunc(maps.Values(c.Kinds), func(a, b *Kind) int {
		return cmp.Or(cmp.Compare(cmp.Or(a.Rank, math.MaxInt), cmp.Or(b.Rank, math.MaxInt)), cmp.Compare(a.Name, b.Name))
	})
}
