package ecs

import "slices"

// SetResource stores the world's one value of type T, such as a map that leaves consult. nil removes it.
// Do not call it from a parallel leaf.
func SetResource[T any](w *World, resource *T) {
	w.resources = slices.DeleteFunc(w.resources, func(held any) bool {
		_, same := held.(*T)
		return same
	})
	if resource != nil {
		w.resources = append(w.resources, resource)
	}
}

// Resource returns the world's value of type T, or nil if it has none.
func Resource[T any](w *World) *T {
	// Leaves ask once a batch, and a few type assertions are much quicker than a map.
	for _, held := range w.resources {
		if resource, ok := held.(*T); ok {
			return resource
		}
	}
	return nil
}
