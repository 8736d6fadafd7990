package components

import "github.com/yohamta/donburi"

// Name lets tree files refer to an entity, as "player" or "north-gate". Of entities with one name, the oldest has it.
var Name = donburi.NewComponentType[string]().SetName("Name")
