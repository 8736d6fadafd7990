package world

import (
	"errors"
	"maps"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/components"
)

const mostFaults = 50

// Health is what has gone wrong in a world, for the debugger to show. No save holds it.
type Health struct {
	// Faults has an entry for each node that has had any, the most recently struck last.
	Faults []Fault
	// FaultCount counts them all.
	FaultCount uint64
	// Reloads holds, by a tree's name, what became of its latest version.
	Reloads map[string]Reload
	// FileProblems holds, by a file's name, why the watched folder has taken no tree from it.
	FileProblems map[string]string
	// Misfits tells of the latest values that had nowhere to go, such as those of events that did not fit their variables.
	Misfits []string
	// UnhandledHits says that the last Attack had no handler for its hits.
	UnhandledHits atomic.Bool
	// Gridless says that the last leaf that goes by cells had no grid.
	Gridless atomic.Bool

	mu       sync.Mutex
	unplaced []donburi.Entity
}

// Fault is the faults of one node.
type Fault struct {
	Tree    string `json:"tree"`
	Node    string `json:"node"`
	Summary string `json:"summary"` // of the first in the latest frame
	Count   int    `json:"count"`
	Frame   uint64 `json:"frame"`
}

// Reload is the frame in which a tree was last replaced, and why a version has been refused since.
type Reload struct {
	Frame   uint64
	Refusal string
}

// NoteFault counts a fault.
func (w *World) NoteFault(tree, node string, summary func() string) {
	w.FaultCount++
	f := Fault{Tree: tree, Node: node}
	if i := slices.IndexFunc(w.Faults, func(old Fault) bool { return old.Tree == tree && old.Node == node }); i >= 0 {
		f = w.Faults[i]
		w.Faults = slices.Delete(w.Faults, i, i+1)
	} else if len(w.Faults) == mostFaults {
		w.Faults = slices.Delete(w.Faults, 0, 1)
	}
	if f.Count++; f.Count == 1 || f.Frame != w.Frame {
		f.Frame, f.Summary = w.Frame, summary()
	}
	w.Faults = append(w.Faults, f)
}

const keptMisfits = 16

// NoteMisfit keeps a message, unless it has that already.
func (w *World) NoteMisfit(message string) {
	if !slices.Contains(w.Misfits, message) {
		w.Misfits = append(w.Misfits[max(len(w.Misfits)+1-keptMisfits, 0):], message)
	}
}

// NoteReload takes nil if the world has taken the tree.
func (w *World) NoteReload(tree string, refusal error) {
	if w.Reloads == nil {
		w.Reloads = map[string]Reload{}
	}
	if refusal != nil {
		w.Reloads[tree] = Reload{w.Reloads[tree].Frame, refusal.Error()}
	} else {
		w.Reloads[tree] = Reload{Frame: w.Frame}
	}
}

const mostUnplaced = 16

// PlaceOf is [World.PositionOf] for an entity that a leaf takes for a place. It notes one that has no position. Any worker may call it.
func (w *World) PlaceOf(e donburi.Entity) (components.Vec2, bool) {
	at, ok := w.PositionOf(e)
	if !ok && w.Alive(e) {
		w.mu.Lock()
		defer w.mu.Unlock()
		if !slices.Contains(w.unplaced, e) {
			w.unplaced = append(w.unplaced[max(len(w.unplaced)+1-mostUnplaced, 0):], e)
		}
	}
	return at, ok
}

// Unplaced lists those of the entities that PlaceOf has noted which still have no position.
func (w *World) Unplaced() []donburi.Entity {
	return slices.DeleteFunc(slices.Clone(w.unplaced), func(e donburi.Entity) bool {
		_, ok := w.PositionOf(e)
		return ok || !w.Alive(e)
	})
}

// Refusals is the error of a reload: why the world cannot take some trees, by their names.
type Refusals map[string]error

func (r Refusals) Error() string {
	var all []error
	for _, name := range slices.Sorted(maps.Keys(r)) {
		all = append(all, r[name])
	}
	return errors.Join(all...).Error()
}
