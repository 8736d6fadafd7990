package nav

import (
	"iter"

	"github.com/thicket/thicket/components"
	engine "github.com/thicket/thicket/internal/world/nav"
)

// Moves is a way of getting about on a grid.
type Moves = engine.Moves

// With all but Freely and SideView, agents step from cell to cell, and sight goes from the middle of one cell to that of another.
// A diagonal step costs as much as a straight one.
const (
	// Freely is in any direction, with round bodies.
	Freely = engine.Freely
	// FourWay is up, down, left and right.
	FourWay = engine.FourWay
	// EightWay adds the diagonals, but never round the corner of a wall.
	EightWay = engine.EightWay
	// EightWayPastCorners allows a diagonal step past one wall, but not between two.
	EightWayPastCorners = engine.EightWayPastCorners
	// EightWayBetweenWalls allows every diagonal step.
	EightWayBetweenWalls = engine.EightWayBetweenWalls
	// SideView is for platformers. Agents with a components.Platformer run and jump, and the others fly.
	SideView = engine.SideView
)

// FieldOfView yields the column and row of each cell that is seen from a place, up to some distance: the open ones
// of which [Grid.Sees] is true, and the walls beside those. So whoever the player sees can see the player.
func (g *Grid) FieldOfView(from Vec2, distance float64) iter.Seq2[int, int] {
	return g.engine().FieldOfView(from, distance)
}

// Adjacent reports whether one step leads from the cell of one point to that of another, or would if that were no wall. Links do not count.
func (g *Grid) Adjacent(from, to Vec2) bool {
	return g.engine().Adjacent(g.engine().CellAt(from), g.engine().CellAt(to))
}

// Tile is what an open cell of a [SideView] holds.
type Tile = engine.Tile

const (
	// Air is nothing.
	Air = engine.Air
	// Platform bears a body on its top, and lets one through from below.
	Platform = engine.Platform
	// Ladder can be climbed. The top of the highest is a Platform.
	Ladder = engine.Ladder
)

// Tile returns Air for a cell outside the grid.
func (g *Grid) Tile(x, y int) Tile { return g.engine().Tile(x, y) }

// SetTile panics if the cell is outside the grid.
func (g *Grid) SetTile(x, y int, tile Tile) { g.engine().SetTile(x, y, tile) }

// Jumps lists the jumps, drops and climbs that a body can make in a [SideView], for drawing. Their kinds are "jump", "drop" and "ladder".
// They are worked out when they are first needed, and again after each change of the grid, so call it while a level loads to spare a frame that work.
func (g *Grid) Jumps(body components.PlatformerData) []PlacedLink {
	if side := g.engine().SideFor(engine.Body(body)); side != nil {
		return placed(side.Crossings())
	}
	return nil
}
