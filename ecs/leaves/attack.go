package leaves

import (
	"time"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/internal/clock"
	"github.com/thicket/thicket/internal/geom"
	"github.com/thicket/thicket/internal/kernels"
)

// Attack faces its victim, which is the target or the entity that it is given, and keeps running. It sends a [Hit] at once and then
// once an interval. It fails while a wall is between the two. The time of the next hit is kept in the agent's Weapon,
// so leaving and entering again gives no extra hit. In a world with no handler for [Hits] it only faces.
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
	Name: "Attack", Doc: "Faces the target and hits it once an interval. Keeps running, unless a wall is between them.", Endless: true, Parallel: true,
	Needs: needs{components.Target, components.Weapon},
	Batch: func(b *ecs.Batch, p *AttackParams, _ []ecs.None) {
		g, handled := groundOf(b.World()), Hits.Handled(b.World())
		if g.world.UnhandledHits.Load() == handled {
			g.world.UnhandledHits.Store(!handled)
		}
		var list rowList
		var victims [bt.ChunkSize]donburi.Entity
		if !handled {
			aim(b, p, &g, &victims, list[:0])
			return
		}
		weapons, _ := ecs.Need(b, components.Weapon), ecs.Need(b, components.Target)
		now, rate := clockOf(b)
		intervals, damages := p.Interval.Of(b), p.Damage.Of(b)
		for _, row := range edited(b) {
			weapons.At(row).Ready = min(weapons.At(row).Ready, rate.After(now, intervals.At(row)))
		}
		for _, row := range aim(b, p, &g, &victims, list[:0]) {
			weapon, interval := weapons.At(row), intervals.At(row)
			if !clock.Passed(weapon.Ready, now) {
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
				Hits.Send(a, Hit{Target: victims[row], Damage: damages.At(row)})
			}
		}
	},
})

// aim turns agents to their victims and gives them their results. It lists those who can hit.
func aim(b *ecs.Batch, p *AttackParams, g *ground, victims *[bt.ChunkSize]donburi.Entity, able []bt.Row) []bt.Row {
	targets, named := ecs.Optional(b, components.Target), p.Entity.Of(b)
	t := turner{positionsOrNil(b), ecs.Optional(b, components.Facing), ecs.Optional(b, components.Intent), ecs.Optional(b, components.Steering)}
	b.SetAll(bt.Running)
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
		if placed {
			t.turn(row, victim.Position)
		}
		victims[row], able = victim.Entity, append(able, row)
	}
	return able
}

// turner turns agents at once, so that their sensors follow also in a game that moves them itself.
// One with a TurnRate is left to the movement system.
type turner struct {
	positions kernels.Column[components.Vec2]
	facings   ecs.Column[components.Vec2]
	intents   ecs.Column[components.IntentData]
	steerings ecs.Column[components.SteeringData]
}

func (t *turner) turn(row bt.Row, to components.Vec2) {
	facing, from := t.facings.At(row), t.positions.At(uint8(row))
	if facing == nil || from == nil {
		return
	}
	intent, steering := t.intents.At(row), t.steerings.At(row)
	switch {
	case intent != nil && (intent.Move || intent.Face): // a leaf beside it comes first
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
