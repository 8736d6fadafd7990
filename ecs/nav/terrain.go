package nav

// Terrain is a world's walls and paths. systems.New makes it a resource of the world, so that leaves can reach it.
// Either field may be nil. Set them between frames, as when the level changes.
type Terrain struct {
	Walls Walls
	Paths Paths
}
