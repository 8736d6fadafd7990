package watch

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/internal/base/journal"
	"github.com/thicket/thicket/internal/base/suggest"
)

// Options configures [Open]. The zero value works.
type Options struct {
	// Variables are those that game code needs, as in [bt.Catalog.Load]. Every tree gets them.
	Variables []bt.Variable
	// Quiet is how long the folder must be left alone before it is read, so that a burst of writes
	// makes one reload. A folder that is never left alone is read after ten times as long. 0 means 100 ms.
	Quiet time.Duration
}

// Folder is the trees of one folder, kept up to date. Any number of goroutines and worlds may share it.
type Folder struct {
	dir       string
	files     disk
	catalog   *bt.Catalog
	variables []bt.Variable
	notifier  *notifier
	scanning  sync.Mutex
	current   atomic.Pointer[snapshot]
}

// Open loads every NAME.json of a folder, and watches it until [Folder.Close]. It skips subfolders, hidden files,
// catalog files and schemas. It fails only if the folder cannot be read or watched, as in a browser:
// what is wrong with a file is in [Folder.Problems].
func Open(dir string, catalog *bt.Catalog, options Options) (*Folder, error) {
	dir, err := filepath.Abs(dir)
	if err == nil {
		_, err = os.ReadDir(dir)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read the folder of trees: %w", err)
	}
	if root, err := os.OpenRoot(dir); err == nil {
		_ = journal.Finish(root) // a save that the editor's death cut short; what this cannot mend shows as the files' problems
		_ = root.Close()
	}
	f := &Folder{dir: dir, catalog: catalog, variables: slices.Clone(options.Variables)}
	if f.notifier, err = newNotifier(dir, cmp.Or(max(options.Quiet, 0), 100*time.Millisecond)); err != nil {
		return nil, fmt.Errorf("cannot watch %s: %w", dir, err)
	}
	f.files = disk{dir: dir, open: openShared, failed: func(err error) {
		if isHeld(err) {
			f.notifier.stir() // no event tells when the file is let go
		}
	}}
	f.current.Store(newSnapshot())
	f.Refresh()
	f.notifier.start(f.Refresh)
	return f, nil
}

// Tree returns the last valid version of the tree that has a name, such as "guard" for guard.json. If there has been none,
// the error is the folder's [bt.Problems], with the missing tree first.
func (f *Folder) Tree(name string) (*bt.Tree, error) {
	s := f.current.Load()
	if v, ok := s.versions[name]; ok {
		return v.tree, nil
	}
	hint := suggest.Hint(strings.TrimSuffix(name, ".json"), s.names()) // Catalog.Load takes a file's name, so that slip is likely
	message := fmt.Sprintf("no valid file holds a tree called %q%s", name, hint)
	return nil, append(bt.Problems{{Tree: name, File: f.dir, Message: message}}, s.problems...)
}

// Trees returns the last valid version of every tree, in order of name.
func (f *Folder) Trees() []*bt.Tree {
	s := f.current.Load()
	var trees []*bt.Tree
	for _, name := range s.names() {
		trees = append(trees, s.versions[name].tree)
	}
	return trees
}

// Problems returns what is wrong with the folder now, with file names relative to it.
// A tree that is no longer in any file keeps running, and has a warning.
func (f *Folder) Problems() bt.Problems { return slices.Clone(f.current.Load().problems) }

// Changed returns a channel that is closed when the trees or the problems next change. Take it before looking at them.
func (f *Folder) Changed() <-chan struct{} { return f.current.Load().outdated }

// Refresh reads the folder now, without waiting for it to be quiet. It also works after Close.
func (f *Folder) Refresh() {
	f.scanning.Lock()
	defer f.scanning.Unlock()
	old := f.current.Load()
	if next := f.scan(old); !maps.Equal(next.versions, old.versions) || !slices.Equal(next.problems, old.problems) {
		f.current.Store(next)
		close(old.outdated)
	}
}

// Close stops watching, and waits for the goroutines that did. The trees stay usable. It may be called again.
func (f *Folder) Close() error { return f.notifier.close() }
