// Package saves knows what a world's state is. It writes that to a save and reads it back, keeps it in a snapshot, and hashes it.
package saves

import (
	"reflect"

	"github.com/thicket/thicket/internal/world"
	"github.com/thicket/thicket/internal/world/neighbours"
	"github.com/thicket/thicket/internal/world/rewind"
)

// section is one part of the state, and all that is done with it. The list below names no fields, so it must give every one.
type section struct {
	write func(*saver) error
	read  func(*Loader)
	keep  func(*Snapshot) error
	hash  func(*Hasher) uint64
}

// sections is in the order of a save: see format.go.
var sections = [...]section{
	{(*saver).saveEntities, (*Loader).readEntities, (*Snapshot).keepEntities, (*Hasher).entities},
	{(*saver).saveClock, (*Loader).readClock, (*Snapshot).keepCore, (*Hasher).clock},
	{(*saver).saveComponents, (*Loader).readComponents, keptAlready, (*Hasher).components},
	{(*saver).saveBrains, (*Loader).readBrains, keptAlready, (*Hasher).brains},
	{(*saver).saveBoard, (*Loader).readBoard, keptAlready, (*Hasher).board},
	{(*saver).saveChunks, (*Loader).readChunks, keptAlready, (*Hasher).chunks},
	{(*saver).saveResources, (*Loader).readResources, (*Snapshot).keepResources, (*Hasher).resources},
}

// keptAlready is for what lies in donburi's tables or in world.World, of which a snapshot takes everything.
func keptAlready(*Snapshot) error { return nil }

// savedResources returns those that marshal themselves, by the name of their type.
func savedResources(w *world.World) map[string]rewind.Marshaler {
	all := map[string]rewind.Marshaler{}
	for _, held := range w.Resources {
		if resource, ok := held.(rewind.Marshaler); ok {
			all[reflect.TypeOf(held).Elem().String()] = resource
		}
	}
	return all
}

// clockOf leaves out the lists that take work to make.
func clockOf(c *world.World) savedClock {
	return savedClock{
		Seed: c.Seed, Frame: c.Frame, Looks: c.Looks, LastSerial: c.LastSerial, Now: c.Now, Step: c.Step, Noises: c.Noises, Moved: c.Moved,
		Homeless: c.Homeless, Unheard: c.Unheard, Acts: c.Acts, ByTurns: c.ByTurns,
	}
}

// sensedOf leaves out what the last query of a turn has gathered.
func sensedOf(c *world.World) (items []neighbours.Item, reach float64) {
	if c.ByTurns {
		return nil, 0
	}
	return c.Sensed.Contents()
}
