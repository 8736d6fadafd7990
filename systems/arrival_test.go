package systems_test

import (
	"math"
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
)

func TestAStopIsNotMetThroughAWall(t *testing.T) {
	s := newStage(t, btecs.Options{}, twoRooms...)
	goal := s.level.Center(6, 3)
	e := s.add(treeOf(leaves.MoveTo(goal, leaves.Approach{Stop: bt.Lit(2.5)})), s.level.Center(4, 3))
	if s.run(300); !s.level.Sees(where(e), goal) || math.Abs(where(e).Distance(goal)-2.3) > 0.4 || components.Intent.Get(e).Move {
		t.Errorf("it is at %v", where(e))
	}
}

// Neither has the type of a grid, and the second shows nothing of one.
type (
	embeddedGrid struct{ *nav.Grid }
	hiddenGrid   struct{ nav.Paths }
)

func TestAGamesOwnPathsLeadUpToABuilding(t *testing.T) {
	rows := slices.Concat(slices.Repeat([]string{"..........."}, 3), slices.Repeat([]string{"....#####.."}, 5), slices.Repeat([]string{"..........."}, 3))
	for _, wrap := range []func(*nav.Grid) nav.Paths{
		func(g *nav.Grid) nav.Paths { return embeddedGrid{g} }, func(g *nav.Grid) nav.Paths { return hiddenGrid{g} },
	} {
		s := newStage(t, btecs.Options{}, rows...)
		btecs.Resource[nav.Terrain](s.World).Paths = wrap(s.level)
		goal := s.level.Center(6, 5)
		e := s.add(treeOf(bt.Sequence(leaves.MoveTo(goal, leaves.Approach{Stop: bt.Lit(3.5)}), leaves.Idle())), s.level.Center(0, 5))
		if s.run(300); s.Action(e.Entity()) != "Idle" || where(e).Distance(goal) > 3.6 {
			t.Errorf("%T: it is in %q at %v", wrap(s.level), s.Action(e.Entity()), where(e))
		}
	}
}

func TestChaseEndsAgainstAFirmBody(t *testing.T) {
	s := newStage(t, btecs.Options{})
	well := s.world.Entry(s.world.Create(components.Position, components.Mover, components.Avoidance, components.Sensed))
	components.Mover.Get(well).Radius = 1
	e := s.add(treeOf(bt.Selector(leaves.Chase(), leaves.Idle())), vec{X: 6, Y: 1})
	e.AddComponent(components.Avoidance)
	s.run(600)
	for range 60 {
		if s.run(1); s.Action(e.Entity()) != "Idle" || where(e).Magnitude() > 2 {
			t.Fatalf("it is in %q at %v", s.Action(e.Entity()), where(e))
		}
	}
}

func TestDefaultDistancesAreInTheUnitButGivenOnesAreNot(t *testing.T) {
	for _, c := range []struct {
		flee bt.Node
		want float64
	}{{leaves.Flee(), 160}, {leaves.Flee().With(leaves.FleeParams{Distance: bt.Lit(10.0)}), 10}} {
		s := newStage(t, btecs.Options{Unit: 16})
		s.world.Create(components.Position, components.Sensed)
		e := s.add(treeOf(c.flee), vec{X: 1})
		components.Mover.Get(e).Speed = 60
		if s.run(300); math.Abs(where(e).X-c.want) > 2 {
			t.Errorf("it fled to %v, want %v", where(e), c.want)
		}
	}
}

func TestExplainSaysWhyAWalkFails(t *testing.T) {
	rows := []string{"....#....#.", ".........#.", "....#....#."}
	for _, c := range []struct {
		goal   vec
		radius float64
		want   string
	}{{vec{X: 7, Y: 1.5}, 0.9, "too wide"}, {vec{X: 10.5, Y: 1.5}, 0.3, "no way leads"}, {vec{X: 500}, 0.3, "off the map"}} {
		s := newStage(t, btecs.Options{}, rows...)
		e := s.add(goTo(c.goal), vec{X: 1.5, Y: 1.5})
		components.Mover.Get(e).Radius = c.radius
		s.Record(e.Entity())
		if s.run(2); !strings.Contains(s.Explain(e.Entity()), c.want) {
			t.Errorf("want %q in:\n%s", c.want, s.Explain(e.Entity()))
		}
	}
}

func TestASquadFilesThroughADoorAndFormsUpAgain(t *testing.T) {
	s := newStage(t, btecs.Options{}, slices.Concat(slices.Repeat([]string{"..........#............"}, 4), []string{"......................."},
		slices.Repeat([]string{"..........#............"}, 4))...)
	leader := s.add(goTo(vec{X: 20, Y: 4.5}), vec{X: 5, Y: 4.5})
	leader.AddComponent(components.Avoidance)
	squad := map[vec]*donburi.Entry{}
	for _, offset := range []vec{{X: -1, Y: 1.5}, {X: -1, Y: -1.5}, {X: -2, Y: 3}, {X: -2, Y: -3}} {
		e := s.add(treeOf(leaves.Follow().With(leaves.FollowParams{Leader: bt.Lit(btecs.Ref{Entity: leader.Entity()}), Offset: bt.Lit(offset)})), where(leader).Add(offset))
		e.AddComponent(components.Avoidance)
		components.Mover.Get(e).Speed, squad[offset] = 6, e
	}
	s.run(360)
	for offset, e := range squad {
		if where(e).Distance(vec{X: 20, Y: 4.5}.Add(offset)) > 0.3 {
			t.Errorf("the one for %v is at %v, and the leader at %v", offset, where(e), where(leader))
		}
	}
}

func TestThoseWhoWalkDoNotShoveOneWhoStands(t *testing.T) {
	s := &throng{stage: newStage(t, btecs.Options{})}
	sentry := s.send(vec{}, vec{}, 0.3)
	for i := range 9 {
		from := vec{X: float64(-4 - i/3), Y: float64(i%3 - 1)}
		s.send(from, from.Add(vec{X: 15}), 0.3)
	}
	if s.finish(t, 20*time.Second, step); where(sentry) != (vec{}) {
		t.Errorf("it is at %v", where(sentry))
	}
}
