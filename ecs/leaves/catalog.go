package leaves

import (
	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/ecs"
)

type needs = []donburi.IComponentType

// Catalog returns a catalog of everything stock, followed by a game's own leaves, scorers and types.
func Catalog(own ...bt.Definition) *bt.Catalog {
	return ecs.NewCatalog().With(
		hasTarget, targetWithin, targetAdjacent, near, remembers, atLink,
		alertAllies, attack, chase, chooseTarget, face, findPlace, flee, follow, idle, investigate, moveTo, patrol, rememberTarget, returnHome,
		stepAway, stepRandomly, stepToward, wander,
	).With(own...)
}
