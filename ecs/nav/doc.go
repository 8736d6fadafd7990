// Package nav gives agents walls to see and slide against, and paths around
// them. Most games need [ParseGrid] or [NewGrid], and [Terrain].
//
// A game implements [Walls] and [Paths] itself, or takes the tile [Grid], which
// is both:
//
//   - [NewGrid] and [ParseGrid] build a level. [Grid.SetBlocked] works its doors,
//     and [Grid.SetCost] lays mud and roads.
//   - [Terrain] hands it to the systems, and most games need no more.
//   - [Grid.Fork] gives each of many worlds its own grid over one level.
//   - [Grid.Sees] tests a line of sight, and [Grid.Slide] moves a round body.
//   - [Grid.Next] says where to head, and [Grid.Plan] searches, once a frame.
//   - [Grid.Path] lists a whole route for drawing.
//
// Everything outside a grid is wall, but a body that starts out there can walk in.
//
// # Goroutines and determinism
//
// SetBlocked, SetCost, Plan, saving, and a world's snapshots and hash need the grid to
// themselves. All other methods may be called from many goroutines at once.
// No answer depends on the order of those calls or on the architecture, and a
// grid saved in any frame goes on exactly as the unsaved one does.
package nav
