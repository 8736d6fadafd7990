package steer

import (
	"math"
	"math/bits"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/internal/base/geom"
	"github.com/thicket/thicket/internal/world"
	"github.com/thicket/thicket/internal/world/neighbours"
)

// crowd is how some entities were before any of them moved.
type crowd struct {
	grid       neighbours.Grid
	items      []neighbours.Item
	members    []member // by item
	unnumbered []donburi.Entity
	// Bodies of about one size share a layer of the grid, so that a giant does not make all others look far.
	layers uint32
	widest [32]float64
}

type neighbour = neighbours.Neighbour

type member struct {
	position, velocity, heading       components.Vec2
	radius, coast                     float64
	goal                              components.Vec2
	ticket                            world.RightOfWay
	settled, fixed, presses, undriven bool
}

func (m *member) stands() bool { return m.heading == components.Vec2{} }

// gather takes components.Steering or components.Avoidance.
func (c *crowd) gather(w *world.World, of donburi.IComponentType) {
	c.items, c.members, c.unnumbered = world.Recycle(c.items), world.Recycle(c.members), world.Recycle(c.unnumbered)
	c.layers = 0
	reach := 0.0
	for v := range w.Each(of, w.Positions.Component) {
		w.CrowdStates.Cover(w.Entities)
		if of == components.Steering {
			reach = max(reach, c.addSpaced(w, v))
		} else {
			reach = c.addSolid(w, v)
		}
	}
	if len(c.unnumbered) > 0 {
		w.Number(c.unnumbered)
		for i := range c.items {
			c.items[i].Serial = w.Serial(c.items[i].Entity)
		}
	}
	c.grid.Build(c.items, reach)
}

func (c *crowd) add(w *world.World, e donburi.Entity, at components.Vec2, layer int) *member {
	j := w.CrowdStates.Of(e)
	c.items = append(c.items, neighbours.Item{Position: at, Entity: e, Serial: w.Serial(e), Layers: 1 << layer})
	c.members = append(c.members, member{position: at, coast: j.Coast, velocity: j.Velocity, heading: j.Heading, goal: j.Goal, ticket: j.Borne, settled: j.Settled, presses: j.Presses})
	if w.Serial(e) == 0 {
		c.unnumbered = append(c.unnumbered, e)
	}
	return &c.members[len(c.members)-1]
}

func (c *crowd) addSpaced(w *world.World, v *world.View) (reach float64) {
	positions, steerings := v.Positions(), world.Column(v, components.Steering)
	for _, row := range v.Rows {
		if separation := steerings.At(row).Separation; separation > 0 {
			c.add(w, v.Entities[row], *positions.At(row), 0)
			reach = separation
		}
	}
	return reach
}

func (c *crowd) addSolid(w *world.World, v *world.View) (reach float64) {
	positions, avoidances, movers := v.Positions(), world.Column(v, components.Avoidance), world.Column(v, components.Mover)
	velocities, driven := world.Column(v, components.Velocity), !movers.Absent() && !world.Column(v, components.Intent).Absent()
	for _, r := range v.Rows {
		row, radius := r, 0.0
		if !movers.Absent() {
			radius = bodyOf(movers.At(row))
		}
		_, octave := math.Frexp(radius)
		layer := min(max(octave+12, 0), 31)
		if c.layers>>layer&1 == 0 || radius > c.widest[layer] {
			c.layers, c.widest[layer] = c.layers|1<<layer, radius
		}
		m := c.add(w, v.Entities[row], *positions.At(row), layer)
		m.radius, m.fixed, reach = radius, !driven || avoidances.At(row).Firm && m.stands(), 6*radius
		if !driven { // the game moves it, if anything does
			m.undriven = true
			m.velocity, m.heading, m.ticket = components.Vec2{}, components.Vec2{}, world.RightOfWay{}
			if !velocities.Absent() && geom.Length(*velocities.At(row)) < geom.Far {
				m.velocity = *velocities.At(row)
			}
		}
	}
	return reach
}

func bodyOf(mover *components.MoverData) float64 {
	if mover.Radius > 0 && mover.Radius < geom.Far {
		return mover.Radius
	}
	return 0
}

// around lists the nearest bodies of each size, the largest first, that are within some distance of a body's edge.
func (c *crowd) around(list []neighbour, b *body, distance float64) []neighbour {
	radius := bodyOf(&b.mover)
	for rest := c.layers; rest != 0; rest &^= 1 << (bits.Len32(rest) - 1) {
		layer, held := bits.Len32(rest)-1, len(list)
		most := fewNeighbours
		if radius > c.widest[layer] { // more of them fit round it
			most = int(min(fewNeighbours*radius/c.widest[layer], 3*fewNeighbours))
		}
		found := c.grid.Closest(list[held:held:min(held+most, cap(list))], b.position, radius+c.widest[layer]+distance, 1<<layer, b.entity)
		list = list[:held+len(found)]
	}
	return list
}
