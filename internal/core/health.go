package core

import "slices"

const mostFaults = 50

// Health is what has gone wrong in a world, for the debugger to show. No save holds it.
type Health struct {
	// Faults has an entry for each node that has had any, the most recently struck last.
	Faults []Fault
	// Reloads holds, by a tree's name, what became of its latest version.
	Reloads map[string]Reload
	// FileProblems holds, by a file's name, why the watched folder has taken no tree from it.
	FileProblems map[string]string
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
