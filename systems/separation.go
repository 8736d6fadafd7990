package systems

import (
	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/internal/core"
	"github.com/thicket/thicket/internal/geom"
	"github.com/thicket/thicket/internal/neighbours"
	"github.com/thicket/thicket/internal/rng"
)

// crowd is where the agents that keep their distance stood before any of them moved.
type crowd struct {
	world      *core.World
	grid       neighbours.Grid
	items      []neighbours.Item
	unnumbered []donburi.Entity
	nearby     []nearby // by worker
	ebb        core.Ebb
}

type nearby struct {
	list []neighbours.Item
	_    [64]byte // keeps workers' lists on different cache lines
}

func (c *crowd) gather() {
	w := c.world
	c.items, c.unnumbered = core.Recycle(c.items), core.Recycle(c.unnumbered)
	reach := 0.0
	for v := range w.Each(components.Steering, w.Positions.Component) {
		positions, steerings := v.Positions(), core.Column(v, components.Steering)
		for _, row := range v.Rows {
			if e, steering := v.Entities[row], steerings.At(uint8(row)); steering.Separation > 0 {
				reach = steering.Separation
				c.items = append(c.items, neighbours.Item{Position: *positions.At(uint8(row)), Entity: e, Layers: 1})
				if w.Serial(e) == 0 {
					c.unnumbered = append(c.unnumbered, e)
				}
			}
		}
	}
	w.Number(c.unnumbered)
	for i := range c.items {
		c.items[i].Serial = w.Serial(c.items[i].Entity)
	}
	c.grid.Build(c.items, reach)
	if c.ebb.Out(len(c.items)) {
		clear(c.nearby)
	}
}

// firmness makes a neighbour at two thirds of the distance as strong as the agent's own will to move.
const firmness = 3

// push returns how an agent wants to get away from its neighbours, in multiples of its speed,
// and by how much that can change for each unit that it moves.
func (c *crowd) push(worker int, self donburi.Entity, at components.Vec2, distance float64) (push components.Vec2, stiffness float64) {
	nearest := c.grid.Nearest(at, distance, 1, self)
	if nearest == nil {
		return push, 0
	}
	// Agents on one spot have no direction between them, and listing a pile for each of them would be quadratic.
	if nearest.Position == at {
		return geom.Scale(geom.Around(rng.Unit(rng.Mix(c.world.Serial(self), 1))), firmness), 0
	}
	near := &c.nearby[worker]
	near.list = c.grid.Within(near.list[:0], at, distance, 1) // in order of serial, so that the sum is the same in every run
	for i := range near.list {
		away, gap := geom.Direction(geom.Sub(at, near.list[i].Position))
		push = geom.Add(push, geom.Scale(away, float64(firmness*(1-gap/distance))))
	}
	return push, float64(len(near.list)-1) * firmness / distance
}
