package ecs_test

import (
	"testing"
	"testing/fstest"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/ecs"
)

// shelf is a folder of tree files, and the catalog that loads them.
type shelf struct {
	*testing.T
	catalog *bt.Catalog
	files   fstest.MapFS
}

func newShelf(t *testing.T, own ...bt.Definition) *shelf {
	return &shelf{t, ecs.NewCatalog().With(own...), fstest.MapFS{}}
}

// write takes what a file has after its format.
func (s *shelf) write(name, members string) {
	s.files[name+".json"] = &fstest.MapFile{Data: []byte(`{"format": 1, ` + members + `}`)}
}

func (s *shelf) load(name string) *bt.Tree {
	s.Helper()
	tree, err := s.catalog.Load(s.files, name+".json")
	must(s, err)
	return tree
}

func (s *shelf) tree(name, members string) *bt.Tree {
	s.Helper()
	s.write(name, members)
	return s.load(name)
}
