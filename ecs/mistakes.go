package ecs

import "fmt"

// Mistakes is a shim.
func (w *World) Mistakes() (all []string) {
	for _, name := range w.Unresolved() {
		all = append(all, fmt.Sprintf("nothing has the name %q", name))
	}
	return all
}
