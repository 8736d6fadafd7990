package leaves

import (
	"cmp"
	"slices"
	"time"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/internal/world"
	"github.com/thicket/thicket/internal/world/neighbours"
)

// AlertAllies tells the entities nearby on the agent's own Sensed layers where its target is, or else the place in
// its Memory, and succeeds. With neither it fails. At the end of the tick each ally, hidden or not, gets the place
// in its Memory unless it knows better, and is signalled an event: once, however many call.
// It alerts in every tick that reaches it, so put it under a Cooldown.
func AlertAllies() bt.Leaf[AlertAlliesParams] { return alertAllies }

// AlertAlliesParams are the params of [AlertAllies].
type AlertAlliesParams struct {
	Range bt.Param[float64] `default:"10" min:"0" doc:"How far the call carries. The default is in cells."`
	Event bt.Param[string]  `default:"alert" doc:"The event that allies are signalled."`
}

var alertAllies = ecs.Define(ecs.Leaf[AlertAlliesParams, ecs.None]{
	Name: "AlertAllies", Doc: "Tells allies nearby where the target is, and succeeds.", Parallel: true,
	Needs: needs{components.Sensed, components.Position},
	Batch: func(b *ecs.Batch, p *AlertAlliesParams, _ []ecs.None) {
		positions, sensed, ranges, events := positionsOf(b), need(b, components.Sensed), distancesOf(b, &p.Range), p.Event.Of(b)
		targets, memories := optional(b, components.Target), optional(b, components.Memory)
		w, sensors := stateOf(b.World()), optional(b, components.Sensor)
		for _, row := range b.Rows() {
			var news components.MemoryData
			if target := targets.At(row); target != nil && b.Alive(target.Entity) {
				news = components.MemoryData{Position: target.Position, Time: sightedAt(w, b.Entity(row), sensors.At(row)), Known: true}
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

// sightedAt returns the time that perception has given to what a sensor last saw. The sensor may be nil.
func sightedAt(w *world.World, e donburi.Entity, sensor *components.SensorData) time.Duration {
	frames := uint64(1)
	if sensor != nil && sensor.Interval > 1 {
		every := uint64(sensor.Interval)
		frames += (w.Looks + every - world.Phase(w.Serial(e), sensor.Interval)) % every
	}
	return max(w.Now-time.Duration(frames)*w.Step, 0)
}

// alertRound is a world's scratch space for one round of alerts.
type alertRound struct {
	round uint64
	// told is by item of perception's grid. It spares a crowd that all call at once a visit to each ally's components for each call.
	told   []telling
	hidden neighbours.Grid // which perception's leaves out; the Serials are its indexes
	items  []neighbours.Item
	events []string
	fresh  []int32
}

// telling is what an ally has been told in this round.
type telling struct {
	events uint64 // a bit for each of the first 64
	newest time.Duration
}

var alerts = ecs.NewCommand(func(ai *ecs.World, sender donburi.Entity, a alert) {
	w, e := stateOf(ai), ecs.Resource[alertRound](ai)
	if e == nil {
		e = new(alertRound)
		ecs.SetResource(ai, e)
	}
	if e.round != w.Round {
		e.begin(w, a.reach)
	}
	items, _ := w.Sensed.Contents()
	for _, i := range e.untold(w, sender, &a) {
		ally := items[i].Entity
		if memory := world.Find(w, ally, components.Memory); memory != nil && (a.news.Time > memory.Time || a.news.Time == memory.Time && !memory.Known) {
			*memory = a.news
		}
		w.Notify(ally, a.event)
	}
})

func (e *alertRound) begin(w *world.World, reach float64) {
	items, _ := w.Sensed.Contents()
	if cap(e.told) > 1024+8*len(items) { // the world has shrunk
		*e = alertRound{}
	}
	e.round, e.events, e.items = w.Round, e.events[:0], e.items[:0]
	e.told = append(e.told[:0], make([]telling, len(items))...)
	for i := range items {
		if items[i].Layers != 0 {
			continue
		}
		if sensed := world.Find(w, items[i].Entity, components.Sensed); sensed != nil {
			e.items = append(e.items, neighbours.Item{Position: items[i].Position, Serial: uint64(i), Layers: max(sensed.Layers, 1)})
		}
	}
	e.hidden.Build(e.items, reach)
}

// untold lists, oldest first, the allies in range to whom an alert may be news.
func (e *alertRound) untold(w *world.World, sender donburi.Entity, a *alert) []int32 {
	items, _ := w.Sensed.Contents()
	if !slices.Contains(e.events, a.event) {
		e.events = append(e.events, a.event)
	}
	event := uint64(1) << slices.Index(e.events, a.event)
	e.fresh = e.fresh[:0]
	tell := func(i int32) {
		if told := &e.told[i]; (told.events&event == 0 || told.newest < a.news.Time) && items[i].Entity != sender {
			*told, e.fresh = telling{told.events | event, max(told.newest, a.news.Time)}, append(e.fresh, i)
		}
	}
	w.Sensed.Visit(a.from, a.reach, a.layers, tell)
	e.hidden.Visit(a.from, a.reach, a.layers, func(i int32) { tell(int32(e.items[i].Serial)) })
	slices.SortFunc(e.fresh, func(a, b int32) int { return cmp.Compare(items[a].Serial, items[b].Serial) }) // a signal may start a Brain
	return e.fresh
}
