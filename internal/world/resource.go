package world

import (
	"cmp"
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

// Terrain returns the world's walls and paths. It is never nil.
func (w *World) Terrain() *nav.Terrain { return cmp.Or(Resource[nav.Terrain](w), &openGround) }

var openGround nav.Terrain
