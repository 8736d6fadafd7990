package bench

import (
	"github.com/anaseto/gruid"
	"github.com/anaseto/gruid/paths"
)

// gruidHunt is the hunt written by hand. With one map of distances for all, which is the quickest way, monsters queue behind each other.
// With a path for each, they go round each other as Thicket's do.
type gruidHunt struct {
	*hunt
	paths     *paths.PathRange
	neighbors []gruid.Point
	goRound   bool
}

func newGruidHunt(h *hunt, goRound bool) *gruidHunt {
	return &gruidHunt{hunt: h, paths: paths.NewPathRange(gruid.NewRange(0, 0, h.width, h.height)), goRound: goRound}
}

// Neighbors is for gruid's searches.
func (g *gruidHunt) Neighbors(p gruid.Point) []gruid.Point {
	g.neighbors = g.neighbors[:0]
	for _, way := range fourWays {
		if next := p.Add(way); !g.walls[g.index(next)] {
			g.neighbors = append(g.neighbors, next)
		}
	}
	return g.neighbors
}

// Cost makes another monster worth a detour.
func (g *gruidHunt) Cost(_, to gruid.Point) int {
	if g.taken[g.index(to)] {
		return 4
	}
	return 1
}

// Estimation is for gruid's A*.
func (g *gruidHunt) Estimation(from, to gruid.Point) int { return paths.DistanceManhattan(from, to) }

func (g *gruidHunt) round() {
	g.playersTurn(func(int) {})
	g.paths.BreadthFirstMap(g, []gruid.Point{g.player}, len(g.walls))
	for i := range g.monsters {
		monster := &g.monsters[i]
		left := g.paths.BreadthFirstMapAt(*monster)
		if left == 1 {
			g.biters = append(g.biters, i)
		} else if to := g.stepFrom(*monster, left); g.free(to) {
			g.move(monster, to)
			g.steps++
		}
	}
}

// stepFrom searches only for a monster that is held up.
func (g *gruidHunt) stepFrom(from gruid.Point, left int) gruid.Point {
	for _, way := range fourWays {
		if to := from.Add(way); g.free(to) && g.paths.BreadthFirstMapAt(to) < left {
			return to
		}
	}
	if g.goRound {
		return g.paths.AstarPath(g, from, g.player)[1]
	}
	return from
}
