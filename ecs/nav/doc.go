// Package nav gives agents walls to see and slide against, and paths around
// them.
//
// A game implements [Walls] and [Paths] itself, or takes the tile [Grid], which
// is both:
//
//   - [NewGrid] and [ParseGrid] build a level; [Grid.SetBlocked] works its doors.
//   - [Grid.Sees] tests a line of sight.
//   - [Grid.Slide] moves a round body without entering a wall.
//   - [Grid.Next] says where to head; [Grid.Plan] searches, once a frame.
//   - [Grid.Path] lists a whole route for drawing.
//   - [Grid.MarshalBinary] saves the walls and the planner.
//
// Everything outside a grid is wall.
//
// # Paths
//
// Agents with the same goal cell share one search, which spreads from the goal
// in eight directions, cuts no corner, and stops just past the farthest agent
// that asked. A clear straight line and an unreachable goal need no search.
// While a moving goal's search is under way, its chasers follow the search of a
// cell that it has just left.
//
// Paths are planned for bodies less than one cell wide. A wider body is given
// the same paths, and Slide stops it at a gap that it does not fit.
//
// # Cost
//
// Plan searches at most [Options.Budget] cells. Each remembered goal takes four
// bytes for every cell of the grid. With more goals in use than
// [Options.MaxGoals], they take turns and the others are [Pending].
//
// A change of walls discards the searches that had reached the changed cell.
// It also costs one pass over the grid, outside the budget, to find which cells
// are still connected; changes made together share that pass.
//
// # Goroutines and determinism
//
// SetBlocked, Plan, MarshalBinary and UnmarshalBinary need the grid to
// themselves. All other methods may be called from many goroutines at once.
// No answer depends on the order of those calls or on the architecture, and a
// grid saved in any frame goes on exactly as the unsaved one does.
package nav
