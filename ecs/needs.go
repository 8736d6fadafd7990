package ecs

import (
	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
)

// need is a component that a leaf cannot run without.
type need struct {
	donburi.IComponentType
	// exact is false if components.Position stands for whichever component the world keeps positions in.
	exact bool
}

func needsOf(list []donburi.IComponentType, exact bool) (needs []bt.Need) {
	for _, c := range list {
		needs = append(needs, need{c, exact})
	}
	return needs
}

// lacks returns the component that a need means in this world, if an entity does not have it.
func (w *World) lacks(entry *donburi.Entry, wanted bt.Need) (donburi.IComponentType, bool) {
	n, ok := wanted.(need)
	if !ok {
		return nil, false
	}
	if !n.exact && n.IComponentType == components.Position {
		n.IComponentType = w.core.Positions.Component
	}
	return n.IComponentType, !entry.HasComponent(n.IComponentType)
}

// missingComponent is a batch leaf's complaint about some of its agents.
type missingComponent struct {
	agents    bt.Mask
	component string
}

func (m missingComponent) Error() string {
	return "the leaf needs the component " + m.component + ", which the entity lacks"
}
