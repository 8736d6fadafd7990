package systems_test

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	btecs "github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/ecs/leaves"
	"github.com/thicket/thicket/ecs/nav"
	"github.com/thicket/thicket/ecs/spatial"
	"github.com/thicket/thicket/systems"
)

// dungeon is a game of turns. A '@' in its level is the player, and each 'm' a monster.
type dungeon struct {
	*stage
	player   *donburi.Entry
	monsters []*donburi.Entry
	log      []string
}

func newDungeon(t *testing.T, moves nav.Moves, root func(d *dungeon) bt.Node, rows ...string) *dungeon {
	t.Helper()
	d := &dungeon{stage: newStageOn(t, btecs.Options{}, nav.Options{Moves: moves}, rows...)}
	tree := treeOf(root(d))
	for y, row := range rows {
		for x, mark := range row {
			switch mark {
			case 'm':
				d.spawn(tree, x, y)
			case '@':
				d.player = d.world.Entry(d.world.Create(components.Position, components.Sensed, components.Occupant))
				components.Position.SetValue(d.player, d.level.Center(x, y))
			}
		}
	}
	return d
}

func (d *dungeon) spawn(tree *bt.Tree, x, y int) *donburi.Entry {
	e := d.world.Entry(d.world.Create(components.Agent(components.Occupant, components.Vision, components.Memory, components.Keys)...))
	components.Brain.SetValue(e, components.NewBrain(tree))
	components.Position.SetValue(e, d.level.Center(x, y))
	components.Sensor.SetValue(e, components.SensorData{Range: 40})
	components.Vision.SetValue(e, components.VisionData{ThroughWalls: true})
	d.monsters = append(d.monsters, e)
	return e
}

// does returns one of the game's actions, which logs its name.
func (d *dungeon) does(name string) bt.Node {
	return btecs.Action(name, func(*btecs.Agent) bt.Status {
		d.log = append(d.log, name)
		return bt.Success
	})
}

func hunter(d *dungeon) bt.Node {
	return bt.Selector(bt.Sequence(leaves.TargetAdjacent(), d.does("bite")), leaves.StepToward(), leaves.StepRandomly())
}

func always(node bt.Node) func(*dungeon) bt.Node { return func(*dungeon) bt.Node { return node } }

// rounds plays some, and fails if two share a cell, or an act moves anybody else or is more than a step.
func (d *dungeon) rounds(t *testing.T, count int) {
	t.Helper()
	for range count {
		for i, m := range d.monsters {
			before := d.places()
			d.Act(m.Entity())
			after := d.places()
			if from, to := before[i], after[i]; from != to && !d.level.Adjacent(from, to) && len(d.level.Links()) == 0 || !d.level.Sees(to, to) {
				t.Fatalf("monster %d went from %v to %v", i, from, to)
			}
			if before[i] = after[i]; !slices.Equal(before, after) {
				t.Fatalf("the act of monster %d moved another", i)
			}
			if slices.Contains(slices.Delete(after, i, i+1), before[i]) {
				t.Fatalf("monster %d shares %v", i, before[i])
			}
		}
		d.EndRound()
	}
}

func (d *dungeon) places() (all []vec) {
	for _, m := range d.monsters {
		all = append(all, where(m))
	}
	if d.player != nil {
		all = append(all, where(d.player))
	}
	return all
}

// turns gives the first monster some, and tells what it did in each.
func (d *dungeon) turns(count int) string {
	var story []string
	for range count {
		m := d.monsters[0]
		from := where(m)
		d.log = nil
		used := d.Act(m.Entity())
		if where(m) != from {
			d.log = append(d.log, fmt.Sprint(int(where(m).X), ",", int(where(m).Y)))
		}
		if !used {
			d.log = append(d.log, "-")
		}
		story = append(story, strings.Join(d.log, "+"))
		d.EndRound()
	}
	return strings.Join(story, " ")
}

func TestAPackSurroundsItsPrey(t *testing.T) {
	for moves, want := range map[nav.Moves]int{nav.FourWay: 4, nav.EightWay: 8} {
		d := newDungeon(t, moves, hunter,
			"###############",
			"#####.........#",
			"#mmm#.........#",
			"#mmm....@.....#",
			"#mmm#.........#",
			"#####.........#",
			"###############")
		d.rounds(t, 30)
		d.log = nil
		if d.rounds(t, 1); len(d.log) != want {
			t.Errorf("with moves %d, %d bite in a round, want %d: %v", moves, len(d.log), want, d.places())
		}
	}
}

func TestEachRuleForCorners(t *testing.T) {
	past, between := []string{"m#", ".@"}, []string{"m#", "#@"}
	for moves, want := range map[nav.Moves][2]bool{nav.FourWay: {}, nav.EightWay: {}, nav.EightWayPastCorners: {true, false}, nav.EightWayBetweenWalls: {true, true}} {
		for i, rows := range [][]string{past, between} {
			if got := newDungeon(t, moves, hunter, rows...).turns(1) == "bite"; got != want[i] {
				t.Errorf("with moves %d, a bite in %q is %t", moves, rows, got)
			}
		}
	}
}

func TestWhatATurnIs(t *testing.T) {
	count := bt.NewVar("count", 0)
	at := func(x int) bt.Node { return leaves.MoveTo(vec{X: float64(x) + 0.5, Y: 0.5}, leaves.Approach{}) }
	fails := btecs.Action("Fails", func(*btecs.Agent) bt.Status { return bt.Failure })
	for want, root := range map[string]func(d *dungeon) bt.Node{
		"1,0 2,0 3,0 bite bite": hunter,
		"1,0 2,0 a 1,0 0,0 1,0": func(d *dungeon) bt.Node { return bt.Repeat(0, bt.MemSequence(at(2), d.does("a"), at(0))) },
		"1,0 0,0 1,0 0,0":       func(*dungeon) bt.Node { return bt.MemSequence(at(1), at(0)) },
		"a b c a": func(d *dungeon) bt.Node {
			return bt.MemSequence(d.does("a"), bt.AddVar(count, bt.Lit(1)), d.does("b"), d.does("c"))
		},
		"a b a b": func(d *dungeon) bt.Node { return bt.Parallel(bt.Thresholds{}, d.does("a"), d.does("b")) },
		"note+a note+a": func(d *dungeon) bt.Node {
			return bt.Sequence(btecs.Free(d.does("note")), bt.Selector(fails, d.does("a")))
		},
		"a b b a b":           func(d *dungeon) bt.Node { return bt.Selector(bt.Cooldown(3*time.Second, d.does("a")), d.does("b")) },
		"a - a - a":           func(d *dungeon) bt.Node { return bt.MemSequence(d.does("a"), bt.Wait(2*time.Second)) },
		"1,0 2,0 a 3,0":       func(d *dungeon) bt.Node { return bt.MemSequence(leaves.StepToward(), leaves.StepToward(), d.does("a")) },
		"- -":                 always(bt.Repeat(0, bt.AddVar(count, bt.Lit(1)))),
		"- - -":               always(leaves.Idle()),
		"1,0 2,0 1,0 0,0 1,0": always(leaves.Patrol().With(leaves.PatrolParams{Points: bt.Lit([]vec{{X: 0.5, Y: 0.5}, {X: 2.5, Y: 0.5}})})),
		"1,0 2,0 3,0 - -":     always(leaves.Chase()),
		"1,0 2,0 3,0 hit hit": func(d *dungeon) bt.Node {
			leaves.Hits.Handle(d.World, func(donburi.Entity, leaves.Hit) { d.log = append(d.log, "hit") })
			return bt.Selector(leaves.StepToward(), leaves.Attack())
		},
		"a a a": func(d *dungeon) bt.Node {
			return bt.MemSequence(leaves.Face().With(leaves.FaceParams{Point: bt.Lit(vec{X: -5})}), d.does("a"))
		},
	} {
		if got := newDungeon(t, nav.FourWay, root, "m...@").turns(len(strings.Fields(want))); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestAnActionThatWaitsForTheNextTurnStartsThen(t *testing.T) {
	d := newDungeon(t, nav.FourWay, func(d *dungeon) bt.Node {
		return bt.MemSequence(d.does("a"), btecs.Action("B", func(a *btecs.Agent) bt.Status {
			d.log = append(d.log, fmt.Sprint(a.Entering(), a.Elapsed()))
			return bt.SuccessIf(a.Entering())
		}))
	}, "m")
	if got := d.turns(2); got != "a true 1s" {
		t.Errorf("got %q", got)
	}
}

func TestStepsCountCostsAndKeepThePlaceInACell(t *testing.T) {
	d := newDungeon(t, nav.FourWay, hunter, "m..@", "....")
	d.level.SetCost(1, 0, 5)
	components.Position.SetValue(d.monsters[0], vec{})
	if got := d.turns(3); got != "0,1 1,1 2,1" || where(d.monsters[0]) != (vec{X: 2, Y: 1}) {
		t.Errorf("got %q, ending at %v", got, where(d.monsters[0]))
	}
}

func TestStepAwayLeavesByTheDoor(t *testing.T) {
	for _, moves := range []nav.Moves{nav.FourWay, nav.EightWay} {
		d := newDungeon(t, moves, always(leaves.StepAway()),
			"########################",
			"#.....##################",
			"#.m...##################",
			"#..@..##################",
			"#......................#",
			"########################")
		if d.rounds(t, 14); where(d.monsters[0]).X < 8 {
			t.Errorf("with moves %d it cowers at %v", moves, where(d.monsters[0]))
		}
	}
	if got := newDungeon(t, nav.FourWay, always(leaves.StepAway()), ".m.@").turns(2); got != "0,0 -" {
		t.Errorf("in a dead end: %q", got)
	}
}

func TestTwoWhoMeetInACorridorGetPast(t *testing.T) {
	d := newDungeon(t, nav.FourWay, hunter,
		"...#########...",
		"...............",
		"...#########...")
	var goals []vec
	for _, trip := range [][4]int{{0, 1, 14, 0}, {14, 1, 0, 0}, {1, 1, 14, 2}, {13, 1, 0, 2}} {
		goals = append(goals, d.level.Center(trip[2], trip[3]))
		d.spawn(goTo(goals[len(goals)-1]), trip[0], trip[1])
	}
	if d.rounds(t, 90); !slices.Equal(d.places(), goals) {
		t.Errorf("they are at %v", d.places())
	}
}

func TestActOnWhatCannotAct(t *testing.T) {
	var halts int
	d := newDungeon(t, nav.FourWay, func(*dungeon) bt.Node {
		return btecs.Define(btecs.Leaf[btecs.None, btecs.None]{
			Name: "Busy",
			Tick: func(*btecs.Agent, *btecs.None, *btecs.None) bt.Status { return bt.Running },
			Halt: func(*btecs.Agent, *btecs.None, *btecs.None) { halts++ },
		})
	}, "mm@")
	gone, other := d.monsters[0].Entity(), d.monsters[1]
	if !d.Act(gone) || !d.Act(other.Entity()) {
		t.Error("a running action did not use its turn")
	}
	d.world.Remove(gone)
	if d.Act(gone) || d.Act(d.player.Entity()) || d.Act(donburi.Null) || halts != 1 {
		t.Errorf("one of them acted, or there were %d halts", halts)
	}
	components.Brain.SetValue(other, components.NewBrain(treeOf(btecs.Action("Nested", func(a *btecs.Agent) bt.Status { return bt.SuccessIf(d.Act(a.Entity())) }))))
	defer func() {
		if got := fmt.Sprint(recover()); !strings.Contains(got, "Act was called from inside a tick") || halts != 2 {
			t.Errorf("got %q, and %d halts", got, halts)
		}
	}()
	d.Act(other.Entity())
}

func TestActSeesTheWorldAsItIsNow(t *testing.T) {
	for _, others := range []int{0, 2000} {
		rows := slices.Repeat([]string{strings.Repeat(".", 60)}, 60)
		rows[0], rows[1] = "m.......@"+rows[0][9:], strings.Repeat("#", 60)
		d := newDungeon(t, nav.FourWay, hunter, rows...)
		idle := treeOf(leaves.Idle())
		for i := range others {
			d.spawn(idle, i%60, 3+i/60)
		}
		pushed := d.spawn(idle, 1, 2)
		act := func(want float64, why string) {
			t.Helper()
			if d.Act(d.monsters[0].Entity()); where(d.monsters[0]).X != want+0.5 {
				t.Fatalf("among %d, %s, it is at %v", others, why, where(d.monsters[0]))
			}
		}
		act(1, "at first")
		components.Position.SetValue(pushed, d.level.Center(2, 0))
		act(1, "with another pushed into its way")
		d.world.Remove(pushed.Entity())
		act(2, "with that one removed")
		born, parent := d.spawn(idle, 3, 0), d.monsters[len(d.monsters)/2]
		if others > 0 {
			d.world.Remove(parent.Entity())
		}
		act(2, "with a new one in its way")
		born.RemoveComponent(components.Occupant)
		act(3, "with that one no occupant")
		components.Position.SetValue(d.player, d.level.Center(0, 0))
		act(2, "with the player behind it")
		if near := btecs.Resource[spatial.Grid](d.World).Within(nil, vec{X: 50, Y: 50}, 100, 1); len(near) != 1 {
			t.Errorf("a query finds %v", near)
		}
	}
}

func TestSightOnCellsIsSymmetric(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	level := nav.NewGrid(24, 16, nav.Options{Moves: nav.EightWay})
	for range 70 {
		level.SetBlocked(random.IntN(24), random.IntN(16), true)
	}
	seen, walls := map[[4]int]bool{}, 0
	for cell := range 24 * 16 {
		for x, y := range level.FieldOfView(level.Center(cell%24, cell/24), 9) {
			if level.Blocked(x, y) {
				walls++
			} else {
				seen[[4]int{cell % 24, cell / 24, x, y}] = true
			}
		}
	}
	for pair := range seen {
		if !seen[[4]int{pair[2], pair[3], pair[0], pair[1]}] || !level.Sees(level.Center(pair[0], pair[1]), level.Center(pair[2], pair[3])) {
			t.Fatalf("%v is seen one way only", pair)
		}
	}
	if walls == 0 || len(seen) < 10_000 || len(seen) > 40_000 {
		t.Errorf("%d open cells and %d walls are seen", len(seen), walls)
	}
}

func TestOnCellsFramesMoveByStepsToo(t *testing.T) {
	d := newDungeon(t, nav.FourWay, always(leaves.Chase()), "mm......@")
	for _, m := range d.monsters {
		components.Mover.Get(m).Speed = 2
	}
	if d.run(60); where(d.monsters[1]).X != 3.5 {
		t.Errorf("after a second it is at %v", where(d.monsters[1]))
	}
	if d.run(600); !slices.Equal(d.places(), []vec{{X: 6.5, Y: 0.5}, {X: 7.5, Y: 0.5}, {X: 8.5, Y: 0.5}}) {
		t.Errorf("they end at %v", d.places())
	}
}

// goesOnAlike plays a game in slices. After each it checks that a rollback and a loaded twin play the next alike.
func goesOnAlike(t *testing.T, slices int, open func() (s *systems.Systems, trees []*bt.Tree, play func())) {
	t.Helper()
	game, _, play := open()
	for slice := range slices {
		var save bytes.Buffer
		var snapshot btecs.Snapshot
		twin, trees, playTwin := open()
		if err := errors.Join(game.Save(&save, btecs.SaveOptions{}), game.Snapshot(&snapshot)); err != nil {
			t.Fatal(err)
		}
		if _, err := twin.Load(&save, btecs.LoadOptions{Trees: trees}); err != nil {
			t.Fatal(err)
		}
		play()
		want := game.Hash()
		if err := game.Restore(&snapshot); err != nil {
			t.Fatal(err)
		}
		play()
		if playTwin(); game.Hash() != want || twin.Hash() != want {
			t.Fatalf("in slice %d, the rollback is alike: %t; the loaded game: %t", slice, game.Hash() == want, twin.Hash() == want)
		}
	}
}

func TestTurnsGoOnAlikeAfterALoadOrARollback(t *testing.T) {
	goesOnAlike(t, 30, func() (*systems.Systems, []*bt.Tree, func()) {
		d := newDungeon(t, nav.EightWay, func(d *dungeon) bt.Node {
			return bt.Selector(bt.Sequence(leaves.AtLink("door"), d.does("open")),
				bt.Token("bite", 2, bt.MemSequence(leaves.StepToward(), leaves.StepToward(), d.does("a"))), leaves.StepRandomly())
		}, "mmm#.....", "mmm#..@..", "mmm#.....")
		mustLink(t, d.level, vec{X: 2.5, Y: 1.5}, vec{X: 4.5, Y: 1.5}, nav.Link{Kind: "door"})
		return d.Systems, []*bt.Tree{components.Brain.Get(d.monsters[0]).Tree()}, func() {
			for range 5 {
				if turn := int(math.Mod(where(d.monsters[0]).X+float64(d.Now()/time.Second), 9)); d.Act(d.monsters[turn].Entity()) || turn%2 == 0 {
					d.Act(d.monsters[(turn+4)%9].Entity())
				}
				d.EndRound()
			}
		}
	})
}
