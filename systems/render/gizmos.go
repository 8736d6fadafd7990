package render

import (
	"cmp"
	"math"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/internal/base/geom"
	"github.com/thicket/thicket/internal/world"
)

func (r *Renderer) addGizmos(v *view) {
	r.nearest.reset()
	for span := range r.world.Each(r.world.Positions.Component) {
		if world.Column(span, components.Sensor).Absent() && world.Column(span, components.Brain).Absent() {
			continue
		}
		positions := span.Positions()
		for _, row := range span.Rows {
			position := *positions.At(row)
			r.nearest.offer(candidate{geom.DistanceSquared(position, v.center), position, span.Entities[row]})
		}
	}
	r.nearest.trim()
	walls := terrainOf(r.ai).Walls
	for _, c := range r.nearest.list {
		if eye, ok := eyeOf(r.world, walls, c.entity, c.position); ok && eye.angle >= fullTurn && eye.walls == nil {
			r.addRing(v, c.position, eye.reach, blue)
		} else if _, visible := v.project(c.position, eye.reach*v.scale); ok && visible {
			r.mesh.cone(&v.matrix, &eye, blue)
		}
		r.addRing(v, c.position, r.attackRange(c.entity), red)
	}
}

// attackRange is 0 for an entity that has none.
func (r *Renderer) attackRange(e donburi.Entity) float64 {
	if chunk, row, ok := r.world.Locate(e); ok {
		if node := r.styleOf(chunk.Tree).attackNode; node >= 0 {
			if reach, ok := chunk.State.Param(node, "range", row).(*float64); ok {
				return *reach
			}
		}
	}
	return 0
}

func (r *Renderer) addRing(v *view, center vec, reach float64, p paint) {
	const smallest, largest = 2, 1e6 // pixels; past the largest, a vertex is too coarse to place the line
	radius := reach * v.scale
	if at, visible := v.project(center, radius+ringWidth); visible && radius >= smallest && radius <= largest {
		r.mesh.ring(at, radius, p)
	}
}

// nearest keeps the nearest few of those offered. In a crowd, most are turned away by one comparison.
type nearest struct {
	limit  int
	cutoff float64
	list   []candidate
}

type candidate struct {
	distance float64
	position vec
	entity   donburi.Entity
}

func (n *nearest) reset() { n.list, n.cutoff = n.list[:0], math.Inf(1) }

func (n *nearest) offer(c candidate) {
	if c.distance < n.cutoff {
		if n.list = append(n.list, c); len(n.list)/2 >= n.limit {
			n.trim()
		}
	}
}

func (n *nearest) trim() {
	if len(n.list) > n.limit {
		slices.SortFunc(n.list, func(a, b candidate) int { return cmp.Compare(a.distance, b.distance) })
		n.list, n.cutoff = n.list[:n.limit], n.list[n.limit-1].distance
	}
}
