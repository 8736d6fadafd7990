// Package nav is the engine behind ecs/nav: walls, and paths on a grid.
//
// The grid is cut into blocks of 16 by 16 cells, with gates in their edges and
// the ways between a block's gates worked out. A search goes from gate to gate
// and leaves signs there, which all who are bound for the same block follow. So
// memory grows with what was searched, and a later search ends where it meets
// an earlier one. Agents head for the farthest point of their way in plain
// sight. A clear straight line and an unreachable goal need no search.
//
// Among costs a block has more gates, a short trip gets a search of its own
// (receipt.go), and a line is taken only if it is no dearer than the way (follow.go).
//
// A changed cell has its block worked out again, and only the routes near it
// are reviewed. Each size of body has blocks of its own, which
// are made when it is first used.
//
// Forks share a level's tiles until they change a cell, and then still all the blocks that it does not touch.
package nav
