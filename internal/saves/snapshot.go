package saves

import (
	"errors"
	"fmt"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/internal/codec"
	"github.com/thicket/thicket/internal/core"
	"github.com/thicket/thicket/internal/rewind"
)

// Snapshot is a copy of a world's memory, hints and all, so that the frame after a restore has nothing to work out again.
type Snapshot struct {
	world     World
	whole     bool
	resources []any
	image     rewind.Image
	fit       map[*bt.Tree]bool // the trees whose state could be saved
}

// Take replaces what the snapshot held.
func (s *Snapshot) Take(w World) error {
	s.world, s.whole = w, false
	s.image.Clear()
	for i := range sections {
		if err := sections[i].keep(s); err != nil {
			return err
		}
	}
	s.whole = true
	return nil
}

// Of reports whether the snapshot holds a world.
func (s *Snapshot) Of(w *core.World) bool { return s.whole && s.world.Core == w }

// Restore fails only if a value that marshals itself does, and has then restored all the rest.
// It takes the world's resources, and returns them with those that marshal themselves as they were.
func (s *Snapshot) Restore(resources []any) ([]any, error) {
	err := s.image.Restore()
	s.world.Core.Rewound()
	return append(slices.DeleteFunc(resources, func(held any) bool {
		_, saved := held.(rewind.Marshaler)
		return saved
	}), s.resources...), err
}

func (s *Snapshot) keepEntities() error {
	c := s.world.Core
	if slices.Contains(c.Local, donburi.IComponentType(components.Brain)) {
		return errors.New("Options.Local lists Brain")
	}
	return s.image.KeepWorld(c.Donburi, c.Local)
}

func (s *Snapshot) keepCore() error {
	s.image.Keep(s.world.Core)
	return nil
}

// vetChunks refuses the state that a save does. What a pointer leads to would stay in the future without a word.
func (s *Snapshot) vetChunks() error {
	chunks := s.world.Core.Chunks
	if s.fit == nil || len(s.fit) > 16+2*len(chunks) {
		s.fit = map[*bt.Tree]bool{}
	}
	for _, c := range chunks {
		if !s.fit[c.Tree] {
			if err := vetChunk(c); err != nil {
				return fmt.Errorf("tree %q: %w", c.Tree.Name(), err)
			}
			s.fit[c.Tree] = true
		}
	}
	return nil
}

func vetChunk(c *core.Chunk) error {
	nodes, columns := memoryOf(c.State)
	for i, column := range columns {
		if err := codec.Vet(column.Type().Elem()); err != nil {
			return stateError(nodes[i], err)
		}
	}
	for _, v := range c.Tree.Variables() {
		if err := codec.Vet(v.Type); err != nil {
			return fmt.Errorf("variable %q: %w", v.Path, err)
		}
	}
	return nil
}

func (s *Snapshot) keepResources() error {
	s.resources = s.resources[:0]
	for _, resource := range s.world.savedResources {
		s.resources = append(s.resources, resource)
		s.image.KeepMarshaled(resource)
	}
	return s.image.Err()
}
