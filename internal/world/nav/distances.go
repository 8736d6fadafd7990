package nav

import "math"

const (
	keptDistances = 4
	// nowhere is the distance of a cell that no way leads from. A few can be added up.
	nowhere = math.MaxUint32 / 4
)

// distances is what it costs from cells to one goal, by steps. It is a search from the goal, towards the first who asked,
// that goes on whenever somebody needs more. So a pack shares one, and a lone walker pays for no more than A*.
// Its answers are exact, so no result depends on what has been kept. It is for the world's own goroutine.
type distances struct {
	cellSearch
	grid       *Grid
	goal       Cell
	keys       uint32
	version    uint64
	aimed      bool // it may rate the way left
	aimX, aimY int
	worth      uint64 // grows with each use
}

func (g *Grid) distancesTo(goal Cell, keys uint32, asker Cell) *distances {
	if g.lookups++; !g.HasLinks() {
		keys = 0
	}
	spare := &g.distances[0]
	for i := range g.distances {
		d := &g.distances[i]
		if d.goal == goal && d.keys == keys && d.version == g.version {
			d.worth = min(max(d.worth, g.lookups)+16, g.lookups+256) // so that passing errands do not drive out the pack's
			return d
		}
		if d.worth < spare.worth {
			spare = d
		}
	}
	d := spare
	d.grid, d.goal, d.keys, d.version, d.worth, d.aimed = g, goal, keys, g.version, g.lookups, !g.hasShortcuts()
	d.aimX, d.aimY = g.coordinates(int32(asker))
	d.begin(goal, d.left(goal))
	return d
}

func (d *distances) left(c Cell) uint32 {
	if !d.aimed {
		return 0
	}
	x, y := d.grid.coordinates(int32(c))
	return d.grid.leastSteps(x-d.aimX, y-d.aimY)
}

// from returns a cell's distance, or nowhere if that is over a limit.
func (d *distances) from(c Cell, limit uint32) uint32 {
	t := d.at(c)
	if t.round != d.round+1 {
		d.searchFor(t, limit+d.left(c))
	}
	if t.round != d.round+1 || t.cost > limit {
		return nowhere
	}
	return t.cost
}

func (d *distances) searchFor(wanted *trace, rank uint32) {
	var buffer [12]Step
	for wanted.round != d.round+1 {
		c, sofar := d.take(rank)
		if c == 0 {
			return
		}
		for _, step := range d.grid.Steps(buffer[:0], c, d.keys, true) {
			if cost := sofar + step.cost; d.gains(step.To, cost) && cost < nowhere {
				d.reach(step.To, c, cost, cost+d.left(step.To))
			}
		}
	}
}
