package components

import "github.com/yohamta/donburi"

// Name lets tree files refer to an entity, as "player" or "north-gate". Of entities with one name, the oldest has it,
// age counting from when a system first met the entity. Those that none has met come last, in order of creation.
var Name = donburi.NewComponentType[string]().SetName("Name")
