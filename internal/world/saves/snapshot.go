package saves

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/internal/tree/eval"
	"github.com/thicket/thicket/internal/world"
	"github.com/thicket/thicket/internal/world/rewind"
)

// Snapshot is a copy of a world's memory, hints and all, so that the frame after a restore has nothing to work out again.
type Snapshot struct {
	world     *world.World
	whole     bool
	resources []any
	image     rewind.Image
}

// Take replaces what the snapshot held.
func (s *Snapshot) Take(w *world.World) error {
	s.world, s.whole = w, false
	s.image.Clear()
	s.image.Home = w.Donburi
	for i := range sections {
		if err := sections[i].keep(s); err != nil {
			return err
		}
	}
	s.whole = true
	return nil
}

// Of reports whether the snapshot holds a world.
func (s *Snapshot) Of(w *world.World) bool { return s.whole && s.world == w }

// Restore fails only if a value that marshals itself does, and has then restored all the rest.
func (s *Snapshot) Restore() error {
	err := s.image.Restore()
	s.world.Resources = append(slices.DeleteFunc(s.world.Resources, rewind.IsState), s.resources...)
	s.world.Rewound()
	return err
}

func (s *Snapshot) keepEntities() error {
	c := s.world
	if slices.Contains(c.Local, donburi.IComponentType(components.Brain)) {
		return errors.New("Options.Local lists Brain")
	}
	return s.image.KeepWorld(c.Donburi, c.Local)
}

func (s *Snapshot) keepCore() error {
	if s.image.Keep(s.world); s.image.Err() != nil {
		return cmp.Or(blame(s.world), s.image.Err())
	}
	return nil
}

// blame finds the leaf or the variable that a snapshot has refused, by trying each alone.
func blame(w *world.World) error {
	trial := rewind.Image{Home: w.Donburi}
	values := w.Board.Values()
	for _, name := range slices.Sorted(maps.Keys(values)) {
		if err := trial.KeepResource(values[name]); err != nil {
			return fmt.Errorf("variable %q: %w", name, err)
		}
	}
	var list [eval.ChunkSize]eval.Row
	for _, c := range w.Chunks {
		for node, column := range c.State.Memory() {
			if err := trial.KeepResource(&column); err != nil {
				return fmt.Errorf("tree %q: %w", c.Tree.Name(), stateError(node, err))
			}
		}
		for _, v := range c.Tree.Variables() {
			for _, row := range c.State.Agents().Rows(&list) {
				if err := trial.KeepResource(c.State.Variable(v, row)); err != nil {
					return fmt.Errorf("tree %q: variable %q: %w", c.Tree.Name(), v.Path, err)
				}
			}
		}
	}
	return nil
}

func (s *Snapshot) keepResources() error {
	clear(s.resources)
	s.resources = s.resources[:0]
	for _, resource := range s.world.Resources {
		if !rewind.IsState(resource) {
			continue
		}
		s.resources = append(s.resources, resource)
		if err := s.image.KeepResource(resource); err != nil {
			return fmt.Errorf("resource %s: %w", reflect.TypeOf(resource).Elem(), err)
		}
	}
	return nil
}
