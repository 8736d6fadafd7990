package watch

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/fsnotify/fsnotify"
)

// Only macOS and BSD show the fault of a watcher that is used again, so this looks at the watchers themselves.
func TestPitfallAReplacedFolderNeedsANewWatcher(t *testing.T) {
	dir := t.TempDir()
	n, err := newNotifier(dir, time.Hour)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = n.close() }()
	old := n.watcher
	if err := errors.Join(os.Remove(dir), os.Mkdir(dir, 0o755), n.rewatch()); err != nil {
		t.Fatal(err)
	}
	if err := old.Add(filepath.Dir(dir)); !errors.Is(err, fsnotify.ErrClosed) {
		t.Errorf("the old watcher is still open: %v", err)
	}
	if list := n.watcher.WatchList(); len(list) != 1 || n.replaced() {
		t.Errorf("the new watcher watches %q", list)
	}
}
