package leaves

import (
	"cmp"
	"slices"
	"time"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/internal/base/geom"
	"github.com/thicket/thicket/internal/frame/think"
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
	Name: "AlertAllies", Doc: "Tells allies nearby where the target is, and succeeds.", Free: true, Parallel: true,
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
				alerts.Send(b.Agent(row), alert{news, positions.At(row), ranges.At(row), max(sensed.At(row).Layers, 1), events.At(row), b.Entity(row), 0})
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
	caller donburi.Entity
	turn   int // of its event, among those of the round
}

// sightedAt returns the time that perception has given to what a sensor last saw. The sensor may be nil.
func sightedAt(w *world.World, e donburi.Entity, sensor *components.SensorData) time.Duration {
	if w.ByTurns {
		return w.Now
	}
	frames := uint64(1)
	if sensor != nil && sensor.Interval > 1 {
		every := uint64(sensor.Interval)
		frames += (w.Looks + every - world.Phase(w.Serial(e), sensor.Interval)) % every
	}
	return max(w.Now-time.Duration(frames)*w.Step, 0)
}

// alertRound gathers a world's alerts of one round. They are delivered newest first, so that an ally needs only the first that reaches it.
type alertRound struct {
	alerts []alert
	events []string        // in the order of their first calls
	told   []bool          // by item of perception's grid
	untold neighbours.Grid // some of those items, with their indexes for Serials
	items  []neighbours.Item
	fresh  []int32
}

var alerts = ecs.NewCommand(func(ai *ecs.World, _ donburi.Entity, a alert) {
	r := ecs.Resource[alertRound](ai)
	if r == nil {
		r = new(alertRound)
		ecs.SetResource(ai, r)
	}
	if a.turn = slices.Index(r.events, a.event); a.turn < 0 {
		a.turn, r.events = len(r.events), append(r.events, a.event)
	}
	if r.alerts = append(r.alerts, a); len(r.alerts) == 1 {
		(*think.World)(ai).AfterCommands(deliverAlerts)
	}
})

func deliverAlerts(ai *think.World) {
	w, r := ai.State(), ecs.Resource[alertRound]((*ecs.World)(ai))
	slices.SortStableFunc(r.alerts, func(a, b alert) int {
		return cmp.Or(a.turn-b.turn, cmp.Compare(b.news.Time, a.news.Time))
	})
	for first, i := 0, 1; i <= len(r.alerts); i++ {
		if i == len(r.alerts) || r.alerts[i].turn != r.alerts[first].turn {
			r.spread(w, r.alerts[first:i])
			first = i
		}
	}
	if r.alerts, r.events = world.Recycle(r.alerts), r.events[:0]; cap(r.told) > 1024+8*len(r.told) { // the world has shrunk
		*r = alertRound{}
	}
}

// spread delivers the alerts of one event. It starts with perception's grid, and one of the hidden, whom that leaves out.
// Once it has met many allies again, it goes on with a grid of only those who are left, so a crowd that all call is not quadratic.
func (r *alertRound) spread(w *world.World, alerts []alert) {
	reach := 0.0
	for _, a := range alerts {
		reach = max(reach, a.reach+geom.Length(geom.Sub(a.from, alerts[0].from)))
	}
	w.Gather(alerts[0].from, reach, 0)
	items, _ := w.Sensed.Contents()
	r.told = append(r.told[:0], make([]bool, len(items))...)
	narrowed, repeats := false, 0
	r.index(w, alerts[0].reach, narrowed)
	for _, a := range alerts {
		if repeats > 4*len(items) { // which have cost about as much as a new grid
			narrowed, repeats = true, 0
			r.index(w, a.reach, narrowed)
		}
		r.fresh = r.fresh[:0]
		meet := func(i int32) {
			if r.told[i] {
				repeats++
			} else if items[i].Entity != a.caller {
				r.told[i], r.fresh = true, append(r.fresh, i)
			}
		}
		if !narrowed {
			w.Sensed.Visit(a.from, a.reach, a.layers, meet)
		}
		r.untold.Visit(a.from, a.reach, a.layers, func(i int32) { meet(int32(r.items[i].Serial)) })
		slices.SortFunc(r.fresh, func(a, b int32) int { return cmp.Compare(items[a].Serial, items[b].Serial) }) // a signal may start a Brain
		for _, i := range r.fresh {
			a.tell(w, items[i].Entity)
		}
	}
}

// index makes a grid of the untold: all of them, or only the hidden.
func (r *alertRound) index(w *world.World, reach float64, all bool) {
	items, _ := w.Sensed.Contents()
	r.items = r.items[:0]
	for i := range items {
		layers := items[i].Layers
		if r.told[i] || layers != 0 && !all {
			continue
		}
		if layers == 0 {
			if sensed := world.Find(w, items[i].Entity, components.Sensed); sensed != nil {
				layers = max(sensed.Layers, 1)
			}
		}
		r.items = append(r.items, neighbours.Item{Position: items[i].Position, Serial: uint64(i), Layers: layers})
	}
	r.untold.Build(r.items, reach)
}

func (a *alert) tell(w *world.World, ally donburi.Entity) {
	if memory := world.Find(w, ally, components.Memory); memory != nil && (a.news.Time > memory.Time || a.news.Time == memory.Time && !memory.Known) {
		*memory = a.news
	}
	w.Notify(ally, a.event)
}
