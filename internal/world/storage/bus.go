package storage

import (
	"reflect"
	"sync"

	"github.com/yohamta/donburi"
)

// donburi's features/events keeps each bus in an entity of its own. Its first component claims to be of the event's type, but holds
// the subscribers and the queue. The second is a mark. Any others are the game's, whose OnCreate meets a bus like any entity.

// BusComponents is how many of a bus's components are donburi's.
const BusComponents = 2

// IsBus reports whether an archetype's components are those of an event bus.
func IsBus(layout []donburi.IComponentType) bool {
	if len(layout) < BusComponents {
		return false
	}
	mark := layout[1].Typ()
	return mark.Name() == "eventTypeData" && mark.PkgPath() == "github.com/yohamta/donburi/features/events"
}

var busTypes sync.Map // by the event's type

// Bus is what the first component of a bus really holds.
type Bus struct {
	// Type is a struct of Subscribers and a Queue. Reflection cannot reach donburi's own, so a test holds this one to it.
	Type    reflect.Type
	At      Pointer
	Waiting int // events
}

// BusOf returns the zero Bus for an entity that donburi has yet to fill in, as in an OnCreate callback.
func BusOf(entry *donburi.Entry) (Bus, error) {
	layout := entry.Archetype().ComponentTypes()
	held, ok := busTypes.Load(layout[0].Typ())
	if !ok {
		if layoutOf(layout[1].Typ()) != busMarkLayout {
			return Bus{}, errUnfamiliar("its events")
		}
		held = reflect.StructOf([]reflect.StructField{
			{Name: "Subscribers", Type: reflect.TypeFor[[]func()](), Tag: `save:"-"`},
			{Name: "Queue", Type: reflect.SliceOf(layout[0].Typ())},
		})
		busTypes.Store(layout[0].Typ(), held)
	}
	if At[busMark](entry.Component(layout[1])).process == nil {
		return Bus{}, nil
	}
	at := entry.Component(layout[0])
	return Bus{held.(reflect.Type), at, len(At[busData](at).queue)}, nil
}
