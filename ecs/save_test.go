package ecs_test

import (
	"bytes"
	"fmt"
	"math"
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs"
)

func (g *game) save(t testing.TB) []byte {
	t.Helper()
	var save bytes.Buffer
	must(t, g.Save(&save, ecs.SaveOptions{}))
	return save.Bytes()
}

func (g *game) load(t *testing.T, save []byte, trees ...*bt.Tree) ecs.LoadReport {
	t.Helper()
	report, err := g.Load(bytes.NewReader(save), ecs.LoadOptions{Trees: trees})
	must(t, err)
	return report
}

func wantReport(t *testing.T, got ecs.LoadReport, want string) {
	t.Helper()
	if fmt.Sprint(got) != want {
		t.Errorf("the report is %v, want %s", got, want)
	}
}

// holding is a tree whose one action starts with some state, and shows it at each tick.
func holding[S any](initial S, seen *S) *bt.Tree {
	return compile(bt.Sequence(ecs.Define(ecs.Leaf[ecs.None, S]{Name: "Hold", Tick: func(a *ecs.Agent, _ *ecs.None, s *S) bt.Status {
		if a.Entering() {
			*s = initial
		}
		*seen = *s
		return bt.Running
	}})))
}

// carried returns what state of one type is when it is loaded as another.
func carried[To, From any](t *testing.T, state From) (loaded To, report ecs.LoadReport) {
	g := newGame()
	g.spawn(holding(state, new(From)))
	g.run(1)
	report = g.load(t, g.save(t), holding(loaded, &loaded))
	g.run(1)
	return loaded, report
}

func TestLeafStateOfEveryKindIsSaved(t *testing.T) {
	type inner struct{ a, B int8 }
	type state struct {
		inner
		flag       bool
		least      int64
		most       uint64
		small      float32
		zero       float64
		text       string
		none, some []inner
		empty      []int
		grid       [2][2]uint8
		table      map[inner]map[string][]bool
		set        map[int]struct{}
		when       time.Time
		data       any
	}
	want := state{
		inner{-128, 127}, true, math.MinInt64, math.MaxUint64, 0.1, math.Copysign(0, -1), "é\x00\xff", nil, []inner{{1, 2}}, []int{},
		[2][2]uint8{{1}, {2, 3}}, map[inner]map[string][]bool{{1, 1}: {"a": {true}}, {2, 2}: nil}, map[int]struct{}{4: {}},
		time.Unix(5, 6).UTC(), map[string]any{"a": []any{1.5, nil}},
	}
	if got, _ := carried[state](t, want); !reflect.DeepEqual(got, want) || !math.Signbit(got.zero) {
		t.Errorf("got %+v\nwant %+v", got, want)
	}
}

func TestStateMayGainAndLoseFields(t *testing.T) {
	type before struct {
		Lost    map[string][]int
		Kept    int16
		Skipped *int `save:"-"`
	}
	type after struct {
		Gained  string
		Skipped *int `save:"-"`
		Kept    int
	}
	got, report := carried[after](t, before{map[string][]int{"a": {1}}, 300, new(int)})
	if wantReport(t, report, "{[] []}"); got != (after{Kept: 300}) {
		t.Errorf("got %+v", got)
	}
	_, report = carried[struct{ Kept string }](t, before{Kept: 300})
	wantReport(t, report, "{[test] []}")
	_, report = carried[struct{ Kept int8 }](t, before{Kept: 300})
	wantReport(t, report, "{[test] []}")
}

func TestWhatCannotBeSavedIsNamed(t *testing.T) {
	type chain struct{ Next []chain }
	type link struct{ Peer *int }
	for want, tree := range map[string]*bt.Tree{
		"field Peer: a *int":    holding(link{}, new(link)),
		"a func()":              holding(func() {}, new(func())),
		"a chan int":            holding([]chan int{}, new([]chan int)),
		"contains itself":       holding(chain{}, new(chain)),
		"a int in an interface": holding[any](1, new(any)),
	} {
		g, out := newGame(), &bytes.Buffer{}
		g.spawn(tree)
		g.run(1)
		if wantError(t, g.Save(out, ecs.SaveOptions{}), `tree "test"`, "leaf Hold at "+tree.Node(1).Path(), want); out.Len() > 0 {
			t.Errorf("%d bytes were written", out.Len())
		}
	}
	g := newGame()
	g.spawn(bt.MustCompile("test", bt.Wait(step), bt.NewVar("peer", link{})))
	g.run(1)
	wantError(t, g.Save(&bytes.Buffer{}, ecs.SaveOptions{}), `variable "peer"`, "field Peer")
}

func TestAChangedTreeKeepsItsVariables(t *testing.T) {
	g := newGame()
	kept, lost, retyped := bt.NewVar("kept", 0), bt.NewVar("lost", 0), bt.NewVar("retyped", 0)
	same := bt.MustCompile("same", g.action("stay", "R"))
	entry := g.spawn(bt.MustCompile("test", g.action("old", "R"), kept, lost, retyped))
	g.spawn(same)
	g.run(1)
	kept.Set(g.Agent(entry.Entity()), 7)
	save, asText := g.save(t), bt.NewVar("retyped", "default")
	relabelled := bt.MustCompile("same", bt.Named("a label", g.action("stay", "R")))
	wantReport(t, g.load(t, save, relabelled, bt.MustCompile("test", g.action("new", "R"), asText, kept)),
		`{[test] [variable "lost" of tree "test" variable "retyped" of tree "test"]}`)
	g.expect(t, "+new stay")
	if a := g.Agent(entry.Entity()); kept.Get(a) != 7 || asText.Get(a) != "default" {
		t.Errorf("the variables are %v and %v", kept.Get(a), asText.Get(a))
	}
}

func TestALoadHaltsWhatRanAndEntersNothing(t *testing.T) {
	g := newGame()
	tree := compile(g.action("a", "R"))
	g.spawn(tree)
	g.run(1)
	save := g.save(t)
	g.spawn(bt.MustCompile("later", g.action("b", "R")))
	g.expect(t, "a +b")
	g.log = nil
	if g.load(t, save, tree); !slices.Equal(g.log, []string{"halt:a", "halt:b"}) {
		t.Errorf("the load did %v", g.log)
	}
	g.expect(t, "a +b")
}

func TestAnEntityThatIsLeftOutCountsAsRemoved(t *testing.T) {
	g, foe := newGame(), bt.NewVar("foe", ecs.Ref{})
	tree := bt.MustCompile("test", g.action("a", "R"), foe)
	left, kept := g.spawn(tree).Entity(), g.spawn(tree).Entity()
	g.run(1)
	foe.Set(g.Agent(kept), ecs.Ref{Entity: left})
	var save bytes.Buffer
	must(t, g.Save(&save, ecs.SaveOptions{ID: func(e donburi.Entity) (uint64, bool) { return uint64(e), e != left }}))
	components.Brain.SetValue(g.Entry(left), components.BrainData{})
	g.load(t, save.Bytes(), tree)
	g.expect(t, "halt:a a", "a")
	if e, ok := g.Resolve(foe.Get(g.Agent(kept))); ok {
		t.Errorf("the foe is %v", e)
	}
}

func TestTwoTreesOfOneNameAreNotSaved(t *testing.T) {
	g := newGame()
	g.spawn(compile(g.action("a", "R")))
	g.spawn(compile(g.action("b", "R")))
	wantError(t, g.Save(&bytes.Buffer{}, ecs.SaveOptions{}), `two different trees are called "test"`)
}

func TestAMapOfRemovedEntitiesAlwaysSavesToTheSameBytes(t *testing.T) {
	g, grudges := newGame(), map[donburi.Entity]int{}
	for i := range 20 {
		e := g.Donburi().Create(health)
		g.Donburi().Remove(e)
		grudges[e] = i
	}
	tree := holding(grudges, &grudges)
	g.spawn(tree)
	g.run(1)
	first, second := g.save(t), g.save(t)
	if g.load(t, first, tree); !bytes.Equal(first, second) || !bytes.Equal(first, g.save(t)) {
		t.Error("the saves differ")
	}
	if g.run(1); len(grudges) != 20 {
		t.Errorf("%d grudges are left", len(grudges))
	}
}
