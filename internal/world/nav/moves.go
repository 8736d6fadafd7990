package nav

import "slices"

// Moves is ecs/nav's.
type Moves uint8

const (
	Freely Moves = iota
	FourWay
	EightWay
	EightWayPastCorners
	EightWayBetweenWalls
	SideView
)

// OnCells reports whether the grid is for a game that moves by steps.
func (g *Grid) OnCells() bool { return g.options.Moves-FourWay <= EightWayBetweenWalls-FourWay }

// FromTheSide reports whether it is for a platformer.
func (g *Grid) FromTheSide() bool { return g.options.Moves == SideView }

// CellAt returns 0 for a point off the map.
func (g *Grid) CellAt(p Vec2) Cell {
	if p = g.toCells(p); !g.contains(p) {
		return 0
	}
	return Cell(g.at(p))
}

// Cells returns a number that all cells are below.
func (g *Grid) Cells() int { return len(g.wall) }

// CellOf numbers a cell that the grid has.
func (g *Grid) CellOf(x, y int) Cell { return Cell(g.index(x, y)) }

// Coordinates is the reverse of CellOf.
func (g *Grid) Coordinates(c Cell) (x, y int) { return g.coordinates(int32(c)) }

// Middle returns a cell's.
func (g *Grid) Middle(c Cell) Vec2 { return g.Center(g.coordinates(int32(c))) }

// Wall reports whether a cell is one.
func (g *Grid) Wall(c Cell) bool { return g.wall[c] }

// Step is a move to a cell, by a link or else to a neighbour.
type Step struct {
	To   Cell
	cost uint32
	Link *Crossing
}

func (g *Grid) directions() int {
	if g.options.Moves == FourWay {
		return 4
	}
	return len(steps)
}

// neighbour returns the cell in one of the directions, or 0 if the corners are in the way. It may be a wall.
func (g *Grid) neighbour(c Cell, direction int) Cell {
	across, down := Cell(steps[direction].x), Cell(steps[direction].y)*Cell(g.stride)
	if direction >= 4 {
		switch a, b := g.wall[c+across], g.wall[c+down]; g.options.Moves {
		case EightWayBetweenWalls:
		case EightWayPastCorners:
			if a && b {
				return 0
			}
		default:
			if a || b {
				return 0
			}
		}
	}
	return c + across + down
}

// Adjacent reports whether one step leads from a cell to another, or would if that were no wall.
func (g *Grid) Adjacent(from, to Cell) bool {
	if apart := max(to-from, from-to); from == 0 || to == 0 || apart > Cell(g.stride)+1 {
		return false
	}
	for direction := range g.directions() {
		if g.neighbour(from, direction) == to {
			return true
		}
	}
	return false
}

// Steps appends those that one with some keys can take from a cell, or backwards those that lead to it, if nobody is in the way.
func (g *Grid) Steps(list []Step, c Cell, keys uint32, backwards bool) []Step {
	for direction := range g.directions() {
		if next := g.neighbour(c, direction); !g.wall[next] {
			cost := uint32(plainWeight)
			if g.uneven > 0 && backwards {
				cost = uint32(g.weights[c])
			} else if g.uneven > 0 {
				cost = uint32(g.weights[next])
			}
			list = append(list, Step{To: next, cost: cost})
		}
	}
	if !g.HasLinks() || g.wall[c] {
		return list
	}
	f := g.indexed()
	arcs := f.leaving
	if backwards {
		arcs = f.arriving
	}
	for _, i := range arcs[c] {
		a := &f.arcs[i]
		far := a.To
		if backwards {
			far = a.From
		}
		if next := g.CellAt(far); a.admits(keys) && !g.wall[next] {
			list = append(list, Step{next, g.stepCost(a), a})
		}
	}
	return list
}

func (g *Grid) stepCost(c *Crossing) uint32 {
	return max(uint32(float64(g.cellsFor(c)*plainWeight)+0.5), 1)
}

// leastSteps is the least that a way between two cells can cost, if it takes no link.
func (g *Grid) leastSteps(dx, dy int) uint32 {
	dx, dy = max(dx, -dx), max(dy, -dy)
	if g.options.Moves == FourWay {
		dx += dy
	}
	return uint32(max(dx, dy) * int(plainWeight-g.cheap))
}

func (g *Grid) hasShortcuts() bool {
	return slices.ContainsFunc(g.Links(), func(c Crossing) bool {
		ax, ay, _ := g.Cell(c.From)
		bx, by, _ := g.Cell(c.To)
		return g.stepCost(&c) < g.leastSteps(ax-bx, ay-by)
	})
}
