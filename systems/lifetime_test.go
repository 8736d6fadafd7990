package systems_test

import (
	"bytes"
	"io"
	"runtime"
	"runtime/debug"
	"sync/atomic"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	btecs "github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/ecs/leaves"
	"github.com/thicket/thicket/ecs/nav"
	"github.com/thicket/thicket/systems"
)

func TestAClosedAIDoesNothing(t *testing.T) {
	s := newStage(t, btecs.Options{})
	e := s.add(goTo(vec{X: 100}), vec{})
	components.Steering.Get(e).Acceleration = 2
	s.run(60)
	s.Close()
	before := where(e)
	addIntruder(s.world, before)
	if s.run(5); where(e) != before || components.Target.Get(e).Entity != donburi.Null {
		t.Errorf("it went from %v to %v, with the target %v", before, where(e), components.Target.Get(e))
	}
	if v := *components.Velocity.Get(e); v != (vec{}) {
		t.Errorf("its Velocity is still %v", v)
	}
	if s.Save(io.Discard, btecs.SaveOptions{}) == nil || s.Snapshot(new(btecs.Snapshot)) == nil {
		t.Error("it was saved without its running actions")
	}
}

func TestAFaultSkipsNobodysMovement(t *testing.T) {
	s := newStage(t, btecs.Options{})
	walker := s.add(goTo(vec{X: 100}), vec{})
	s.add(treeOf(btecs.Action("Broken", func(*btecs.Agent) bt.Status { panic("a bug") })), vec{})
	defer func() {
		if fault := recover(); fault == nil || where(walker).X == 0 {
			t.Errorf("the walker is at %v, after the fault %v", where(walker), fault)
		}
	}()
	s.run(1)
}

func TestNoisesWaitForPerceptionButNotForEver(t *testing.T) {
	for frames, want := range map[int]bool{100: true, 1000: false} {
		s := newStage(t, btecs.Options{})
		e := s.add(treeOf(leaves.Idle()), vec{})
		s.MakeNoise(components.Noise{Radius: 5})
		for range frames {
			s.Behaviour.Step(step)
		}
		if s.run(1); components.Memory.Get(e).Known != want {
			t.Errorf("after %d frames it was heard: %v", frames, !want)
		}
	}
}

func TestTheTerrainCanBeReplacedOrRemoved(t *testing.T) {
	s := newStage(t, btecs.Options{}, ".....")
	walled, _ := nav.ParseGrid([]string{"..#.."}, nav.Options{})
	btecs.SetResource(s.World, &nav.Terrain{Walls: walled})
	e := s.add(goTo(vec{X: 4.5, Y: 0.5}), vec{X: 0.5, Y: 0.5})
	if s.run(90); where(e).X > 2 {
		t.Errorf("it went through the new wall, to %v", where(e))
	}
	btecs.SetResource[nav.Terrain](s.World, nil)
	if s.run(90); where(e).X < 4 {
		t.Errorf("without walls it got to %v", where(e))
	}
}

// watchedWalls counts the calls that come from another goroutine than the test's.
type watchedWalls struct{ strays *atomic.Int64 }

func (w watchedWalls) note(at vec) {
	if int(at.X)%500 == 0 {
		if runtime.Gosched(); !bytes.Contains(debug.Stack(), []byte("testing.tRunner")) {
			w.strays.Add(1)
		}
	}
}

func (w watchedWalls) Sees(from, _ vec) bool { w.note(from); return true }

func (w watchedWalls) Slide(from, to vec, _ float64) vec { w.note(from); return to }

func TestTheGamesOwnFunctionsStayOnItsGoroutine(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(4))
	w := watchedWalls{new(atomic.Int64)}
	for name, options := range map[string]systems.Options{
		"walls":     {Terrain: nav.Terrain{Walls: w}},
		"positions": {World: btecs.Options{Positions: btecs.PositionIn(components.Position, func(p *vec) vec { w.note(*p); return *p }, func(p *vec, to vec) { *p = to })}},
		"resolver":  {World: btecs.Options{Resolver: func(string) (donburi.Entity, bool) { w.note(vec{}); return donburi.Null, false }}},
	} {
		s := &stage{world: donburi.NewWorld()}
		s.Systems = systems.New(s.world, options)
		tree := treeOf(bt.Selector(leaves.Near(btecs.Ref{Name: "nobody"}, 1), leaves.Wander()))
		for i := range 9000 {
			s.add(tree, vec{X: float64(i)})
			addIntruder(s.world, vec{X: float64(i)})
		}
		if s.run(5); w.strays.Swap(0) > 0 {
			t.Errorf("%s: called from a worker", name)
		}
	}
}
