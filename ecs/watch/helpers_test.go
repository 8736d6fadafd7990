package watch_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/yohamta/donburi"
	"go.uber.org/goleak"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/ecs/watch"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

type word struct{ Word string }

// say runs for ever, and tells its world's game what it says.
var say = ecs.Define(ecs.Leaf[word, ecs.None]{
	Name: "Say",
	Tick: func(a *ecs.Agent, p *word, _ *ecs.None) bt.Status {
		g, tree := ecs.Resource[game](a.World()), components.Brain.Get(a.Entry()).Tree()
		if g.tree != nil && g.tree != tree {
			g.swaps++
		}
		g.said, g.tree = p.Word, tree
		return bt.Running
	},
})

var catalog = ecs.NewCatalog().With(say, ecs.Test("Named", components.Name, func(*string) bool { return false }))

func saying(name, word string) string {
	return fmt.Sprintf(`{"format": 1, "name": %q, "root": {"type": "Say", "params": {"word": %q}}}`, name, word)
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

type folder struct {
	*watch.Folder
	t   *testing.T
	dir string
}

// Watching is quick in some tests, and in the others only Refresh reads the folder.
var watching, byHand = watch.Options{Quiet: 5 * time.Millisecond}, watch.Options{Quiet: time.Hour}

func open(t *testing.T, options watch.Options, files map[string]string) *folder {
	t.Helper()
	f := &folder{t: t, dir: filepath.Join(t.TempDir(), "trees")}
	must(t, os.Mkdir(f.dir, 0o755))
	for name, text := range files {
		f.write(name, text)
	}
	var err error
	f.Folder, err = watch.Open(f.dir, catalog, options)
	must(t, err)
	t.Cleanup(func() { must(t, f.Close()) })
	return f
}

func (f *folder) path(name string) string { return filepath.Join(f.dir, name) }

func (f *folder) write(name, text string) {
	f.t.Helper()
	must(f.t, os.WriteFile(f.path(name), []byte(text), 0o644))
}

func (f *folder) await(what string, done func() bool) {
	f.t.Helper()
	for changed := f.Changed(); !done(); changed = f.Changed() {
		select {
		case <-changed:
		case <-time.After(30 * time.Second):
			f.t.Fatalf("gave up waiting for %s; the problems are %v", what, f.Problems())
		}
	}
}

func (f *folder) wantProblems(want ...string) {
	f.t.Helper()
	got := f.Problems()
	if len(got) != len(want) {
		f.t.Fatalf("got problems %q, want %q", got.Error(), want)
	}
	for i, p := range got {
		if !strings.Contains(p.String(), want[i]) {
			f.t.Fatalf("got problem %q, want %q", p, want[i])
		}
	}
}

// game is a world with one agent.
type game struct {
	*ecs.World
	folder *folder
	agent  donburi.Entity
	said   string
	tree   *bt.Tree
	swaps  int
	err    error
}

func (f *folder) play(name string) *game {
	f.t.Helper()
	tree, err := f.Tree(name)
	must(f.t, err)
	world := donburi.NewWorld()
	g := &game{World: ecs.NewWorld(world, ecs.Options{}), folder: f, agent: world.Create(components.Brain)}
	f.t.Cleanup(g.Close)
	ecs.SetResource(g.World, g)
	components.Brain.SetValue(world.Entry(g.agent), components.NewBrain(tree))
	g.frame()
	return g
}

func (g *game) frame() string {
	g.err = g.folder.Apply(g.World)
	g.Tick(time.Second)
	return g.said
}

func (g *game) want(said string, swaps int) {
	g.folder.t.Helper()
	if g.frame() != said || g.swaps != swaps {
		g.folder.t.Fatalf("the agent says %q after %d swaps, want %q after %d", g.said, g.swaps, said, swaps)
	}
}

func (g *game) await(said string) {
	g.folder.t.Helper()
	g.folder.await(said, func() bool { return g.frame() == said && len(g.folder.Problems()) == 0 })
}
