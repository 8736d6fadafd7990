package leaves

import (
	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/ecs/spatial"
)

// AlertAllies tells the entities nearby on the agent's own Sensed layers where its target is, or else the place in
// its Memory, and succeeds. With neither it fails. At the end of the tick each ally gets the place in its Memory,
// if it has one, and is signalled an event. It alerts in every tick that reaches it, so put it under a Cooldown.
func AlertAllies() bt.Leaf[AlertAlliesParams] { return alertAllies }

// AlertAlliesParams are the params of [AlertAllies].
type AlertAlliesParams struct {
	Range bt.Param[float64] `default:"10" min:"0" doc:"How far the call carries."`
	Event bt.Param[string]  `default:"alert" doc:"The event that allies are signalled."`
}

var alertAllies = ecs.Define(ecs.Leaf[AlertAlliesParams, ecs.None]{
	Name: "AlertAllies", Doc: "Tells allies nearby where the target is, and succeeds.", Parallel: true,
	Needs: needs{components.Sensed, components.Position},
	Batch: func(b *ecs.Batch, p *AlertAlliesParams, _ []ecs.None) {
		positions, sensed, ranges, events := b.Positions(), ecs.Need(b, components.Sensed), p.Range.Of(b), p.Event.Of(b)
		targets, memories := ecs.Optional(b, components.Target), ecs.Optional(b, components.Memory)
		for _, row := range b.Rows() {
			var news components.MemoryData
			if target := targets.At(row); target != nil && b.Alive(target.Entity) {
				news = components.MemoryData{Position: target.Position, Time: b.World().Now(), Known: true}
			} else if memory := memories.At(row); memory != nil {
				news = *memory
			}
			if b.Set(row, bt.SuccessIf(news.Known)); news.Known {
				alerts.Send(b.Agent(row), alert{news, positions.At(row), ranges.At(row), max(sensed.At(row).Layers, 1), events.At(row)})
			}
		}
	},
})

type alert struct {
	news   components.MemoryData
	from   components.Vec2
	reach  float64
	layers components.Layers
	event  string
}

// allies is a world's scratch list.
type allies []spatial.Item

var alerts = ecs.NewCommand(func(w *ecs.World, sender donburi.Entity, a alert) {
	grid := ecs.Resource[spatial.Grid](w)
	if grid == nil {
		return
	}
	near := ecs.Resource[allies](w)
	if near == nil {
		near = new(allies)
		ecs.SetResource(w, near)
	}
	*near = grid.Within((*near)[:0], a.from, a.reach, a.layers)
	for _, ally := range *near {
		if entry := w.Entry(ally.Entity); entry != nil && ally.Entity != sender {
			if entry.HasComponent(components.Memory) {
				components.Memory.SetValue(entry, a.news)
			}
			w.Signal(ally.Entity, a.event)
		}
	}
	if cap(*near) > 1024+8*w.Donburi().Len() { // the world has shrunk
		*near = nil
	}
})
