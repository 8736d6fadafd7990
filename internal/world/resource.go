package world

import (
	"slices"

	"github.com/thicket/thicket/internal/world/nav"
)

func SetResource[T any](w *World, resource *T) {
	w.Resources = slices.DeleteFunc(w.Resources, func(held any) bool {
		_, same := held.(*T)
		return same
	})
	if resource != nil {
		w.Resources = append(w.Resources, resource)
	}
	w.ReadTerrain()
}

func Resource[T any](w *World) *T {
	// Leaves ask once a batch, and a few type assertions are much quicker than a map.
	for _, held := range w.Resources {
		if resource, ok := held.(*T); ok {
			return resource
		}
	}
	return nil
}

// ReadTerrain brings Ground up to date. Each stage begins with it, since the game may have set the terrain's fields.
func (w *World) ReadTerrain() {
	var terrain nav.Terrain
	if set := Resource[nav.Terrain](w); set != nil {
		terrain = *set
	}
	if !w.Ground.StandsFor(terrain) {
		w.Ground = nav.GroundOf(terrain, w.unit)
	}
}
