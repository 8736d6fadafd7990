package live

import (
	"cmp"
	"maps"
	"slices"
	"sync"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/editor/internal/files"
	"github.com/thicket/thicket/internal/tree/eval"
)

// version compares a tree that the game has with its file.
type version struct {
	Tree string `json:"tree"`
	// Running and Saved are digests. Saved is "" if the file does not load, or there is none.
	Running string `json:"running"`
	Saved   string `json:"saved"`
	File    string `json:"file"`
	// Since is the frame in which the game took its version.
	Since uint64 `json:"since"`
	// Refusal is why the game has not taken the file's, if that is known.
	Refusal string `json:"refusal"`
}

// digests remembers those of the trees that were last asked about.
type digests struct {
	mu    sync.Mutex
	known map[*eval.Tree]string
}

func (d *Debugger) versions(s *session, _ done) (func() []version, error) {
	w, trees := s.world, map[string]*eval.Tree{}
	for name, tree := range w.Replacements {
		trees[name] = w.Current(tree)
	}
	for _, c := range w.Chunks {
		trees[c.Tree.Name()] = c.Tree
	}
	reloads, problems := maps.Clone(w.Reloads), w.FileProblems
	return func() (list []version) {
		names, running := slices.Sorted(maps.Keys(trees)), d.digestsOf(trees)
		saved := d.options.Folder.Loaded(names)
		for _, name := range names {
			file := saved[name]
			v := version{Tree: name, Running: running[trees[name]], Saved: file.Digest, File: file.Name, Since: reloads[name].Frame}
			if v.File != "" && v.Saved != v.Running {
				v.Refusal = cmp.Or(file.Problem, problems[file.Name], reloads[name].Refusal)
			}
			list = append(list, v)
		}
		return list
	}, nil
}

func (d *Debugger) digestsOf(trees map[string]*eval.Tree) map[*eval.Tree]string {
	d.digests.mu.Lock()
	defer d.digests.mu.Unlock()
	now := map[*eval.Tree]string{}
	for _, tree := range trees {
		digest, known := d.digests.known[tree]
		if !known {
			digest = files.Digest(d.options.Catalog, (*bt.Tree)(tree))
		}
		now[tree] = digest
	}
	d.digests.known = now
	return now
}
