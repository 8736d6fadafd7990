package nav

import (
	"cmp"

	"github.com/thicket/thicket/internal/base/geom"
)

// Ground is a world's terrain as steering and the leaves use it. It gives a game's own walls and paths all that a grid has.
type Ground struct {
	Terrain
	Grid  *Grid // if the paths are one, or embed one
	Bare  bool  // the paths are just that grid
	walls *Grid // if the walls are just a grid
	cell  float64
	// Unit is the length in which default distances are given, and Arrived how far beyond its stop an agent counts as there.
	Unit, Arrived float64
}

// GroundOf takes the unit that the game has stated, or 0.
func GroundOf(t Terrain, unit float64) Ground {
	g := Ground{Terrain: t, Grid: embeddedIn(t.Paths), Bare: GridOf(t.Paths) != nil, walls: GridOf(t.Walls)}
	g.cell = cmp.Or(cellSizeOf(t.Paths), cellSizeOf(t.Walls), 1)
	g.Unit = cmp.Or(unit, g.cell)
	g.Arrived = float64(g.Unit * 0.1)
	return g
}

// StandsFor reports whether the ground is surely that of a terrain. A game's own types may not be comparable, and a load may change a cell's size.
func (g *Ground) StandsFor(t Terrain) bool {
	return !g.Own() && g.Terrain == t && (g.Grid == nil || g.Grid.CellSize() == g.cell) && (g.walls == nil || g.walls.CellSize() == g.cell)
}

func cellSizeOf(terrain any) float64 {
	if grid, ok := terrain.(interface{ CellSize() float64 }); ok {
		return grid.CellSize()
	}
	return 0
}

// OwnWalls reports whether the walls are of a type of the game's.
func (g *Ground) OwnWalls() bool { return g.Walls != nil && g.walls == nil }

// Own reports whether the walls or the paths are.
func (g *Ground) Own() bool { return g.OwnWalls() || g.Paths != nil && !g.Bare }

func (g *Ground) Sees(from, to Vec2) bool {
	if g.walls != nil {
		return g.walls.Sees(from, to)
	}
	return g.Walls == nil || g.Walls.Sees(from, to)
}

func (g *Ground) Slide(from, to Vec2, radius float64) Vec2 {
	switch {
	case g.walls != nil:
		return g.walls.Slide(from, to, radius)
	case g.Walls != nil:
		return g.Walls.Slide(from, to, radius)
	}
	return to
}

// End returns where a walk ends, which is short of a goal that there is no way to, or false if it cannot be made. It needs Paths.
func (g *Ground) End(from, goal Vec2, radius, stop float64) (end Vec2, ok bool) {
	if g.Bare {
		return g.Grid.Reach(from, goal, radius, stop)
	}
	leadsTo := func(place Vec2) bool {
		_, route := g.Paths.Next(from, place, radius)
		return route != Unreachable
	}
	if g.Grid != nil {
		if end, ok = g.Grid.Reach(from, goal, radius, stop); ok && leadsTo(end) {
			return end, true
		}
	}
	if leadsTo(goal) {
		return goal, true
	}
	// The places are fixed to the goal, so that one who walks to the nearest keeps to it.
	const places = 16
	end, ok = from, false
	for i := 0; i < places && stop > 0 && stop < geom.Far; i++ {
		place := geom.Add(goal, geom.Scale(geom.Around(float64(i)/places), stop))
		if (!ok || geom.DistanceSquared(from, place) < geom.DistanceSquared(from, end)) && leadsTo(place) {
			end, ok = place, true
		}
	}
	return end, ok
}

// Beside reports whether a body that is within stop of its goal has no wall between it and the end of its walk.
func (g *Ground) Beside(at, goal Vec2, radius, stop float64) bool {
	if g.Paths == nil || !(stop > 0) || g.Sees(at, goal) {
		return true
	}
	end, ok := g.End(at, goal, radius, stop)
	return ok && end != goal && g.Sees(at, end)
}

// WhyNot says why a walk has no End.
func (g *Ground) WhyNot(from, goal Vec2, radius, stop float64) string {
	if _, ok := g.End(from, goal, 0, stop); ok {
		return "its body is too wide for every way to the goal"
	}
	if grid := g.Grid; grid != nil {
		switch a, b := grid.toCells(from), grid.toCells(goal); {
		case !grid.contains(b):
			return "the goal is off the map"
		case !grid.open(b):
			return "the goal is inside a wall"
		case grid.contains(a) && !grid.open(a):
			return "it is inside a wall"
		}
	}
	return "no way leads to the goal"
}
