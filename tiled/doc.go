// Package tiled makes a level of a map from the Tiled editor, which the game has loaded with github.com/lafriks/go-tiled.
//
// [Read] gives a grid of the map's walls and costs, and its objects, each with the tree that its properties ask for.
// The game spawns those as it likes, with donburi or with package plain, and then calls [Level.AddPlaces].
// All distances are in the map's pixels.
package tiled
