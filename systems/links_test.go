package systems_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	btecs "github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/ecs/leaves"
	"github.com/thicket/thicket/ecs/nav"
	"github.com/thicket/thicket/systems"
)

func mustLink(t *testing.T, level *nav.Grid, from, to vec, link nav.Link) {
	t.Helper()
	if err := level.Link(from, to, link); err != nil {
		t.Fatal(err)
	}
}

var (
	apart              = slices.Repeat([]string{"..........###.........."}, 11)
	westSill, eastSill = vec{X: 9.5, Y: 5.5}, vec{X: 13.5, Y: 5.5}
	farWest, farEast   = vec{X: 1.5, Y: 1.5}, vec{X: 21.5, Y: 1.5}
)

func linked(t *testing.T, link nav.Link) *stage {
	t.Helper()
	s := newStage(t, btecs.Options{}, apart...)
	mustLink(t, s.level, westSill, eastSill, link)
	return s
}

// trip returns how many frames an agent takes to a goal, or 0 if it does not get there, and the longest move that it makes.
func (s *stage) trip(e *donburi.Entry, goal vec) (frames int, longest float64) {
	for frames = 1; frames < 3000; frames++ {
		from := where(e)
		s.Step(step)
		if longest = max(longest, where(e).Distance(from)); where(e).Distance(goal) < 0.11 {
			return frames, longest
		}
	}
	return 0, longest
}

func TestALinkIsCrossedAtTheAgentsSpeedOrAtOnce(t *testing.T) {
	for _, instant := range []bool{false, true} {
		s := linked(t, nav.Link{Instant: instant})
		frames, longest := s.trip(s.add(goTo(farEast), farWest), farEast)
		way := 2 * farWest.Distance(westSill)
		if !instant {
			way += 4
		}
		if math.Abs(float64(frames)-way*15) > 8 || longest > 0.07 != instant {
			t.Errorf("instant %t: %d frames for %.1f cells, and a move of %.2f", instant, frames, way, longest)
		}
	}
}

func TestLinksAreForSomeOnly(t *testing.T) {
	s := linked(t, nav.Link{Needs: 5, OneWay: true})
	walk := func(keys uint32, from, to vec) bool {
		e := s.add(goTo(to), from)
		donburi.Add(e, components.Keys, &keys)
		frames, _ := s.trip(e, to)
		if result, _ := s.Result(e.Entity()); frames == 0 && (result != bt.Failure || where(e) != from) {
			t.Errorf("with no way it is at %v, with the result %v", where(e), result)
		}
		return frames > 0
	}
	if walk(4, farWest, farEast) || !walk(7, farWest, farEast) || walk(7, farEast, farWest) {
		t.Error("the wrong ones got across")
	}
}

func TestALinkIsTakenOnlyWhereItIsCheaper(t *testing.T) {
	for cost, taken := range map[float64]bool{1: true, 0: false, 40: false} {
		s := newStage(t, btecs.Options{}, slices.Repeat([]string{strings.Repeat(".", 23)}, 11)...)
		mustLink(t, s.level, vec{X: 2.5, Y: 3.5}, vec{X: 20.5, Y: 3.5}, nav.Link{Cost: cost, Instant: true})
		if frames, longest := s.trip(s.add(goTo(farEast), farWest), farEast); frames == 0 || longest > 1 != taken {
			t.Errorf("at a cost of %v: %d frames, and a move of %.1f", cost, frames, longest)
		}
	}
}

func TestATreeTakesOverAtALink(t *testing.T) {
	for _, lasts := range []int{1, 30} {
		for _, interval := range []uint16{1, 7} {
			s, ticks := linked(t, nav.Link{Kind: "door"}), 0
			open := btecs.Action("Open", func(a *btecs.Agent) bt.Status {
				at, _ := a.World().Position(a.Entity())
				if link, _ := leaves.LinkAt(a); link.From != eastSill || at.Distance(eastSill) > 0.11 {
					t.Errorf("it opens %v from %v", link, at)
				}
				if ticks++; ticks < lasts {
					return bt.Running
				}
				return bt.Success
			})
			e := s.add(treeOf(bt.Selector(bt.Sequence(leaves.AtLink("ladder"), leaves.Idle()), bt.Sequence(leaves.AtLink("door"), open), leaves.MoveTo(farWest, leaves.Approach{}))), farEast)
			components.Brain.Get(e).Interval = interval
			if frames, _ := s.trip(e, farWest); frames == 0 || ticks != lasts {
				t.Errorf("%d ticks of %d, and it is at %v", ticks, lasts, where(e))
			}
		}
	}
}

func TestATreeCanTakeAnAgentAcrossItself(t *testing.T) {
	s, climbs := linked(t, nav.Link{Kind: "ladder"}), 0
	climb := btecs.Do("Climb", components.Position, func(a *btecs.Agent, at *vec) bt.Status {
		link, _ := leaves.LinkAt(a)
		if at.X += 0.5; at.X < link.To.X {
			return bt.Running
		}
		climbs++
		return bt.Success
	})
	if frames, _ := s.trip(s.add(treeOf(bt.Selector(bt.Sequence(leaves.AtLink(""), climb), leaves.MoveTo(farEast, leaves.Approach{}))), farWest), farEast); frames == 0 || climbs != 1 {
		t.Errorf("%d frames and %d climbs", frames, climbs)
	}
}

func TestNobodyIsLeftInsideAWall(t *testing.T) {
	for name, meddle := range map[string]func(s *stage, e *donburi.Entry){
		"halted":   func(_ *stage, e *donburi.Entry) { components.Brain.SetValue(e, components.BrainData{}) },
		"unlinked": func(s *stage, _ *donburi.Entry) { s.level.Unlink(eastSill, westSill) },
		"walled":   func(s *stage, _ *donburi.Entry) { s.level.SetBlocked(13, 5, true) },
		"moved":    func(_ *stage, e *donburi.Entry) { components.Position.SetValue(e, farEast) },
	} {
		s := linked(t, nav.Link{})
		e := s.add(goTo(farEast), westSill)
		if s.run(30); s.level.Sees(where(e), where(e)) {
			t.Fatalf("it is not on its way, but at %v", where(e))
		}
		meddle(s, e)
		if s.run(60); !s.level.Sees(where(e), where(e)) || where(e).X < 13 {
			t.Errorf("%s, it ends at %v", name, where(e))
		}
	}
}

func TestAgentsFollowLinksThatComeAndGo(t *testing.T) {
	s := linked(t, nav.Link{})
	e := s.add(treeOf(leaves.MoveTo(farEast, leaves.Approach{})), farWest)
	s.run(30)
	s.level.Unlink(westSill, eastSill)
	s.run(2)
	if result, _ := s.Result(e.Entity()); result != bt.Failure {
		t.Errorf("with no link, the result is %v", result)
	}
	mustLink(t, s.level, vec{X: 9.5, Y: 0.5}, vec{X: 13.5, Y: 0.5}, nav.Link{})
	if frames, _ := s.trip(e, farEast); frames == 0 || frames > 330 {
		t.Errorf("by the new link it takes %d frames", frames)
	}
}

func (s *stage) crowdsAtALink(count int) (agents []*donburi.Entry, goals []vec) {
	for i := range count {
		from, to := vec{X: 0.5 + float64(i/2%5), Y: 0.5 + float64(i/10)*2}, vec{X: 18.5 + float64(i/2%5), Y: 1.5 + float64(i/10)*2}
		if i%2 == 1 {
			from, to = vec{X: to.X, Y: from.Y}, vec{X: from.X, Y: to.Y}
		}
		e := s.add(bt.MustCompile(fmt.Sprint(i), leaves.MoveTo(to, leaves.Approach{})), from)
		e.AddComponent(components.Avoidance)
		agents, goals = append(agents, e), append(goals, to)
	}
	return agents, goals
}

func TestCrowdsGetAcrossALinkFromBothSides(t *testing.T) {
	for _, instant := range []bool{false, true} {
		s := linked(t, nav.Link{Instant: instant})
		agents, goals := s.crowdsAtALink(50)
		s.run(60 * 40)
		for i, e := range agents {
			if where(e).Distance(goals[i]) > 2 {
				t.Errorf("instant %t: agent %d is at %v", instant, i, where(e))
			}
		}
	}
}

func TestLinksGoOnAlikeAfterALoadOrARollback(t *testing.T) {
	goesOnAlike(t, 25, func() (*systems.Systems, []*bt.Tree, func()) {
		s := linked(t, nav.Link{Kind: "door"})
		var trees []*bt.Tree
		agents, _ := s.crowdsAtALink(8)
		for _, e := range agents {
			trees = append(trees, components.Brain.Get(e).Tree())
		}
		return s.Systems, trees, func() {
			if from, to := (vec{X: 9.5, Y: 0.5}), (vec{X: 13.5, Y: 0.5}); s.Frame()%3 == 0 && !s.level.Unlink(from, to) {
				mustLink(t, s.level, from, to, nav.Link{Instant: true})
			}
			s.run(13)
		}
	})
}

func TestDoorsInTurns(t *testing.T) {
	d := newDungeon(t, nav.FourWay, func(d *dungeon) bt.Node {
		return bt.Selector(bt.Sequence(leaves.AtLink("door"), d.does("open")), hunter(d))
	}, "m.#..@")
	mustLink(t, d.level, d.level.Center(1, 0), d.level.Center(3, 0), nav.Link{Kind: "door", Needs: 1})
	components.Keys.SetValue(d.monsters[0], 1)
	if got := d.turns(5); got != "1,0 open 3,0 4,0 bite" {
		t.Errorf("got %q", got)
	}
}

// Rooms with no doors but links: all that a search of the rooms can reach is reached.
func TestAMazeOfLinks(t *testing.T) {
	const rooms, side = 8, 6
	random := rand.New(rand.NewPCG(3, 4))
	rows := make([]string, rooms*side)
	for y := range rows {
		if rows[y] = strings.Repeat("#.....", rooms); y%side == 0 {
			rows[y] = strings.Repeat("#", rooms*side)
		}
	}
	s := newStage(t, btecs.Options{}, rows...)
	spot := func(room int) vec {
		return s.level.Center(room%rooms*side+1+random.IntN(5), room/rooms*side+1+random.IntN(5))
	}
	var joins [rooms * rooms][rooms * rooms]bool
	for range 110 {
		a, b, link := random.IntN(len(joins)), random.IntN(len(joins)), nav.Link{OneWay: random.IntN(2) == 0, Instant: true, Cost: 1 + 9*random.Float64()}
		if a != b {
			mustLink(t, s.level, spot(a), spot(b), link)
			joins[a][b], joins[b][a] = true, joins[b][a] || !link.OneWay
		}
	}
	for via := range joins {
		for a := range joins {
			for b := range joins {
				joins[a][b] = a == b || joins[a][b] || joins[a][via] && joins[via][b]
			}
		}
	}
	var checks []func()
	for range 100 {
		a, b := random.IntN(len(joins)), random.IntN(len(joins))
		goal := spot(b)
		e := s.add(goTo(goal), spot(a))
		checks = append(checks, func() {
			if where(e).Distance(goal) < 0.11 != joins[a][b] {
				t.Errorf("from room %d to %d, which is possible: %t, it ends at %v", a, b, joins[a][b], where(e))
			}
		})
	}
	s.run(900)
	for _, check := range checks {
		check()
	}
}

func TestBadLinksAreRefused(t *testing.T) {
	level := levelOf(t, apart)
	for want, link := range map[string]nav.PlacedLink{
		"cell (11, 1) is a wall": {From: farWest, To: vec{X: 11, Y: 1}},
		"off the map":            {From: vec{X: -1}, To: farEast},
		"an end is off":          {From: vec{X: math.NaN()}, To: farEast},
		"in one cell":            {From: farEast, To: farEast},
		"its Cost is -1":         {From: farWest, To: farEast, Link: nav.Link{Cost: -1}},
	} {
		if err := level.Link(link.From, link.To, link.Link); err == nil || !strings.Contains(err.Error(), want) || len(level.Links()) > 0 {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestAForkHasLinksOfItsOwn(t *testing.T) {
	level := levelOf(t, apart)
	mustLink(t, level, westSill, eastSill, nav.Link{Kind: "door"})
	fork, other := level.Fork(), level.Fork()
	fork.Unlink(westSill, eastSill)
	mustLink(t, fork, farWest, farEast, nav.Link{Kind: "portal"})
	data, err := fork.MarshalBinary()
	if kept := other.Links(); err != nil || !slices.Equal(kept, level.Links()) || len(kept) != 1 || kept[0].Kind != "door" {
		t.Fatal(err, kept)
	}
	if err := other.UnmarshalBinary(data); err != nil || !slices.Equal(other.Links(), fork.Links()) {
		t.Error(err, other.Links())
	}
}
