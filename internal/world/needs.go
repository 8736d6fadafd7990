package world

import (
	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/internal/tree/eval"
)

// Need is a component that a leaf cannot run without.
type Need struct {
	donburi.IComponentType
	// Exact is false if components.Position stands for whichever component the world keeps positions in.
	Exact bool
}

func NeedsOf(list []donburi.IComponentType, exact bool) (needs []eval.Need) {
	for _, c := range list {
		needs = append(needs, Need{c, exact})
	}
	return needs
}

// Lacks returns the component that a need means in this world, if an entity does not have it.
func (w *World) Lacks(entry *donburi.Entry, wanted eval.Need) (donburi.IComponentType, bool) {
	n, ok := wanted.(Need)
	if !ok {
		return nil, false
	}
	if !n.Exact && n.IComponentType == components.Position {
		n.IComponentType = w.Positions.Component
	}
	return n.IComponentType, !w.Positions.meets(n.IComponentType, entry.HasComponent)
}
