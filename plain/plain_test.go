package plain_test

import (
	"fmt"
	"image"
	"math"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/fstest"
	"time"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/ecs/leaves"
	"github.com/thicket/thicket/ecs/nav"
	"github.com/thicket/thicket/plain"
)

type vec = components.Vec2

type Stats struct{ HP, Might int }

type Monster struct {
	*Stats
	X, Y   float64
	Leader *Monster
	Ticks  int
}

type Hero struct {
	At image.Point
	HP float64
}

type Bat struct{ Body *struct{ Y, X float32 } }

var (
	monsters = plain.NewKind("Monster", func(m *Monster) (x, y *float64) { return &m.X, &m.Y })
	heroes   = plain.NewKind("Hero", func(h *Hero) (x, y *int) { return &h.At.X, &h.At.Y })
	bats     = plain.NewKind("Bat", func(b *Bat) (x, y *float32) { return &b.Body.X, &b.Body.Y })

	hunter = bt.MustCompile("hunter", bt.Selector(
		bt.Sequence(leaves.TargetWithin(18), leaves.Attack()), leaves.Chase(), leaves.Investigate(), leaves.Wander()))
)

func level() *nav.Grid {
	g, _ := nav.ParseGrid([]string{"............", ".....#......", ".....#......", ".....#......"}, nav.Options{CellSize: 16})
	return g
}

func play(ai *plain.AI, frames int) {
	for range frames {
		ai.Update()
	}
}

func panicOf(do func()) (message string) {
	defer func() { message = fmt.Sprint(recover()) }()
	do()
	return ""
}

func TestKindsOfAnyCoordinatesShareATreeAndALevel(t *testing.T) {
	for _, dense := range []bool{false, true} {
		ai, goal := plain.New(plain.Options{Level: level(), World: ecs.Options{Dense: dense}}), vec{X: 150, Y: 50}
		ai.AddPlace("well", goal)
		spec := plain.Spec{Tree: bt.MustCompile("t", bt.MemSequence(leaves.MoveTo(ecs.Ref{Name: "well"}, leaves.Approach{}), leaves.Idle())), Speed: 20}
		m, h, b := &Monster{X: 8, Y: 56}, &Hero{At: image.Pt(8, 56)}, &Bat{&struct{ Y, X float32 }{56, 8}}
		monsters.Add(ai, m, spec)
		heroes.Add(ai, h, spec)
		bats.Add(ai, b, spec)
		for frame := range 900 {
			if ai.Update(); frame < 300 && (math.Hypot(m.X-float64(h.At.X), m.Y-float64(h.At.Y)) > 1.5 || math.Hypot(m.X-float64(b.Body.X), m.Y-float64(b.Body.Y)) > 0.1) {
				t.Fatalf("frame %d: they have parted: %v, %v, %v", frame, m, h, b.Body)
			}
		}
		if got := []string{ai.Action(m), ai.Action(h), ai.Action(b)}; !slices.Equal(got, []string{"Idle", "Idle", "Idle"}) || goal.Distance(vec{X: m.X, Y: m.Y}) > 1.6 {
			t.Errorf("dense %v: they are running %v, at %v", dense, got, m)
		}
		if mistakes := ai.Mistakes(); mistakes != nil {
			t.Error(mistakes)
		}
	}
}

func TestMonstersHuntThePlayerAndNotEachOther(t *testing.T) {
	ai, hero, orcs := plain.New(plain.Options{Level: level()}), &Hero{image.Pt(180, 50), 1}, []*Monster{{X: 100, Y: 40}, {X: 100, Y: 40}}
	heroes.Add(ai, hero, plain.Spec{})
	for _, orc := range orcs {
		monsters.Add(ai, orc, plain.Spec{Tree: hunter})
	}
	var blows []*Monster
	plain.OnHit(ai, func(*Bat, any, float64) { t.Error("no bat has struck") })
	plain.OnHit(ai, func(by *Monster, h *Hero, damage float64) {
		blows, h.HP = append(blows, by), h.HP-damage
		ai.Remove(h)
	})
	if ai.Update(); ai.Target(orcs[0]) != hero || ai.Facing(orcs[0]).X < 0.9 || math.Abs(ai.Motion(orcs[0]).Magnitude()-0.8) > 1e-6 {
		t.Fatalf("it sees %v, and has gone %v", ai.Target(orcs[0]), ai.Motion(orcs[0]))
	}
	if play(ai, 200); !slices.Equal(blows, orcs[:1]) || hero.HP != 0 || ai.Has(hero) || ai.Target(orcs[0]) != nil {
		t.Errorf("%d blows have left %v", len(blows), hero)
	}
}

func TestOwnCollisionsLeavePositionsAlone(t *testing.T) {
	ai, m := plain.New(plain.Options{Level: level(), OwnCollisions: true}), &Monster{X: 8.5, Y: 8}
	monsters.Add(ai, m, plain.Spec{Tree: bt.MustCompile("t", leaves.MoveTo(vec{X: 100, Y: 8}, leaves.Approach{})), Speed: 120})
	if ai.Update(); m.X != 8.5 || math.Abs(ai.Motion(m).X-2) > 1e-6 {
		t.Errorf("it is at %v, and is to go %v", m.X, ai.Motion(m))
	}
}

func TestExpressionsReadThroughPointers(t *testing.T) {
	catalog := leaves.Catalog(monsters.Fields(), heroes.Fields())
	file, err := catalog.File()
	if err != nil {
		t.Fatal(err)
	}
	for text, want := range map[string][2]bool{
		"Monster.HP == 5":                          {false, true},
		"Monster.Stats.Might == 2":                 {true, false},
		"Monster.Leader.HP > Monster.HP":           {false, true},
		"Monster.Leader.Leader.HP >= 0":            {false, false},
		"target.Hero.HP == 7 && self.Position.X>1": {false, true},
		"target.Hero.At.X == distance(target)+2":   {false, true},
	} {
		files := fstest.MapFS{"c.json": {Data: file}, "t.json": {Data: fmt.Appendf(nil, `{"format": 1, "root": {"type": "Check", "params": {"that": {"expr": %q}}}}`, text)}}
		tree, err := catalog.Load(files, "t.json")
		described, _ := leaves.Catalog().WithFile(files, "c.json")
		if problems := described.Check(files, "t.json"); err != nil || len(problems) > 0 {
			t.Fatalf("%s: the game says %v, and a tool %v", text, err, problems)
		}
		ai, chief := plain.New(plain.Options{}), &Monster{Stats: &Stats{9, 2}}
		grunt := &Monster{Stats: &Stats{5, 1}, Leader: chief, X: 2}
		heroes.Add(ai, &Hero{image.Pt(4, 0), 7}, plain.Spec{})
		monsters.Add(ai, chief, plain.Spec{Tree: tree})
		monsters.Add(ai, grunt, plain.Spec{Tree: tree})
		ai.Update()
		for i, m := range []*Monster{chief, grunt} {
			if result, _ := ai.Result(m); result != bt.SuccessIf(want[i]) || tree.Parallel() {
				t.Errorf("%s: monster %d gets %v, and the tree is parallel: %v", text, i, result, tree.Parallel())
			}
		}
	}
}

func TestSignalsCarryObjects(t *testing.T) {
	var foes []*Hero
	foe := bt.NewVar("foe", ecs.Ref{}).FromEvent("hurt")
	note := monsters.Action("Note", func(a *ecs.Agent, _ *Monster) bt.Status {
		foes = append(foes, heroes.Find(a, foe.Get(a)), heroes.Target(a))
		return bt.Success
	}, foe)
	ai, m, near, far := plain.New(plain.Options{}), &Monster{}, &Hero{}, &Hero{At: image.Pt(99, 0)}
	monsters.Add(ai, m, plain.Spec{Tree: bt.MustCompile("t", bt.Sequence(bt.OnEvent("hurt"), note))})
	heroes.Add(ai, near, plain.Spec{})
	heroes.Add(ai, far, plain.Spec{})
	ai.SignalWith(m, "hurt", far)
	ai.SignalWith(m, "hurt", &Hero{})
	if play(ai, 3); !slices.Equal(foes, []*Hero{far, near, nil, near}) || ai.Mistakes() != nil {
		t.Errorf("it has noted %v, and the mistakes are %q", foes, ai.Mistakes())
	}
}

func TestARemovedObjectIsHaltedAtOnceAndNeverTickedAgain(t *testing.T) {
	ai := plain.New(plain.Options{})
	all, halted := []*Monster{{}, {}, {}, {}, {}}, []*Monster(nil)
	all[0].Leader, all[2].Leader = all[1], all[2]
	tree := bt.MustCompile("t", bt.Sequence(
		monsters.Do("Slay", func(m *Monster) bt.Status {
			if m.Ticks++; m.Ticks == 2 {
				ai.Remove(m.Leader)
			}
			return bt.Success
		}),
		ecs.Define(ecs.Leaf[ecs.None, ecs.None]{
			Name: "Hum", Needs: monsters.Needs(),
			Tick: func(*ecs.Agent, *ecs.None, *ecs.None) bt.Status { return bt.Running },
			Halt: func(a *ecs.Agent, _, _ *ecs.None) {
				if halted = append(halted, monsters.Of(a)); monsters.Of(a) == all[3] {
					plain.AIOf(a).Remove(all[4])
				}
			},
		})))
	for _, m := range all {
		monsters.Add(ai, m, plain.Spec{Tree: tree})
	}
	if play(ai, 2); !slices.Equal(halted, all[1:3]) || all[1].Ticks != 1 {
		t.Fatalf("%d have been halted, and the slain one has had %d ticks", len(halted), all[1].Ticks)
	}
	if ai.Remove(all[3]); !slices.Equal(halted, all[1:]) {
		t.Fatalf("%d have been halted", len(halted))
	}
	monsters.Add(ai, all[1], plain.Spec{Tree: tree})
	if play(ai, 2); all[0].Ticks != 4 || all[1].Ticks != 3 || all[2].Ticks != 2 || len(halted) != 4 {
		t.Errorf("they have had %d, %d and %d ticks", all[0].Ticks, all[1].Ticks, all[2].Ticks)
	}
}

func TestALeafAddsAnObjectOfANewKind(t *testing.T) {
	ai, bat := plain.New(plain.Options{}), &Bat{&struct{ Y, X float32 }{}}
	summon := monsters.Action("Summon", func(a *ecs.Agent, _ *Monster) bt.Status {
		bats.Add(plain.AIOf(a), bat, plain.Spec{Tree: bt.MustCompile("bat", leaves.MoveTo(vec{X: 2}, leaves.Approach{}))})
		return bt.Success
	})
	monsters.Add(ai, &Monster{}, plain.Spec{Tree: bt.MustCompile("t", bt.MemSequence(summon, leaves.Idle()))})
	if play(ai, 60); bat.Body.X < 1.8 {
		t.Errorf("the bat is at %v", bat.Body)
	}
}

func TestMisuseIsNamedOrHarmless(t *testing.T) {
	ai, m, hero := plain.New(plain.Options{}), &Monster{}, &Hero{}
	monsters.Add(ai, m, plain.Spec{Tree: hunter})
	heroes.Add(ai, hero, plain.Spec{})
	for want, do := range map[string]func(){
		"added already":          func() { monsters.Add(ai, m, plain.Spec{}) },
		"nil *plain_test.Hero":   func() { heroes.Add(ai, nil, plain.Spec{}) },
		"pass the pointer":       func() { ai.Action(*m) },
		"kind is a struct type":  func() { plain.NewKindAt("E", func(*fmt.Stringer) vec { return vec{} }, nil) },
		"objects are pointers":   func() { plain.OnHit(ai, func(Monster, any, float64) {}) },
		"without a tree":         func() { ai.SetTree(hero, hunter) },
		"needs a *plain_test.Ba": func() { bats.Of(ai.Agent(m)) },
		"<nil>": func() {
			for _, stranger := range []any{nil, (*Monster)(nil), &Monster{}} {
				ai.Remove(stranger)
				ai.Signal(stranger, "x")
				ai.Sleep(stranger, time.Second)
				ai.SetTree(stranger, hunter)
				ai.Record(stranger)()
				_, ticked := ai.Result(stranger)
				if ai.Explain(stranger); ticked || ai.Has(stranger) || ai.Action(stranger) != "" || ai.Target(stranger) != nil || ai.Motion(stranger) != (vec{}) {
					t.Errorf("the AI knows %v", stranger)
				}
			}
		},
	} {
		if got := panicOf(do); !strings.Contains(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	ai.SetTree(m, bt.MustCompile("idle", leaves.Idle()))
	if ai.Update(); ai.Action(m) != "Idle" {
		t.Errorf("it is running %q", ai.Action(m))
	}
}

func TestRoomsOpenOnManyGoroutines(t *testing.T) {
	var rooms sync.WaitGroup
	ids := make([]int, 64)
	for i := range ids {
		rooms.Go(func() {
			ai := plain.New(plain.Options{})
			monsters.Add(ai, &Monster{}, plain.Spec{Tree: hunter})
			play(ai, 5)
			ids[i] = int(ai.Donburi().Id())
		})
	}
	rooms.Wait()
	if slices.Sort(ids); len(slices.Compact(ids)) != 64 {
		t.Error("two rooms have one id")
	}
}

type Ogre struct {
	Rage int
	Monster
}

type Imp struct{ *Monster }

type pokeable interface{ poke() }

func (o *Ogre) poke() { o.Rage++ }
func (i *Imp) poke()  { i.Y = 0.25 }

var (
	ogres = plain.Extend(monsters, "Ogre", func(o *Ogre) *Monster { return &o.Monster })
	imps  = plain.Extend(monsters, "Imp", func(i *Imp) *Monster { return i.Monster })
)

func TestOneTreeServesKindsThatShareAPartOrAnInterface(t *testing.T) {
	tree := bt.MustCompile("t", bt.Sequence(
		bt.Check(bt.Expr[bool]("Monster.Ticks == 0", monsters.Fields())),
		monsters.Do("Count", func(m *Monster) bt.Status { m.Ticks++; return bt.Success }),
		plain.Test("Any", func(p pokeable) bool { return p != nil }),
		plain.Do("Poke", func(p pokeable) bt.Status { p.poke(); return bt.Success }),
		leaves.Attack()))
	ai, ogre, imp := plain.New(plain.Options{}), &Ogre{}, &Imp{&Monster{}}
	ogres.Add(ai, ogre, plain.Spec{Tree: tree})
	imps.Add(ai, imp, plain.Spec{Tree: tree})
	heroes.Add(ai, &Hero{}, plain.Spec{})
	plain.OnHit(ai, func(m *Monster, _ *Hero, _ float64) { ai.Remove(m) })
	if play(ai, 3); ogre.Ticks != 1 || ogre.Rage != 1 || imp.Ticks != 1 || imp.Y != 0.25 || ai.Has(ogre) || ai.Has(imp) || ai.Has(imp.Monster) {
		t.Errorf("%+v, %+v", ogre, imp.Monster)
	}
}

func TestAHitThatNoHandlerTakesIsAMistake(t *testing.T) {
	ai := plain.New(plain.Options{})
	monsters.Add(ai, &Monster{}, plain.Spec{Tree: hunter})
	heroes.Add(ai, &Hero{}, plain.Spec{})
	plain.OnHit(ai, func(*Hero, *Monster, float64) {})
	if ai.Update(); !strings.Contains(fmt.Sprint(ai.Mistakes()), "a *plain_test.Monster has hit a *plain_test.Hero") {
		t.Error(ai.Mistakes())
	}
}

func TestAFollowerKeepsBehindOneWhomTheGameMoves(t *testing.T) {
	ai, dog, hero := plain.New(plain.Options{World: ecs.Options{Unit: 16}}), &Monster{}, &Hero{}
	monsters.Add(ai, dog, plain.Spec{Tree: bt.MustCompile("t", leaves.Follow()), Speed: 200})
	heroes.Add(ai, hero, plain.Spec{})
	for ; hero.At.Y < 100; ai.Update() {
		hero.At.Y++
	}
	if math.Hypot(dog.X, dog.Y-68) > 2 || math.Abs(ai.Motion(hero).Y-1) > 1e-9 {
		t.Errorf("the dog is at %v, and the hero has gone %v", dog, ai.Motion(hero))
	}
}

func TestWhatCannotMoveStaysEvenInAWall(t *testing.T) {
	turrets := plain.NewKindAt("Turret", func(*Hero) vec { return vec{X: 88, Y: 24} }, nil)
	ai, m := plain.New(plain.Options{Level: level()}), &Monster{X: 88, Y: 24}
	turrets.Add(ai, &Hero{}, plain.Spec{Tree: hunter, Avoid: true})
	monsters.Add(ai, m, plain.Spec{Tree: hunter, Speed: -1, Avoid: true})
	if play(ai, 30); m.X != 88 || m.Y != 24 {
		t.Errorf("it is at %v", m)
	}
}

func TestTurnsWithWholeNumbers(t *testing.T) {
	type rat struct{ X, Y int }
	rats := plain.NewKind("Rat", func(r *rat) (x, y *int) { return &r.X, &r.Y })
	level, _ := nav.ParseGrid([]string{"...#..."}, nav.Options{Moves: nav.FourWay})
	if err := level.Link(level.Center(2, 0), level.Center(4, 0), nav.Link{Needs: 2}); err != nil {
		t.Fatal(err)
	}
	ai := plain.New(plain.Options{Level: level})
	defer ai.Close()
	tree := bt.MustCompile("rat", leaves.MoveTo(components.Vec2{X: 6}, leaves.Approach{}))
	all := []*rat{{X: 2}, {X: 1}, {X: 0}}
	for i, r := range all {
		rats.Add(ai, r, plain.Spec{Tree: tree, Occupant: true, Keys: []uint32{2, 3, 1}[i]})
	}
	for range 10 {
		for _, r := range all {
			ai.Act(r)
		}
	}
	if *all[0] != (rat{X: 6}) || *all[1] != (rat{X: 5}) || *all[2] != (rat{}) || ai.Act(&rat{}) {
		t.Errorf("they are at %v, %v and %v", all[0], all[1], all[2])
	}
}
