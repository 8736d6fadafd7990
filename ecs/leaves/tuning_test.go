package leaves_test

import (
	"testing"
	"time"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/ecs/leaves"
)

func TestAShortenedIntervalOrPauseEndsTheWaitUnderWay(t *testing.T) {
	guard := func(d time.Duration) *bt.Tree {
		return bt.MustCompile("guard", bt.Parallel(bt.Thresholds{},
			leaves.Attack().With(leaves.AttackParams{Interval: bt.Lit(d)}),
			leaves.Patrol().With(leaves.PatrolParams{Points: bt.Lit([]components.Vec2{{}, {X: 9}}), Pause: bt.Lit(d)})))
	}
	world, hits := donburi.NewWorld(), 0
	w := ecs.NewWorld(world, ecs.Options{})
	leaves.Hits.Handle(w, func(donburi.Entity, leaves.Hit) { hits++ })
	agent := world.Entry(world.Create(components.Agent()...))
	components.Brain.SetValue(agent, components.NewBrain(guard(time.Hour)))
	components.Target.Get(agent).Entity = world.Create(components.Position)
	w.Tick(time.Second)
	if err := w.Reload(guard(time.Second)); err != nil {
		t.Fatal(err)
	}
	w.Tick(time.Second)
	if w.Tick(time.Second); hits != 2 || !components.Intent.Get(agent).Move {
		t.Errorf("%d hits, and the intent is %+v", hits, components.Intent.Get(agent))
	}
}
