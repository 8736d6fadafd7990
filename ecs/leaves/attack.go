package leaves

import (
	"time"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/internal/clock"
)

// Attack stands and keeps running. While the agent has a target, or the entity that it is given, it sends a [Hit] at once and then once an interval.
// The time of the next is kept in the agent's Weapon, so leaving and entering again gives no extra hit.
// In a world with no handler for [Hits] it does nothing, and runs without Target and Weapon. It lists them as
// needs all the same, since a handler may be added at any time.
func Attack() bt.Leaf[AttackParams] { return attack }

// AttackParams are the params of [Attack].
type AttackParams struct {
	Interval bt.Param[time.Duration] `default:"1s" min:"0s" doc:"The time from one hit to the next."`
	Damage   bt.Param[float64]       `default:"1" doc:"A number that is passed on to the game."`
	Entity   bt.Param[ecs.Ref]       `doc:"Whom to hit. Omitted, the target."`
}

// Hit is one blow of an [Attack]. What it does is up to the game.
type Hit struct {
	// Target may have been removed by an earlier hit of the same frame.
	Target donburi.Entity
	Damage float64
}

// Hits is the command through which the game gets each [Hit].
var Hits = ecs.NewCommand[Hit]()

var attack = ecs.Define(ecs.Leaf[AttackParams, ecs.None]{
	Name: "Attack", Doc: "Stands and hits the target once an interval. Keeps running.", Endless: true, Parallel: true,
	Needs: needs{components.Target, components.Weapon},
	Batch: func(b *ecs.Batch, p *AttackParams, _ []ecs.None) {
		if !Hits.Handled(b.World()) {
			b.SetAll(bt.Running)
			return
		}
		weapons, targets := ecs.Need(b, components.Weapon), ecs.Need(b, components.Target)
		now, rate := clockOf(b)
		intervals, damages, victims := p.Interval.Of(b), p.Damage.Of(b), p.Entity.Of(b)
		b.SetAll(bt.Running)
		for _, row := range edited(b) {
			weapons.At(row).Ready = min(weapons.At(row).Ready, rate.After(now, intervals.At(row)))
		}
		for _, row := range b.Rows() {
			weapon := weapons.At(row)
			if !clock.Passed(weapon.Ready, now) {
				continue
			}
			victim, interval := targets.At(row).Entity, intervals.At(row)
			if p.Entity.Given() {
				victim, _ = b.Resolve(victims.At(row))
			}
			if !b.Alive(victim) {
				continue
			}
			// A hit that fell due since the last tick counts from then, so the rate does not depend on the step.
			a, due := b.Agent(row), weapon.Ready
			if due == 0 || clock.Passed(due, now-b.Elapsed(row)) || due > now-clock.Tolerance || interval < leastInterval {
				due = now
			}
			for hits := 0; hits == 0 || hits < mostHits && interval >= leastInterval && !a.Entering() && clock.Passed(weapon.Ready, now); hits++ {
				weapon.Ready = rate.After(due, interval)
				due = weapon.Ready
				Hits.Send(a, Hit{Target: victim, Damage: damages.At(row)})
			}
		}
	},
})

const (
	// leastInterval is the shortest that counts as a rate. Less means once a tick.
	leastInterval = time.Millisecond
	mostHits      = 1000 // in a tick
)
