package leaves

import (
	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/internal/base/geom"
	"github.com/thicket/thicket/internal/world"
)

// Follow keeps a place beside a leader, and keeps running. The offset turns with the leader's Facing: X is ahead of it, and Y to
// its right on a screen. Where walls leave no room for that, the agent falls in behind, so a squad files through a door.
// It fails while the leader is absent, or there is no way to it. To keep up, a follower must be faster than its leader.
func Follow() bt.Leaf[FollowParams] { return follow }

// FollowParams are the params of [Follow].
type FollowParams struct {
	Leader bt.Param[ecs.Ref]         `doc:"The entity to follow. The default is the target."`
	Offset bt.Param[components.Vec2] `doc:"The place to keep: x is ahead of the leader, and y to its right. The default is two cells behind."`
	Pace   bt.Param[float64]         `min:"0" doc:"The share of its speed that the agent uses. 0 means all."`
}

var follow = ecs.Define(ecs.Leaf[FollowParams, ecs.None]{
	Name: "Follow", Doc: "Keeps a place beside a leader. Keeps running.", Free: true, // Not parallel, since another agent's Attack may turn the leader.
	Needs: needs{components.Intent, components.Position},
	Batch: func(b *ecs.Batch, p *FollowParams, _ []ecs.None) {
		l, leaders, offsets, targets := locomotionOf(b, &p.Pace), p.Leader.Of(b), p.Offset.Of(b), optional(b, components.Target)
		for _, row := range b.Rows() {
			leader, offset := donburi.Null, offsets.At(row)
			if p.Leader.Given() {
				leader, _ = b.Resolve(leaders.At(row))
			} else if target := targets.At(row); target != nil {
				leader = target.Entity
			}
			if !p.Offset.Given() {
				offset.X = -2 * l.Unit
			}
			b.Set(row, l.keepStation(row, leader, offset))
		}
	},
})

func (l *locomotion) keepStation(row bt.Row, leader donburi.Entity, offset components.Vec2) bt.Status {
	at, found := l.world.PlaceOf(leader)
	if !found {
		explain(l.batch, row, "its leader is absent, or has no position")
		return bt.Failure
	}
	ahead := components.Vec2{X: 1}
	if facing := world.Find(l.world, leader, components.Facing); facing != nil && *facing != (components.Vec2{}) {
		ahead, _ = geom.Direction(*facing)
	}
	w := l.walker(row)
	// The place swings round behind the leader, a step at a time. If even that is in a wall, the agent keeps the same distance by any way.
	goal, stop, distance := at, geom.Length(offset), geom.Length(offset)
	for _, share := range [...]float64{0, 0.5, 1} {
		turned := geom.Add(geom.Scale(offset, 1-share), components.Vec2{X: float64(-distance * share)})
		if place := geom.Add(at, geom.Rotate(turned, ahead)); l.Sees(at, place) && l.Slide(place, place, w.radius) == place {
			goal, stop = place, 0
			break
		}
	}
	if l.progress(w, goal, stop, l.standstill()) == bt.Failure {
		l.explainFailure(row, goal, stop)
		return bt.Failure
	}
	l.head(row, goal, stop)
	return bt.Running
}
