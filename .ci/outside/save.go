package main

import (
	"encoding/binary"
	"fmt"
	"io"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/ecs"
)

// record is the game's own part of an entity.
type record struct {
	Place  place
	Health int64
}

func (g *game) records() (all [2]record) {
	for i, entry := range g.cast() {
		all[i] = record{*places.Get(entry), int64(*health.Get(entry))}
	}
	return all
}

func (g *game) save(out io.Writer) error {
	if err := binary.Write(out, binary.LittleEndian, g.records()); err != nil {
		return err
	}
	return g.ai.Save(out, ecs.SaveOptions{ID: func(e donburi.Entity) (uint64, bool) {
		i := slices.IndexFunc(g.cast(), func(entry *donburi.Entry) bool { return entry.Entity() == e })
		return uint64(i), i >= 0
	}})
}

func (g *game) load(in io.Reader, trees []*bt.Tree) error {
	var records [2]record
	if err := binary.Read(in, binary.LittleEndian, &records); err != nil {
		return err
	}
	cast := g.cast()
	for i, entry := range cast {
		places.SetValue(entry, records[i].Place)
		health.SetValue(entry, int(records[i].Health))
	}
	report, err := g.ai.Load(in, ecs.LoadOptions{Trees: trees, Entity: func(id uint64) (donburi.Entity, bool) {
		if id >= uint64(len(cast)) {
			return donburi.Null, false
		}
		return cast[id].Entity(), true
	}})
	if err == nil && len(report.Restarted)+len(report.Dropped) > 0 {
		return fmt.Errorf("the load was not exact: %+v", report)
	}
	return err
}
