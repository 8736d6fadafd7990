package ecs

import "github.com/thicket/thicket/internal/world"

// SetResource stores the world's one value of type T, such as a map that leaves consult. nil removes it.
// Do not call it from a parallel leaf.
func SetResource[T any](w *World, resource *T) { world.SetResource(w.state(), resource) }

// Resource returns the world's value of type T, or nil if it has none.
func Resource[T any](w *World) *T { return world.Resource[T](w.state()) }
