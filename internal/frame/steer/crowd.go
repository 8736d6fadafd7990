package steer

import (
	"math"
	"math/bits"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/internal/base/geom"
	"github.com/thicket/thicket/internal/world"
	"github.com/thicket/thicket/internal/world/neighbours"
)

// crowd is how some entities were before any of them moved.
type crowd struct {
	world   *world.World
	of      donburi.IComponentType // components.Steering or components.Avoidance
	grid    neighbours.Grid
	items   []neighbours.Item
	members []member // by item
	extremes

	spans      []world.Span
	offsets    []int      // by span: its first item
	found      []extremes // by worker
	unnumbered []donburi.Entity
}

// extremes is what is known of a crowd as a whole.
type extremes struct {
	// Bodies of about one size share a layer of the grid, so that a giant does not make all others look far.
	layers    uint32
	newcomers bool    // some have no serial
	reach     float64 // of a typical query
	claimed   float64 // the farthest that any will coast
	widest    [32]float64
}

type neighbour = neighbours.Neighbour

type member struct {
	position, velocity, heading       components.Vec2
	radius, coast                     float64
	settled, fixed, presses, undriven bool
	ticket                            world.RightOfWay
	goal                              components.Vec2
}

func (m *member) stands() bool { return m.heading == components.Vec2{} }

func (c *crowd) gather() {
	w := c.world
	var count int
	if c.spans, count = w.Spans(c.spans, c.of, w.Positions.Component); count+len(c.items) == 0 {
		return
	}
	if cap(c.items) > 1024+8*count {
		c.items, c.members = nil, nil
	}
	c.items, c.members = slices.Grow(c.items[:0], count)[:count], slices.Grow(c.members[:0], count)[:count]
	c.offsets = append(c.offsets[:0], 0)
	for i := range c.spans {
		c.offsets = append(c.offsets, c.offsets[i]+c.spans[i].Count())
	}
	if c.found == nil {
		c.found = make([]extremes, w.Pool.Workers())
	}
	w.CrowdStates.Cover(w.Entities)
	w.Share(c, len(c.spans), count, w.Positions.Own)
	c.extremes = extremes{}
	for i := range c.found {
		c.merge(&c.found[i])
		c.found[i] = extremes{}
	}
	if c.newcomers {
		c.number()
	}
	c.grid.Build(c.items, c.reach)
}

func (e *extremes) merge(other *extremes) {
	e.layers, e.newcomers = e.layers|other.layers, e.newcomers || other.newcomers
	e.reach, e.claimed = max(e.reach, other.reach), max(e.claimed, other.claimed)
	for rest := other.layers; rest != 0; rest &= rest - 1 {
		layer := bits.TrailingZeros32(rest)
		e.widest[layer] = max(e.widest[layer], other.widest[layer])
	}
}

func (c *crowd) number() {
	c.unnumbered = world.Recycle(c.unnumbered)
	for _, item := range c.items {
		if item.Serial == 0 && item.Layers != 0 {
			c.unnumbered = append(c.unnumbered, item.Entity)
		}
	}
	c.world.Number(c.unnumbered)
	for i := range c.items {
		c.items[i].Serial = c.world.Serial(c.items[i].Entity)
	}
}

// Do gathers one span.
func (c *crowd) Do(worker, task int) {
	if v := c.world.Open(worker, &c.spans[task]); c.of == components.Steering {
		c.addSpaced(v, c.offsets[task], &c.found[worker])
	} else {
		c.addSolid(v, c.offsets[task], &c.found[worker])
	}
}

func (c *crowd) add(index int, e donburi.Entity, at components.Vec2, layer int, found *extremes) *member {
	// Field by field: a literal is built on the stack and copied, which stalls on its small fields.
	j, item, m := c.world.CrowdStates.Of(e), &c.items[index], &c.members[index]
	item.Position, item.Entity, item.Serial, item.Layers = at, e, c.world.Serial(e), 1<<layer
	m.position, m.velocity, m.heading, m.coast, m.goal = at, j.Velocity, j.Heading, j.Coast, j.Goal
	m.ticket, m.settled, m.presses = j.Borne, j.Settled, j.Presses
	if claim := float64(j.Coast * j.Wish); claim > found.claimed {
		found.claimed = claim
	}
	if found.layers |= item.Layers; item.Serial == 0 {
		found.newcomers = true
	}
	return m
}

func (c *crowd) addSpaced(v *world.View, first int, found *extremes) {
	positions, steerings := v.Positions(), world.Column(v, components.Steering)
	for i, row := range v.Rows {
		if separation := steerings.At(row).Separation; separation > 0 {
			c.add(first+i, v.Entities[row], *positions.At(row), 0, found)
			found.reach = separation
		} else {
			c.items[first+i] = neighbours.Item{}
		}
	}
}

func (c *crowd) addSolid(v *world.View, first int, found *extremes) {
	positions, avoidances, movers := v.Positions(), world.Column(v, components.Avoidance), world.Column(v, components.Mover)
	velocities, driven := world.Column(v, components.Velocity), !movers.Absent() && !world.Column(v, components.Intent).Absent()
	for i, row := range v.Rows {
		radius := 0.0
		if !movers.Absent() {
			radius = bodyOf(movers.At(row))
		}
		layer := layerOf(radius)
		if radius > found.widest[layer] {
			found.widest[layer] = radius
		}
		m := c.add(first+i, v.Entities[row], *positions.At(row), layer, found)
		m.radius, m.fixed, m.undriven, found.reach = radius, !driven || avoidances.At(row).Firm && m.stands(), !driven, 6*radius
		if !driven { // the game moves it, if anything does
			m.velocity, m.heading, m.ticket = components.Vec2{}, components.Vec2{}, world.RightOfWay{}
			if !velocities.Absent() && geom.Length(*velocities.At(row)) < geom.Far {
				m.velocity = *velocities.At(row)
			}
		}
	}
}

// layerOf returns a radius's power of two, counted from 2^-13.
func layerOf(radius float64) int { return min(max(int(math.Float64bits(radius)>>52)-1010, 0), 31) }

func bodyOf(mover *components.MoverData) float64 {
	if mover.Radius > 0 && mover.Radius < geom.Far {
		return mover.Radius
	}
	return 0
}

// around lists the nearest bodies of each size, the largest first, that are within some distance of a body's edge.
func (c *crowd) around(b *body, distance float64) []neighbour {
	list := b.near[:0]
	for rest := c.layers; rest != 0; rest &^= 1 << (bits.Len32(rest) - 1) {
		layer, held := bits.Len32(rest)-1, len(list)
		most := fewNeighbours
		if b.radius > c.widest[layer] { // more of them fit round it
			most = int(min(fewNeighbours*b.radius/c.widest[layer], 3*fewNeighbours))
		}
		found := c.grid.Closest(&b.ranking, list[held:held:min(held+most, cap(list))], b.position, b.radius+c.widest[layer]+distance, layer, b.entity)
		list = list[:held+len(found)]
	}
	return list
}
