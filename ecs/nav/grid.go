package nav

import (
	engine "github.com/thicket/thicket/internal/world/nav"
	"github.com/thicket/thicket/internal/world/rewind"
)

// The most cells that a grid can have along a side, and in all.
const (
	MaxSide  = engine.MaxSide  // 4,096
	MaxCells = engine.MaxCells // 1,048,576
)

// Options configures a [Grid]. The zero value works.
type Options struct {
	// CellSize is the side of a cell in world units. The default is 1.
	CellSize float64
	// Origin is the corner of cell (0, 0) with the least X and Y.
	// It must lie within 1e8 cells of the world's origin.
	Origin Vec2
	// Budget is the most that one Plan searches, in units of about the time that a cell takes.
	// The default is 12,288. It grows with a large crowd, and when agents have long been waiting.
	Budget int
	// MaxGoals is how many routes that nobody follows are kept for later. The default is 256.
	MaxGoals int
	// Moves says how agents get about. The default is freely, in any direction.
	Moves Moves
}

// Grid is a rectangle of square cells, each open or blocked, that implements
// [Walls] and [Paths]. Everything outside it is blocked. A cell includes its
// two edges of least X and Y. The zero Grid is for [Grid.UnmarshalBinary].
type Grid engine.Grid

func (g *Grid) engine() *engine.Grid { return (*engine.Grid)(g) }

func init() {
	rewind.Shortcut(func(g *Grid, im *rewind.Image) { g.engine().Keep(im) }, func(g *Grid, h *rewind.Hasher) uint64 { return g.engine().Hash(h) })
}

// NewGrid returns a grid of open cells. It panics if a side is under 1 or over
// [MaxSide], if there are more than [MaxCells], or if an option is out of range.
func NewGrid(width, height int, options Options) *Grid {
	return (*Grid)(engine.NewGrid(width, height, engine.Options(options)))
}

// ParseGrid builds a grid from rows of equal length, the first at y = 0.
// A '#' is a wall. Any other character is open, so a level can mark its own
// things in the same text. In a [SideView], '=' is a [Platform] and 'H' a [Ladder].
func ParseGrid(rows []string, options Options) (*Grid, error) {
	g, err := engine.ParseGrid(rows, engine.Options(options))
	return (*Grid)(g), err
}

// Fork returns a grid with doors, costs and routes of its own over the same level. Give one to each world.
// It starts with this grid's walls, costs and options as they are now, and with no routes. Later changes of either do not reach the other.
//
// Forks share what they have not changed, so they are quick to make and small. Fork may be called from many goroutines,
// also while this grid is in use, and each fork may run on a goroutine of its own.
//
// A fork's save holds only how it differs from its level, which is the original grid as it was when forked.
// A fork of a fork has the same level, and counts the changes that it inherits as its own.
func (g *Grid) Fork() *Grid { return (*Grid)(g.engine().Fork()) }

// Prepare does now the pass over the whole grid that the first path needs, so that no frame has to.
// It serves bodies up to a cell wide, and those with the given radii. A level and its forks share the result.
// systems.New calls it, with no radii, for the grid that it is given.
func (g *Grid) Prepare(radii ...float64) { g.engine().Prepare(radii...) }

// Size returns the number of columns and rows.
func (g *Grid) Size() (width, height int) { return g.engine().Size() }

// CellSize returns the side of a cell in world units.
func (g *Grid) CellSize() float64 { return g.engine().CellSize() }

// Bounds returns the grid's least and greatest corners in world units.
func (g *Grid) Bounds() (least, greatest Vec2) { return g.engine().Bounds() }

// Version returns a number that grows when a wall or a cost changes or a save is
// loaded, so that a renderer knows when to redraw. It is not saved.
func (g *Grid) Version() uint64 { return g.engine().Version() }

// Cell returns the cell that holds p, or -1, -1 and false if p is outside the grid.
func (g *Grid) Cell(p Vec2) (x, y int, inside bool) { return g.engine().Cell(p) }

// Center returns the middle of a cell in world units.
func (g *Grid) Center(x, y int) Vec2 { return g.engine().Center(x, y) }

// Blocked reports whether a cell is a wall or outside the grid.
func (g *Grid) Blocked(x, y int) bool { return g.engine().Blocked(x, y) }

// SetBlocked makes a cell a wall or opens it. Agents go on along their old ways until Plan has found new ones.
// It panics if the cell is outside the grid.
func (g *Grid) SetBlocked(x, y int, blocked bool) { g.engine().SetBlocked(x, y, blocked) }

// Cost returns what it costs to cross a cell, which is 1 unless set.
func (g *Grid) Cost(x, y int) float64 { return g.engine().Cost(x, y) }

// SetCost makes paths avoid a cell, as for mud, or prefer it, as for a road: crossing it counts as so many cells.
// The cost is rounded to a tenth, and kept from 0.2 to 25. It changes nobody's speed.
// SetCost panics if the cell is outside the grid, or the cost is not positive.
func (g *Grid) SetCost(x, y int, cost float64) { g.engine().SetCost(x, y, cost) }

// Sees reports whether the line between two points crosses open cells only.
// It is the same in both directions. A line may graze the corner of one wall,
// but not pass between two walls that meet at a corner. A point in a wall,
// outside the grid or not finite sees nothing.
func (g *Grid) Sees(from, to Vec2) bool { return g.engine().Sees(from, to) }

// Slide returns where a round body ends when it tries to move between two
// points: exactly to if nothing is in the way, and otherwise as far as it gets
// by sliding along walls and around corners. No speed takes it through a wall.
//
// A body that starts in a wall, as when a door closes on it, is first put at
// the nearest open place. For a few calls of Plan after a wall is built, that
// is on the body's own side of any older wall. With no place within 16 cells it
// stays where it is. A body off the grid moves freely, and comes in wherever the
// edge is open. A body too wide for the place it is in can move, but not deeper
// into a wall. A radius that is negative or NaN counts as 0.
// If either point is not finite, the result is from.
func (g *Grid) Slide(from, to Vec2, radius float64) Vec2 { return g.engine().Slide(from, to, radius) }

// Next returns a point that a round body can head straight for on its way to
// goal: the goal itself once the line to it is plainly clear. Unless the status is
// [Found], the waypoint is from. Ask again each frame, or at least every 60
// while the status is [Pending], after which the request may be dropped.
//
// A goal too near a wall for the body is replaced by the nearest place where the
// body fits. For a goal on a wall cell, the body goes to the side of that cell
// with the cheapest way, and for one up to 16 cells off the grid, to the edge.
// A goal deeper in a wall, or a point that is not finite, is [Unreachable].
// A body in a wall starts from where [Grid.Slide] lets it out, and one off the
// grid heads for the nearest opening that leads to its goal.
//
// Once warm, Next allocates nothing, and its time does not grow with the trip.
func (g *Grid) Next(from, goal Vec2, radius float64) (waypoint Vec2, status Route) {
	return g.engine().Next(from, goal, radius)
}

// Path appends to dst the way that is known between two points, for drawing:
// from, then the centres of the cells between unless the line is clear, then
// the goal. Agents round off its corners. It appends nothing if the way is
// pending or there is none. Path asks for no search and affects no other call.
func (g *Grid) Path(dst []Vec2, from, goal Vec2) []Vec2 { return g.PathOf(dst, from, goal, 0) }

// PathOf is [Grid.Path] for a body that may be wider than a cell.
func (g *Grid) PathOf(dst []Vec2, from, goal Vec2, radius float64) []Vec2 {
	return g.engine().PathOf(dst, from, goal, radius)
}

// Reach returns where a round body would end a walk to goal, and whether it can make one. It needs no search.
// The end is the goal itself, or the nearest place where the body fits if the goal is by a wall. For a goal on a wall cell
// it is the nearest side that the body can reach, though [Grid.Next] may lead to another. If there is no way to it,
// as to a point inside a building, the end is the nearest place within stop of it to which there is one.
func (g *Grid) Reach(from, goal Vec2, radius, stop float64) (end Vec2, ok bool) {
	return g.engine().Reach(from, goal, radius, stop)
}

// Plan searches for earlier calls of [Grid.Next], as far as [Options.Budget] goes, and leaves the rest for next time.
// Call it once a frame.
func (g *Grid) Plan() { g.engine().Plan() }

// Searched returns how much of their budgets all calls of Plan have used.
func (g *Grid) Searched() uint64 { return g.engine().Searched() }

// MarshalBinary saves the size, options, walls, costs and routes. It takes a bit for each cell,
// and a few bytes for each block that a route crosses. A fork saves only its routes and the cells that it has changed.
func (g *Grid) MarshalBinary() ([]byte, error) { return g.engine().MarshalBinary() }

// UnmarshalBinary replaces the grid, size and options included, with a saved one. Any error leaves the grid as it was.
//
// Load a fork's save into a fork of the same level, or of a patched one of the same size. The result is that level with the saved changes.
// If it has been patched, the routes are searched again.
func (g *Grid) UnmarshalBinary(data []byte) error { return g.engine().UnmarshalBinary(data) }
