package think

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/thicket/thicket/internal/tree/eval"
	"github.com/thicket/thicket/internal/world/saves"
)

type Snapshot struct {
	state saves.Snapshot
	jobs  uint64 // how many had been started
}

func (w *World) Snapshot(into *Snapshot) error {
	if w.state.Ticking || w.state.Closed {
		return errors.New("thicket: cannot take a snapshot inside a tick, or of a closed world")
	}
	w.state.StartWritten()
	into.jobs = w.jobs.Started()
	if err := into.state.Take(w.state); err != nil {
		return fmt.Errorf("thicket: cannot take a snapshot: %w", err)
	}
	return nil
}

func (w *World) Restore(from *Snapshot) error {
	switch {
	case w.state.Ticking || w.state.Closed:
		return errors.New("thicket: cannot restore inside a tick, or into a closed world")
	case !from.state.Of(w.state):
		return errors.New("thicket: cannot restore a snapshot that is empty, or of another world")
	}
	w.jobs.CancelSince(from.jobs)
	err := from.state.Restore()
	w.state.Flush()
	if latest := w.reloaded; !maps.Equal(latest, w.state.Replacements) {
		var edited []*eval.Tree
		for _, name := range slices.Sorted(maps.Keys(latest)) {
			edited = append(edited, latest[name])
		}
		err = errors.Join(err, w.reload(edited))
	}
	if err != nil {
		return fmt.Errorf("thicket: cannot restore everything: %w", err)
	}
	return nil
}

func (w *World) Hash() uint64 {
	if w.state.StartWritten(); w.hasher == nil {
		w.hasher = saves.NewHasher(w.state)
	}
	return w.hasher.Sum()
}
