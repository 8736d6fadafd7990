package files

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/thicket/thicket/bt"
)

// Loaded is what a game would get from a file.
type Loaded struct {
	Name string
	// Digest is "" if there is a Problem.
	Digest, Problem string
}

// loads is what the files have given since any last changed.
type loads struct {
	stamps string
	byFile map[string]Loaded
}

// Digest is the same for trees that would be written alike, subtrees and all.
func Digest(catalog *bt.Catalog, tree *bt.Tree) string {
	files, err := catalog.Marshal(tree)
	if err != nil {
		return "code"
	}
	var all []byte
	for _, name := range slices.Sorted(maps.Keys(files)) {
		all = append(all, files[name]...)
	}
	return versionOf(all)[:6]
}

// Loaded loads the files that hold the trees with some names. The API may be nil.
func (a *API) Loaded(trees []string) map[string]Loaded {
	if a == nil || a.dir == "" {
		return nil
	}
	found, _ := inFolder(a, folder.loaded)(trees) // the page hears of a missing folder when it lists the trees
	return found
}

func (f folder) loaded(trees []string) (map[string]Loaded, error) {
	entries, err := f.list()
	entries = slices.DeleteFunc(entries, func(l listed) bool { return l.role != treeRole })
	if stamps := fmt.Sprint(entries); stamps != f.loads.stamps {
		f.loads.stamps, f.loads.byFile = stamps, map[string]Loaded{}
	}
	// Of several files with one tree's name, a game takes the one that is called after it.
	rank := func(e listed) int {
		if e.File == e.name+".json" {
			return -1
		}
		return strings.Count(e.File, "/")
	}
	slices.SortStableFunc(entries, func(a, b listed) int { return rank(a) - rank(b) })
	found := map[string]Loaded{}
	for _, e := range entries {
		if _, taken := found[e.name]; taken || !slices.Contains(trees, e.name) {
			continue
		}
		if _, known := f.loads.byFile[e.File]; !known {
			f.loads.byFile[e.File] = f.load(e.File)
		}
		found[e.name] = f.loads.byFile[e.File]
	}
	return found, err
}

func (f folder) load(file string) Loaded {
	tree, err := f.catalog.Load(&overlay{folder: f}, file)
	if problems := (bt.Problems{}); errors.As(err, &problems) {
		return Loaded{Name: file, Problem: problems[:1].Error()}
	}
	return Loaded{Name: file, Digest: Digest(f.catalog, tree)}
}
