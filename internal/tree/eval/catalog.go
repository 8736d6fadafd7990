package eval

import "github.com/thicket/thicket/internal/tree/model"

type Catalog struct {
	known  model.Catalog
	loaded programs
}

type Definition interface {
	addTo(c *Catalog)
}

// NewCatalog returns a catalog of some node types, and the basic types of variable.
func NewCatalog(types []*Kind) *Catalog {
	c := &Catalog{known: *model.NewCatalog()}
	for _, k := range types {
		c.known.AddKind(k)
	}
	return c
}

func (c *Catalog) With(definitions ...Definition) *Catalog {
	extended := &Catalog{known: *c.known.Clone()}
	for _, d := range definitions {
		d.addTo(extended)
	}
	return extended
}
