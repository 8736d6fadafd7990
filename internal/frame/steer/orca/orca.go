// Package orca is the geometry of optimal reciprocal collision avoidance, after van den Berg, Guy, Lin and Manocha,
// "Reciprocal n-Body Collision Avoidance" (2011). Each neighbour leaves an agent half the plane of velocities.
//
// It departs from the paper where no velocity is left: it gives up the least urgent half-planes, and does not minimise the worst breach.
package orca

import (
	"math"

	"github.com/thicket/thicket/internal/base/geom"
)

// Clearing returns the velocities v, those with v·normal >= least, by which an agent does its share of keeping clear of
// another for some seconds. offset leads to the other, and is longer than the room that they need.
func Clearing(offset geom.Vec2, room float64, ours, theirs geom.Vec2, horizon, share float64) (normal geom.Vec2, least float64) {
	// The relative velocities that end in a touch are a cone round offset, cut off at the near end by a circle.
	closing, squared := geom.Sub(ours, theirs), geom.Dot(offset, offset)
	fromCentre := geom.Sub(closing, geom.Scale(offset, 1/horizon))
	along, length := geom.Dot(fromCentre, offset), geom.Dot(fromCentre, fromCentre)
	var lack float64 // how far closing is from the edge of that, along normal
	if cut := room / horizon; along < 0 && float64(along*along) > float64(float64(room*room)*length) {
		length = math.Sqrt(length)
		normal, lack = geom.Scale(fromCentre, 1/length), cut-length
	} else {
		tangent, hand := math.Sqrt(max(squared-float64(room*room), 0)), 1.0
		if geom.Cross(offset, closing) < 0 {
			hand = -1
		}
		across := geom.Vec2{X: -offset.Y, Y: offset.X}
		normal = geom.Scale(geom.Sub(geom.Scale(across, float64(hand*tangent)), geom.Scale(offset, room)), 1/squared)
		lack = -geom.Dot(closing, normal)
	}
	return normal, geom.Dot(ours, normal) + float64(share*lack)
}

const most = 36

// halfPlane is the velocities v with v·normal >= least.
type halfPlane struct {
	normal geom.Vec2
	least  float64
}

// Limits is what an agent's neighbours ask of it. Any beyond 36 of a kind are ignored.
type Limits struct {
	required, preferred [most]halfPlane
	kept                [2 * most]halfPlane
	counts              [2]int
}

// Clear empties the limits.
func (l *Limits) Clear() { l.counts = [2]int{} }

// Require adds a half-plane that is always kept. It must allow standing still.
func (l *Limits) Require(normal geom.Vec2, least float64) {
	if l.counts[0] < most {
		l.required[l.counts[0]] = halfPlane{normal, least}
		l.counts[0]++
	}
}

// Prefer adds a half-plane that is kept if those before it leave room.
func (l *Limits) Prefer(normal geom.Vec2, least float64) {
	if l.counts[1] < most {
		l.preferred[l.counts[1]] = halfPlane{normal, least}
		l.counts[1]++
	}
}

// Nearest returns the velocity within the limits, and no faster than top, that is nearest to the wanted one.
func (l *Limits) Nearest(wanted geom.Vec2, top float64) geom.Vec2 {
	return l.nearest(wanted, top, l.counts[0])
}

// Preferred is Nearest without the required half-planes.
func (l *Limits) Preferred(wanted geom.Vec2, top float64) geom.Vec2 { return l.nearest(wanted, top, 0) }

func (l *Limits) nearest(wanted geom.Vec2, top float64, required int) geom.Vec2 {
	best, kept := geom.Limit(wanted, top), l.kept[:0]
	for kind, planes := range [...][]halfPlane{l.required[:required], l.preferred[:l.counts[1]]} {
		for _, p := range planes {
			if geom.Dot(best, p.normal) < p.least { // so the best that it allows is on its edge
				if onEdge, ok := p.nearestOnEdge(wanted, top, kept); ok {
					best = onEdge
				} else if kind == 0 { // by rounding
					best = geom.Vec2{}
				} else { // it asks no more than to get no worse
					p.least = geom.Dot(best, p.normal)
				}
			}
			kept = append(kept, p)
		}
	}
	return best
}

func (p halfPlane) nearestOnEdge(wanted geom.Vec2, top float64, others []halfPlane) (_ geom.Vec2, ok bool) {
	spare := float64(top*top) - float64(p.least*p.least)
	if !(spare >= 0) {
		return wanted, false
	}
	foot, along, high := geom.Scale(p.normal, p.least), geom.Vec2{X: -p.normal.Y, Y: p.normal.X}, math.Sqrt(spare)
	low := -high
	for _, other := range others {
		gain, lack := geom.Dot(along, other.normal), other.least-geom.Dot(foot, other.normal)
		switch {
		case gain > 1e-9:
			low = max(low, lack/gain)
		case gain < -1e-9:
			high = min(high, lack/gain)
		case lack > 1e-9*top:
			return wanted, false
		}
	}
	return geom.Add(foot, geom.Scale(along, min(max(geom.Dot(wanted, along), low), high))), low <= high
}

// Requires reports whether any half-plane is required.
func (l *Limits) Requires() bool { return l.counts[0] > 0 }
