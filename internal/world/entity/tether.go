package entity

import (
	"weak"

	"github.com/yohamta/donburi"
)

// tether is all that donburi holds of the Entities, since it keeps its callbacks for good.
type tether struct {
	strong *Entities
	weak   weak.Pointer[Entities]
}

// Release lets the Entities be collected although their world lives on. They stay right for as long as anyone can ask.
func (es *Entities) Release() { *es.tether = tether{weak: weak.Make(es)} }

func (t *tether) entities() *Entities {
	if t.strong != nil {
		return t.strong
	}
	return t.weak.Value()
}

func (t *tether) born(world donburi.World, e donburi.Entity) {
	if es := t.entities(); es != nil {
		es.born(world, e)
	}
}

func (t *tether) died(_ donburi.World, e donburi.Entity) {
	if es := t.entities(); es != nil {
		es.died(e)
	}
}
