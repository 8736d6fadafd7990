package watch_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs/watch"
	"github.com/thicket/thicket/internal/frame/think"
)

func TestOnlyChangedTreesAndTheirCallersAreSwapped(t *testing.T) {
	f := open(t, byHand, map[string]string{
		"sub.json": saying("sub", "old"), "other.json": saying("other", "same"),
		"guard.json": `{"format": 1, "root": {"type": "Subtree", "params": {"tree": "sub"}}}`,
	})
	guard, other := f.play("guard"), f.play("other")
	f.write("sub.json", "{")
	f.Refresh()
	f.wantProblems("sub.json:1:")
	guard.want("old", 0)

	f.write("sub.json", saying("sub", "new"))
	f.write("other.json", strings.ReplaceAll(saying("other", "same"), " ", "\r\n\t"))
	f.Refresh()
	guard.want("new", 1)
	other.want("same", 0)
	if n := testing.AllocsPerRun(10, func() { _ = f.Apply(guard.World) }); n > 0 {
		t.Errorf("an idle Apply allocates %v times", n)
	}
}

func TestTheGamesVariablesKeepTheirValuesWhateverTheirType(t *testing.T) {
	type unnamed struct{ N int }
	purse := bt.NewVar("purse", unnamed{1})
	f := open(t, watch.Options{Quiet: byHand.Quiet, Variables: []bt.Variable{purse}}, map[string]string{"guard.json": saying("guard", "old")})
	g := f.play("guard")
	purse.Set(g.Agent(g.agent), unnamed{7})
	f.Refresh()
	g.want("old", 0)
	f.write("guard.json", saying("guard", "new"))
	f.Refresh()
	g.want("new", 1)
	if got := purse.Get(g.Agent(g.agent)); got.N != 7 {
		t.Errorf("the purse holds %v", got)
	}
}

func TestOtherFilesAreSkipped(t *testing.T) {
	catalogFile, err := catalog.File()
	must(t, err)
	schema, err := catalog.Schema()
	must(t, err)
	f := open(t, byHand, map[string]string{
		"guard.json": saying("guard", "old"), "a.json": string(catalogFile), "b.json": string(schema),
		".guard.json.swp": "x", ".#guard.json": "x", "#guard.json#": "x", "guard.json~": saying("guard", "backup"), "notes.txt": "x",
	})
	must(t, os.Mkdir(f.path("folder.json"), 0o755))
	f.Refresh()
	f.wantProblems()
	if trees := f.Trees(); len(trees) != 1 || trees[0].Name() != "guard" {
		t.Errorf("got trees %v", trees)
	}
}

func TestATreeThatLosesItsFileKeepsRunning(t *testing.T) {
	f := open(t, byHand, map[string]string{"a.json": saying("guard", "old")})
	g := f.play("guard")
	must(t, os.Remove(f.path("a.json")))
	f.Refresh()
	f.wantProblems(`a.json: warning: no file holds the tree "guard"`)

	f.write("a.json", saying("sentry", "renamed"))
	f.Refresh()
	f.wantProblems(`no file holds the tree "guard"`)
	g.want("old", 0)
	f.play("sentry").want("renamed", 0)

	f.write("b.json", saying("guard", "old"))
	f.Refresh()
	f.wantProblems()
	g.want("old", 0)
}

func TestACopyDoesNotTakeOverAName(t *testing.T) {
	for _, original := range []string{"guard.json", "z.json"} {
		f := open(t, byHand, map[string]string{original: saying("guard", "original")})
		g := f.play("guard")
		f.write("copy.json", saying("guard", "copy"))
		f.Refresh()
		f.wantProblems(`copy.json: the name "guard" belongs to the tree in ` + original)
		f.write(original, "{")
		f.Refresh()
		g.want("original", 0)
		must(t, os.Remove(f.path(original)))
		f.Refresh()
		f.wantProblems()
		g.want("copy", 1)
	}
}

func TestAWorldRefusesOneTreeAndTakesTheOthers(t *testing.T) {
	withAlarm := func(typ string) string {
		return strings.Replace(saying("guard", typ), "{", fmt.Sprintf(`{"variables": {"alarm": {"type": %q, "world": true}},`, typ), 1)
	}
	f := open(t, byHand, map[string]string{"guard.json": withAlarm("int"), "other.json": saying("other", "old")})
	guard, other := f.play("guard"), f.play("other")
	f.write("guard.json", withAlarm("bool"))
	f.write("other.json", saying("other", "new"))
	f.Refresh()
	other.want("new", 1)
	for range 2 {
		if guard.want("int", 0); guard.err == nil || !strings.Contains(guard.err.Error(), "alarm") {
			t.Fatalf("got error %v", guard.err)
		}
	}
	f.write("guard.json", withAlarm("int"))
	f.Refresh()
	guard.frame()
	must(t, guard.err)
}

func TestARefusedTreeIsTakenOnceItsAgentsCanRunIt(t *testing.T) {
	f := open(t, byHand, map[string]string{"guard.json": saying("guard", "old")})
	g := f.play("guard")
	f.write("guard.json", `{"format": 1, "root": {"type": "Selector", "children": [{"type": "Named"}, {"type": "Say", "params": {"word": "new"}}]}}`)
	f.Refresh()
	if g.want("old", 0); g.err == nil {
		t.Fatal("the tree was not refused")
	}
	g.Entry(g.agent).AddComponent(components.Name)
	for range 30 {
		g.frame()
	}
	g.want("new", 1)
	must(t, g.err)
}

func TestManyWorldsShareAFolder(t *testing.T) {
	f := open(t, watching, map[string]string{"guard.json": saying("guard", "old")})
	var rooms sync.WaitGroup
	for range 8 {
		g := f.play("guard")
		rooms.Go(func() { g.await("19") })
	}
	for i := range 20 {
		f.write("guard.json", saying("guard", fmt.Sprint(i)))
		f.Refresh()
	}
	rooms.Wait()
}

func TestErrorsNameTheCause(t *testing.T) {
	f := open(t, byHand, map[string]string{"guard.json": saying("guard", "old"), "draft.json": "{"})
	for name, want := range map[string]string{"gaurd": `did you mean "guard"`, "guard.json": `did you mean "guard"`, "draft": "draft.json:1:"} {
		if _, err := f.Tree(name); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Tree(%q): got %v, want %q", name, err, want)
		}
	}
	for _, name := range []string{"absent", "guard.json"} {
		if _, err := watch.Open(f.path(name), catalog, watch.Options{}); err == nil || !strings.Contains(err.Error(), name) {
			t.Errorf("Open(%q): got %v", name, err)
		}
	}
}

func TestApplyTakesManyTreesInOneReloadAndLeavesOutTheRefused(t *testing.T) {
	files := map[string]string{}
	for i := range 50 {
		files[fmt.Sprint(i, ".json")] = saying(fmt.Sprint(i), "old")
	}
	f := open(t, byHand, files)
	g := f.play("7")
	refused, _ := f.Tree("8")
	components.Brain.SetValue(g.Entry(g.Donburi().Create(components.Brain)), components.NewBrain(refused))
	for i := range 50 {
		f.write(fmt.Sprint(i, ".json"), saying(fmt.Sprint(i), "new"))
	}
	f.write("8.json", `{"format": 1, "root": {"type": "Named"}}`)
	f.Refresh()
	before := (*think.World)(g.World).State().Round
	err := f.Apply(g.World)
	if rounds := (*think.World)(g.World).State().Round - before; rounds != 1 || err == nil || !strings.Contains(err.Error(), `tree "8"`) {
		t.Errorf("%d reloads, and the error %v", rounds, err)
	}
	if g.Tick(time.Second); components.Brain.Get(g.Entry(g.agent)).Tree() != f.Trees()[slices.IndexFunc(f.Trees(), func(tree *bt.Tree) bool { return tree.Name() == "7" })] {
		t.Error("a sound tree was not taken")
	}
}
