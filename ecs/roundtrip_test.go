package ecs_test

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/internal/tests/treetest"
)

// reload writes a tree and reads it back, and checks that writing that gives the same files.
func reload(t *testing.T, catalog *bt.Catalog, tree *bt.Tree) *bt.Tree {
	t.Helper()
	files, err := catalog.Marshal(tree)
	if err != nil {
		t.Fatal(err)
	}
	folder := fstest.MapFS{}
	for name, text := range files {
		folder[name] = &fstest.MapFile{Data: text}
	}
	loaded, err := catalog.Load(folder, tree.Name()+".json")
	if err != nil {
		t.Fatalf("%v\n%s", err, files)
	}
	if again, err := catalog.Marshal(loaded); err != nil || !reflect.DeepEqual(files, again) {
		t.Fatalf("written again (%v):\n%s\nat first:\n%s", err, again, files)
	}
	return loaded
}

func TestRandomTreesBehaveTheSameFromTheirFiles(t *testing.T) {
	for seed := range uint64(scaled(200, 40)) {
		spy := &treetest.Spy{Script: treetest.RandomScript(seed)}
		described := treetest.Generate(rand.New(rand.NewPCG(seed, 2)), treetest.Shape{Depth: 4})
		root := spy.Build(described)
		play := func(tree *bt.Tree) (events []treetest.Event) {
			g := newGame()
			defer g.Close()
			entry := g.spawn(tree, treetest.ID)
			spy.Watch(entry, 0)
			for spy.Frame = 0; spy.Frame < 40; spy.Frame++ {
				treetest.Beat.Set(g.World, spy.Frame)
				g.run(1)
			}
			return slices.Clone(spy.Take(entry.Entity()))
		}
		tree := compile(root)
		if want, got := play(tree), play(reload(t, ecs.NewCatalog().With(root, treetest.IDField), tree)); !slices.Equal(got, want) {
			t.Fatalf("seed %d: %v\nfrom code: %v\nfrom file: %v", seed, described, want, got)
		}
	}
}
