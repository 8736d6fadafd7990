package rewind

import (
	"reflect"
	"slices"
	"sync"

	"github.com/yohamta/donburi"
)

// donburi's features/events keeps each bus in an entity of its own, under a component that claims to be of the event's type.

func isBusMark(c donburi.IComponentType) bool {
	return c.Typ().Name() == "eventTypeData" && c.Typ().PkgPath() == "github.com/yohamta/donburi/features/events"
}

// isBus takes an archetype's components.
func isBus(layout []donburi.IComponentType) bool {
	return len(layout) == 2 && slices.ContainsFunc(layout, isBusMark)
}

var buses sync.Map // by the event's type

// planIn returns the plan of what a component really holds in an archetype.
func planIn(layout []donburi.IComponentType, c donburi.IComponentType) *plan {
	if !isBus(layout) || isBusMark(c) {
		return planOf(c.Typ(), false)
	}
	bus, ok := buses.Load(c.Typ())
	if !ok {
		bus = planOf(reflect.StructOf([]reflect.StructField{
			{Name: "Subscribers", Type: reflect.TypeFor[[]func()](), Tag: `save:"-"`},
			{Name: "Queue", Type: reflect.SliceOf(c.Typ())},
		}), false)
		buses.Store(c.Typ(), bus)
	}
	return bus.(*plan)
}
