package sense

import (
	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/internal/base/simd"
	"github.com/thicket/thicket/internal/world"
	"github.com/thicket/thicket/internal/world/storage"
)

// single is the columns of one sensor.
type single struct {
	entity   [1]donburi.Entity
	position components.Vec2
	pointers [6]storage.Pointer
	row      rowList
}

func only[T any](slot []storage.Pointer, held *T) simd.Column[T] {
	if slot[0] = storage.Pointer(held); held == nil {
		return simd.Column[T]{}
	}
	return simd.ColumnOf[T](simd.Raw{Pointers: simd.View(slot)})
}

// LookFor is Index and Look for one agent, in its turn.
func (p *System) LookFor(agent donburi.Entity) {
	if p.single == nil {
		p.single = new(single)
	}
	w, one, placed := p.world, p.single, false
	sensor, target := world.Find(w, agent, components.Sensor), world.Find(w, agent, components.Target)
	if one.position, placed = w.PositionOf(agent); !placed || sensor == nil || target == nil {
		return
	}
	slots := one.pointers[:]
	e := sensorColumns{
		sensors: only(slots, sensor), targets: only(slots[1:], target), memories: only(slots[2:], world.Find(w, agent, components.Memory)),
		visions: only(slots[3:], world.Find(w, agent, components.Vision)), facings: only(slots[4:], world.Find(w, agent, components.Facing)),
	}
	one.entity[0], e.Entities, e.From = agent, one.entity[:], only(slots[5:], &one.position)
	rows, reach := one.row[:1], sensor.Range
	if !e.visions.Absent() {
		reach = max(reach, e.visions.At(0).LoseRange)
	}
	if w.Gather(one.position, reach, max(sensor.Mask, 1)); !e.memories.Absent() {
		e.forgetTheDead(w, rows)
	}
	if w.Choices.InUse() {
		rows = p.holdChoices(&p.scratches[0], &e, rows, &one.row)
	}
	p.lookOneByOne(&p.scratches[0], &e, rows)
}
