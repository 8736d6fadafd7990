package rewind

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"unsafe"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/internal/world/storage"
)

// KeepWorld copies a donburi world: its entities, with their ids and their order, and all components but the local ones.
// Restoring it calls none of the world's callbacks.
func (im *Image) KeepWorld(world donburi.World, local []donburi.IComponentType) error {
	kept := Extra[storage.Entities](im)
	if err := kept.Keep(world, local); err != nil {
		return err
	}
	im.locals.reset(world, local)
	for index, a := range world.Archetypes() {
		if a.Count() == 0 {
			continue
		}
		for i, c := range a.ComponentTypes() {
			if i == 0 && storage.IsBus(a.ComponentTypes()) {
				if err := im.keepBus(world.Entry(a.Entities()[0])); err != nil {
					return fmt.Errorf("event %s: %w", c.Typ(), err)
				}
			} else if !slices.Contains(local, c) {
				if im.keepCells(planOf(c.Typ(), deep), kept.Cells(index, i)); im.finish() != nil {
					return fmt.Errorf("component %s: %w", cmp.Or(c.Name(), c.Typ().String()), im.err)
				}
			}
		}
	}
	return nil
}

func (im *Image) keepBus(entry *donburi.Entry) error {
	bus, err := storage.BusOf(entry)
	if bus.At == nil {
		return err
	}
	im.keep(planOf(bus.Type, deep), bus.At, 1, nil)
	return im.finish()
}

// locals knows where a world's local components are, since a pointer from another component does not make one of them state.
type locals struct {
	world      donburi.World
	components []donburi.IComponentType
	cells      map[unsafe.Pointer]bool // listed when first needed
}

func (l *locals) reset(world donburi.World, components []donburi.IComponentType) {
	l.world, l.components = world, components
	clear(l.cells)
}

func (l *locals) has(at unsafe.Pointer, t reflect.Type) bool {
	if !slices.ContainsFunc(l.components, func(c donburi.IComponentType) bool { return c.Typ() == t }) {
		return false
	}
	if len(l.cells) == 0 {
		if l.cells == nil {
			l.cells = map[unsafe.Pointer]bool{}
		}
		l.cells[nil] = true // so that a world with none is searched only once
		for _, c := range l.components {
			for _, cells := range storage.TablesOf(l.world).Table(int(c.Id())) {
				for _, cell := range cells {
					l.cells[cell] = true
				}
			}
		}
	}
	return l.cells[at]
}
