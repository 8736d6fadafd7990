package components

import (
	"time"

	"github.com/yohamta/donburi"
)

// Weapon paces an agent's attacks, whichever nodes and trees they come from.
var Weapon = donburi.NewComponentType[WeaponData]().SetName("Weapon")

// WeaponData is the state of a weapon.
type WeaponData struct {
	// Ready is the time on the world's clock from which it can hit again.
	Ready time.Duration
}
