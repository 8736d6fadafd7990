package soak_test

import (
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/ecs/leaves"
	"github.com/thicket/thicket/ecs/watch"
	"github.com/thicket/thicket/internal/tests/treetest"
)

// The first trees are parallel. Then come those that are not, and last the one from a file.
const parallelTrees, randomTrees = 3, 6

var age = bt.NewVar("age", 0)

const guardFile = `{"format": 1, "root": {"type": "Selector", "children": [
	{"type": "Sequence", "children": [{"type": "HasTarget"}, {"type": "Flee"}]},
	{"type": "Timeout", "params": {"duration": "%dms"}, "children": [{"type": "Wander"}]}]}}`

func (g *game) must(err error) {
	if err != nil {
		g.t.Helper()
		g.t.Fatalf("seed %d, frame %d: %v", g.seed, g.spy.Frame, err)
	}
}

func (g *game) plantTrees() {
	for i := range randomTrees {
		g.trees = append(g.trees, g.grow(i))
	}
	g.dir = g.t.TempDir()
	g.writeGuard(fmt.Sprintf(guardFile, 500))
	var err error
	g.folder, err = watch.Open(g.dir, leaves.Catalog(), watch.Options{Quiet: time.Hour}) // it is read only by Refresh
	g.must(err)
	g.t.Cleanup(func() { g.must(g.folder.Close()) })
	g.trees = append(g.trees, g.folder.Trees()...)
}

// grow returns a new version of a tree: stock behaviour beside a random branch, with a fight that interrupts both.
func (g *game) grow(i int) *bt.Tree {
	g.spy.Parallel = i < parallelTrees
	branch := g.spy.Build(treetest.Generate(g.random, treetest.Shape{Depth: 2 + g.random.IntN(3), Parallel: g.spy.Parallel, Quiet: i == randomTrees-1}))
	stock := bt.Selector(bt.Sequence(bt.Check(bt.Expr[bool]("target != nil && age % 50 < 40", age)), leaves.Chase()), leaves.Investigate(), leaves.Wander())
	if i == parallelTrees {
		stock = bt.Selector(bt.Timeout(300*time.Millisecond, g.request()), stock)
	}
	return bt.MustCompile(fmt.Sprint("tree", i), bt.Selector(
		bt.Sequence(bt.AddVar(age, bt.Lit(1)), leaves.TargetWithin(0.7), bt.Token("melee", 20, leaves.Attack())),
		bt.Parallel(bt.Thresholds{}, bt.Repeat(0, bt.ForceSuccess(branch)), bt.Repeat(0, bt.ForceSuccess(stock))),
	))
}

func (g *game) anyTree() *bt.Tree {
	switch {
	case g.stale != nil && g.random.IntN(20) == 0:
		return g.stale
	case len(g.open) > 10*village && g.random.IntN(10) > 0:
		return g.trees[g.random.IntN(parallelTrees)]
	}
	return g.trees[g.random.IntN(len(g.trees))]
}

func (g *game) writeGuard(text string) {
	g.must(os.WriteFile(filepath.Join(g.dir, "guard.json"), []byte(text), 0o600))
}

// reload replaces a tree from code, and at times the one on disk, which is first saved half-written.
func (g *game) reload() {
	i := g.random.IntN(randomTrees)
	g.stale, g.trees[i] = g.trees[i], g.grow(i)
	g.must(g.Reload(g.trees[i]))
	if g.tally["reloads"]++; g.tally["reloads"]%4 != 0 {
		return
	}
	text := fmt.Sprintf(guardFile, 500+g.tally["reloads"])
	for _, saved := range []string{text[:len(text)/2], text} {
		g.writeGuard(saved)
		g.folder.Refresh()
		g.must(g.folder.Apply(g.World))
	}
	if g.trees[randomTrees] != g.folder.Trees()[0] {
		g.trees[randomTrees] = g.folder.Trees()[0]
		g.tally["file reloads"]++
	}
}
