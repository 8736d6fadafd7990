package stealth

import (
	"time"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	btecs "github.com/thicket/thicket/ecs"
)

// Leaves returns the leaves that the game adds to the stock ones.
func Leaves() []bt.Definition { return []bt.Definition{wounded, rest, lookAround, shout} }

var wounded = btecs.Define(btecs.Leaf[btecs.None, btecs.None]{
	Name: "Wounded", Doc: "Succeeds if the agent has lost any health.", Condition: true, Parallel: true,
	Needs: []donburi.IComponentType{Body},
	Tick: func(a *btecs.Agent, _, _ *btecs.None) bt.Status {
		body := Body.Get(a.Entry())
		return bt.SuccessIf(body.Health < body.MaxHealth)
	},
})

type restParams struct {
	Rate bt.Param[float64] `default:"0.1" min:"0" doc:"The health regained in a second."`
}

var rest = btecs.Define(btecs.Leaf[restParams, btecs.None]{
	Name: "LickWounds", Doc: "Stands and heals. Succeeds at full health.", Parallel: true,
	Needs: []donburi.IComponentType{Body},
	Tick: func(a *btecs.Agent, p *restParams, _ *btecs.None) bt.Status {
		body := Body.Get(a.Entry())
		if gain := float64(p.Rate.Get(a) * a.Elapsed().Seconds()); gain > 0 { // an expression may give less, or NaN
			body.Health = min(body.Health+gain, body.MaxHealth)
		}
		if body.Health < body.MaxHealth {
			return bt.Running
		}
		return bt.Success
	},
})

type lookParams struct {
	Duration bt.Param[time.Duration] `default:"2s" min:"0s" doc:"How long to look."`
}

type lookState struct {
	Ahead vec
	Spent time.Duration
}

var lookAround = btecs.Define(btecs.Leaf[lookParams, lookState]{
	Name: "LookAround", Doc: "Looks ahead, to one side and to the other, and succeeds.", Parallel: true,
	Needs: []donburi.IComponentType{components.Facing, components.Intent, components.Position},
	Tick: func(a *btecs.Agent, p *lookParams, s *lookState) bt.Status {
		entry, total := a.Entry(), p.Duration.Get(a)
		if a.Entering() {
			s.Ahead = components.Facing.GetValue(entry)
		}
		if s.Spent += a.Elapsed(); s.Spent >= total {
			return bt.Success
		}
		side := vec{X: -s.Ahead.Y, Y: s.Ahead.X}
		glances := [...]vec{s.Ahead, s.Ahead.Add(side), s.Ahead.Sub(side)}
		toward := components.Position.Get(entry).Add(glances[3*s.Spent/total])
		components.Intent.SetValue(entry, components.IntentData{Face: true, Destination: toward})
		return bt.Running
	},
})

// widestRing is wider than the level, and keeps the drawing within what a float32 holds.
const widestRing = 1000

type shoutParams struct {
	Range bt.Param[float64] `default:"10" min:"0" doc:"How far the ring spreads."`
}

var shout = btecs.Define(btecs.Leaf[shoutParams, btecs.None]{
	Name: "Shout", Doc: "Shows the player a call for help, as a ring, and succeeds.", Parallel: true,
	Needs: []donburi.IComponentType{components.Position},
	Tick: func(a *btecs.Agent, p *shoutParams, _ *btecs.None) bt.Status {
		state, at, reach := btecs.Resource[State](a.World()), components.Position.GetValue(a.Entry()), p.Range.Get(a)
		if state != nil && reach > 0 { // the other scenes draw no rings, and an expression may give NaN
			a.Defer(func() { state.ring(at, min(reach, widestRing), true) })
		}
		return bt.Success
	},
})
