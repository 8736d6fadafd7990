package nav

import (
	"fmt"
	"math"
	"slices"
)

// A weight is a cell's cost in tenths. A step costs the weights of its two cells, times one of these.
const (
	straightStep, diagonalStep = 5, 7

	leastWeight, plainWeight, mostWeight = 2, 10, 250
)

// costs is the weights of a grid's cells.
type costs struct {
	weights []uint8    // nil until one is set
	counts  [256]int32 // of the cells with each weight, but for plainWeight
	uneven  int        // the sum of counts
	cheap   int64      // how far the least weight is below plainWeight
}

func (g *Grid) Cost(x, y int) float64 {
	if !g.has(x, y) {
		return 1
	}
	return float64(g.weight(x, y)) / plainWeight
}

func (g *Grid) SetCost(x, y int, cost float64) {
	if g.mustHave(x, y); !(cost > 0) {
		panic(fmt.Sprintf("nav: the cost of cell (%d, %d) is %v: want more than 0", x, y, cost))
	}
	weight := uint8(min(max(math.Round(cost*plainWeight), leastWeight), mostWeight))
	if old := g.weight(x, y); weight != old {
		g.mu.Lock()
		defer g.mu.Unlock()
		g.setWeight(x, y, weight)
		g.changed(x, y, weight < old)
	}
}

func (t *tiles) weight(x, y int) uint8 {
	if t.uneven == 0 {
		return plainWeight
	}
	return t.weights[t.index(x, y)]
}

func (t *tiles) setWeight(x, y int, weight uint8) {
	if t.weights == nil {
		t.weights = make([]uint8, len(t.wall))
		for i := range t.weights {
			t.weights[i] = plainWeight
		}
	} else if t.sharedWeights {
		t.weights = slices.Clone(t.weights)
	}
	t.sharedWeights = false
	count := func(weight uint8, by int) {
		if weight != plainWeight {
			t.counts[weight] += int32(by)
			t.uneven += by
		}
	}
	cell := &t.weights[t.index(x, y)]
	count(*cell, -1)
	count(weight, 1)
	*cell, t.cheap = weight, plainWeight-leastWeight
	for t.cheap > 0 && t.counts[plainWeight-t.cheap] == 0 {
		t.cheap--
	}
}

// leastCost is the least that a way can cost which goes so many cells along each axis.
func (c *costs) leastCost(dx, dy int) int64 {
	dx, dy = max(dx, -dx), max(dy, -dy)
	return int64(straightStep*max(dx, dy)+(diagonalStep-straightStep)*min(dx, dy)) * 2 * (plainWeight - c.cheap)
}

// keepsTo reports whether no cell on a line is heavier than a weight.
func (t *tiles) keepsTo(weight uint8, a, b Vec2) bool {
	if t.uneven == 0 {
		return true
	}
	r := t.cast(a, b)
	for !r.done() && t.weights[r.cell] <= weight {
		r.advance()
	}
	return t.weights[r.cell] <= weight
}
