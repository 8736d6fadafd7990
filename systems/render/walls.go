package render

import (
	btecs "github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/ecs/nav"
)

func terrainOf(world *btecs.World) nav.Terrain {
	if terrain := btecs.Resource[nav.Terrain](world); terrain != nil {
		return *terrain
	}
	return nav.Terrain{}
}

// tiled is a nav.Grid, or a game's own walls with the same methods.
type tiled interface {
	Bounds() (least, greatest vec)
	CellSize() float64
	Size() (width, height int)
	Blocked(x, y int) bool
}

// addWalls draws each run of blocked cells in view as one rectangle.
func (r *Renderer) addWalls(v *view, grid tiled) {
	least, _ := grid.Bounds()
	origin, _ := v.project(least, 0)
	side := grid.CellSize() * v.scale
	width, height := grid.Size()
	left, right := cellsInView(origin.X, side, v.middle.X, v.half.X, width)
	top, bottom := cellsInView(origin.Y, side, v.middle.Y, v.half.Y, height)
	for y := top; y < bottom; y++ {
		for x := left; x < right; x++ {
			start := x
			for x < right && grid.Blocked(x, y) {
				x++
			}
			if x > start {
				r.mesh.rect(origin.X+float64(start)*side, origin.Y+float64(y)*side, origin.X+float64(x)*side, origin.Y+float64(y+1)*side, r.wall)
			}
		}
	}
}

func cellsInView(origin, side, middle, half float64, count int) (first, end int) {
	from, to := max((middle-half-origin)/side, 0), min((middle+half-origin)/side+1, float64(count))
	if !(from < to) { // or NaN
		return 0, 0
	}
	return int(from), int(to)
}
