package soak_test

import (
	"time"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/internal/tests/treetest"
)

func (g *game) anyone() donburi.Entity { return g.accounts[g.open[g.random.IntN(len(g.open))]].entity }

func (g *game) anywhere() components.Vec2 {
	return components.Vec2{X: g.random.Float64() * g.side, Y: g.random.Float64() * g.side}
}

func (g *game) spawn() {
	id := g.free[len(g.free)-1]
	g.free, g.open = g.free[:len(g.free)-1], append(g.open, id)
	entry := g.Entry(g.Donburi().Create(layout...))
	g.accounts[id].entity = entry.Entity()
	treetest.ID.SetValue(entry, id)
	components.Brain.SetValue(entry, components.NewBrain(g.anyTree()))
	components.Position.SetValue(entry, g.anywhere())
	components.Mover.SetValue(entry, components.MoverData{Speed: 3, Radius: 0.3})
	components.Steering.SetValue(entry, components.SteeringData{Separation: 0.5})
	components.Sensor.SetValue(entry, components.SensorData{Range: 1.5})
	g.tally["spawns"]++
}

// meddle does one of the things that a game may do to an entity. A removal is tallied under the given name.
func (g *game) meddle(e donburi.Entity, removals string) {
	entry, did := g.Entry(e), "archetype changes"
	switch roll := g.random.IntN(12); {
	case entry == nil:
		return
	case roll == 0:
		g.spawn()
		return
	case roll <= 2:
		entry.Remove()
		did = removals
	case roll == 3 && entry.HasComponent(ballast):
		entry.RemoveComponent(ballast)
	case roll == 3:
		entry.AddComponent(ballast)
	case roll == 4:
		g.Signal(e, treetest.EventNames[g.random.IntN(len(treetest.EventNames))])
		g.MakeNoise(components.Noise{Position: g.anywhere(), Radius: 4})
		did = "signals"
	case roll == 5:
		g.Sleep(e, time.Duration(g.random.IntN(4))*100*time.Millisecond)
		did = "sleeps"
	case !entry.HasComponent(components.Brain):
		entry.AddComponent(components.Brain)
	case roll == 6:
		entry.RemoveComponent(components.Brain)
	case roll == 7:
		components.Brain.Get(entry).Interval = uint16(g.random.IntN(5))
		components.Sensor.Get(entry).Interval = uint16(g.random.IntN(5))
		did = "intervals"
	case roll <= 9:
		move(entry, treetest.ID)
		move(entry, components.Brain)
		move(entry, components.Position)
		move(entry, components.Intent)
		move(entry, components.Target)
		did = "sets"
	default:
		components.Brain.SetValue(entry, components.NewBrain(g.anyTree()))
		did = "swaps"
	}
	g.tally[did]++
}

// move gives a component the same value at a new address, as donburi's Set does.
func move[T any](entry *donburi.Entry, c *donburi.ComponentType[T]) {
	value := *c.Get(entry)
	c.Set(entry, &value)
}
