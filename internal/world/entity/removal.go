package entity

import (
	"weak"

	"github.com/yohamta/donburi"
)

// removalHook is all that donburi holds of the Entities, since it keeps its callbacks for good.
type removalHook struct {
	strong *Entities
	weak   weak.Pointer[Entities]
}

// Release lets the Entities be collected although their world lives on. They stay right for as long as anyone can ask.
func (es *Entities) Release() { *es.removalHook = removalHook{weak: weak.Make(es)} }

func (t *removalHook) entities() *Entities {
	if t.strong != nil {
		return t.strong
	}
	return t.weak.Value()
}

func (t *removalHook) born(world donburi.World, e donburi.Entity) {
	if es := t.entities(); es != nil {
		es.born(world, e)
	}
}

func (t *removalHook) died(_ donburi.World, e donburi.Entity) {
	if es := t.entities(); es != nil {
		es.died(e)
	}
}
