package neighbours

import (
	"math/bits"
	"runtime"

	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"
)

// Probe is one query of [Grid.NearestEach] and its answer.
type Probe struct {
	// From, Radius, Layers and Except are the arguments of [Grid.Nearest].
	From   dmath.Vec2
	Radius float64
	Layers uint32
	Except donburi.Entity

	// Found is the nearest item's Entity, or donburi.Null. At is its position, and is left alone if there is none.
	Found donburi.Entity
	At    dmath.Vec2
}

// probesAtOnce is few enough that their cells stay in the first-level cache.
const probesAtOnce = 64

// NearestEach answers many queries as [Grid.Nearest] would. It is quicker on a large grid,
// because it waits for the memory of many queries at once.
func (g *Grid) NearestEach(probes []Probe) {
	for len(probes) > 0 {
		some := probes[:min(len(probes), probesAtOnce)]
		probes = probes[len(some):]
		g.prefetch(some)
		for i := range some {
			p := &some[i]
			p.Found = donburi.Null
			if best := g.nearest(p.From, p.Radius, p.Layers, p.Except, nil); best != nil {
				p.Found, p.At = best.entity, dmath.Vec2{X: best.x, Y: best.y}
			}
		}
	}
}

// cachedPoints is how many points fit a core's own cache, and so gain nothing from a prefetch.
const cachedPoints = 1 << 12

// prefetch reads where each search will begin. Go has no instruction for it, but
// loads that nothing waits for overlap just as well. Each loop is one step of the chain.
func (g *Grid) prefetch(probes []Probe) {
	if len(g.items) <= cachedPoints {
		return
	}
	type place struct {
		layer *layer
		index int
	}
	var buffer [2 * probesAtOnce]place
	places := buffer[:0]
	for i := range probes {
		p := &probes[i]
		if p.Layers&g.inUse == 0 || !finite(p.From) {
			continue
		}
		if l := g.layers[bits.TrailingZeros32(p.Layers&g.inUse)]; l.root.kind == cells {
			r := l.root
			row, col, cols := r.row(p.From.Y), r.firstCell+r.col(p.From.X), r.lastCol+1
			beside := atMost(row^1, r.lastRow)
			places = append(places, place{l, row*cols + col}, place{l, beside*cols + col})
		}
	}
	for i := range places {
		p := &places[i]
		p.index = int(p.layer.starts[p.index])
	}
	var sum int32
	for _, p := range places {
		points := p.layer.points
		sum += points[atLeast(p.index-1, 0)].item + points[atMost(p.index+1, len(points)-1)].item
	}
	runtime.KeepAlive(sum)
}
