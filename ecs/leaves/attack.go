package leaves

import (
	"math"
	"time"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/internal/base/clock"
	"github.com/thicket/thicket/internal/base/geom"
	"github.com/thicket/thicket/internal/base/simd"
	"github.com/thicket/thicket/internal/world"
)

// Attack faces its victim, which is the target or the entity that it is given, and keeps running. It sends a [Hit] at once and then
// once an interval. It fails while a wall is between the two. The time of the next hit is kept in the agent's Weapon,
// so leaving and entering again gives no extra hit. In a world with no handler for [Hits] it only faces.
func Attack() bt.Leaf[AttackParams] { return attack }

// AttackParams are the params of [Attack].
type AttackParams struct {
	Interval bt.Param[time.Duration] `default:"1s" min:"0s" doc:"The time from one hit to the next. Omitted in a game of turns, it hits in each."`
	Damage   bt.Param[float64]       `default:"1" doc:"A number that is passed on to the game."`
	Entity   bt.Param[ecs.Ref]       `doc:"Whom to hit. Omitted, the target."`
}

// Hit is one blow of an [Attack]. What it does is up to the game.
type Hit struct {
	// Target may have been removed by an earlier hit of the same frame.
	Target donburi.Entity
	// Damage is 0 where an expression gives NaN, which would spoil the victim's health for good.
	Damage float64
}

func hitOf(victim donburi.Entity, damage float64) Hit {
	if math.IsNaN(damage) {
		damage = 0
	}
	return Hit{Target: victim, Damage: damage}
}

// Hits is the command through which the game gets each [Hit].
var Hits = ecs.NewCommand[Hit]()

var attack = ecs.Define(ecs.Leaf[AttackParams, ecs.None]{
	Name: "Attack", Doc: "Faces the target and hits it once an interval. Keeps running, unless a wall is between them.", Free: true, Endless: true, Parallel: true,
	Needs: needs{components.Target, components.Weapon},
	Batch: func(b *ecs.Batch, p *AttackParams, _ []ecs.None) {
		w, handled := stateOf(b.World()), Hits.Handled(b.World())
		if w.UnhandledHits.Load() == handled {
			w.UnhandledHits.Store(!handled)
		}
		if !handled {
			b.SetAll(bt.Running)
			aim(b, p, nil)
			return
		}
		weapons, _ := need(b, components.Weapon), need(b, components.Target)
		now, rate := clockOf(b)
		intervals, damages := p.Interval.Of(b), p.Damage.Of(b)
		b.SetAll(bt.Running)
		for _, row := range edited(b) {
			weapons.At(row).Ready = min(weapons.At(row).Ready, rate.After(now, intervals.At(row)))
		}
		aim(b, p, func(row bt.Row, victim donburi.Entity) {
			weapon, interval := weapons.At(row), intervals.At(row)
			if w.Turn.Agent != donburi.Null { // one hit uses the turn
				if !w.Turn.Used && (!p.Interval.Given() || clock.Passed(weapon.Ready, now)) {
					w.Turn.Used, weapon.Ready = true, rate.After(now, interval)
					Hits.Send(b.Agent(row), hitOf(victim, damages.At(row)))
				}
				return
			}
			if !clock.Passed(weapon.Ready, now) {
				return
			}
			// A hit that fell due since the last tick counts from then, so the rate does not depend on the step.
			a, due := b.Agent(row), weapon.Ready
			if due == 0 || clock.Passed(due, now-b.Elapsed(row)) || due > now-clock.Tolerance || interval < leastInterval {
				due = now
			}
			for hits := 0; hits == 0 || hits < mostHits && interval >= leastInterval && !a.Entering() && clock.Passed(weapon.Ready, now); hits++ {
				weapon.Ready = rate.After(due, interval)
				due = weapon.Ready
				Hits.Send(a, hitOf(victim, damages.At(row)))
			}
		})
	},
})

// aim fails the agents that a wall is in the way of, turns the others to their victims, and calls strike, if it is not nil, for each of those.
func aim(b *ecs.Batch, p *AttackParams, strike func(row bt.Row, victim donburi.Entity)) {
	g, facings := groundOf(b.World()), optional(b, components.Facing)
	if strike == nil && g.Walls == nil && wide(facings).Is(&world.Lacking) {
		return
	}
	t := turner{engine(b).Positions(false), optional(b, components.Intent), optional(b, components.Steering)}
	targets, named := optional(b, components.Target), p.Entity.Of(b)
	for _, row := range b.Rows() {
		var victim components.TargetData
		placed := true
		if p.Entity.Given() {
			victim.Entity, _ = b.Resolve(named.At(row))
			victim.Position, placed = g.world.PositionOf(victim.Entity)
		} else if target := targets.At(row); target != nil {
			victim = *target
		}
		if !b.Alive(victim.Entity) {
			continue
		}
		if g.Walls != nil && g.walledOff(b.Entity(row), victim.Entity) {
			b.Set(row, bt.Failure)
			continue
		}
		if facing := facings.At(row); facing != nil && placed {
			t.turn(row, facing, victim.Position)
		}
		if strike != nil {
			strike(row, victim.Entity)
		}
	}
}

// turner turns agents at once, so that their sensors follow also in a game that moves them itself.
// One with a TurnRate is left to the movement system.
type turner struct {
	positions simd.Column[components.Vec2]
	intents   column[components.IntentData]
	steerings column[components.SteeringData]
}

func (t *turner) turn(row bt.Row, facing *components.Vec2, to components.Vec2) {
	switch from, intent, steering := t.positions.At(row), t.intents.At(row), t.steerings.At(row); {
	case from == nil, intent != nil && (intent.Move || intent.Face): // a leaf beside it comes first
	case intent != nil && steering != nil && steering.TurnRate > 0:
		intent.Destination, intent.Face = to, true
	default:
		if direction, distance := geom.Direction(geom.Sub(to, *from)); distance > 0 {
			*facing = direction
		}
	}
}

// walledOff goes by where two entities are, and not by where one was last sensed.
func (g *ground) walledOff(a, b donburi.Entity) bool {
	from, placed := g.world.PositionOf(a)
	to, alsoPlaced := g.world.PositionOf(b)
	return placed && alsoPlaced && !g.Walls.Sees(from, to)
}

const (
	// leastInterval is the shortest that counts as a rate. Less means once a tick.
	leastInterval = time.Millisecond
	mostHits      = 1000 // in a tick
)
