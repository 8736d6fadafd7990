// Package doors is the doors of the demo's games. A shut one is a wall, with a link through it for those who have hands.
package doors

import (
	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/ecs/leaves"
	"github.com/thicket/thicket/ecs/nav"
)

// Hands is the key that a door needs.
const Hands = 1

// Set opens or shuts the door in the middle of a cell, which must have open cells on two opposite sides.
func Set(level *nav.Grid, at components.Vec2, open bool) {
	x, y, _ := level.Cell(at)
	from, to := level.Center(x-1, y), level.Center(x+1, y)
	if level.Blocked(x-1, y) {
		from, to = level.Center(x, y-1), level.Center(x, y+1)
	}
	if level.SetBlocked(x, y, !open); open {
		level.Unlink(from, to)
		return
	}
	err := level.Link(from, to, nav.Link{Kind: "door", Cost: 4, Needs: Hands})
	if err != nil {
		panic(err)
	}
}

// Open is the leaf that follows AtLink.
var Open = ecs.Define(ecs.Leaf[ecs.None, ecs.None]{
	Name: "OpenDoor", Doc: "Opens the door that the agent has come to, and succeeds. Fails if it is at none.",
	Tick: func(a *ecs.Agent, _, _ *ecs.None) bt.Status {
		link, ok := leaves.LinkAt(a)
		if ok {
			Set(ecs.Resource[nav.Terrain](a.World()).Paths.(*nav.Grid), link.From.Add(link.To).DivScalar(2), true)
		}
		return bt.SuccessIf(ok)
	},
})
