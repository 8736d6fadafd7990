package watch

import (
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/fsnotify/fsnotify"
)

// identityCheck is how often the path is checked to lead to the same folder still. No event
// tells of a replaced parent or a redirected link, or of a folder that has come back.
const identityCheck = 250 * time.Millisecond

// notifier says when a folder may have changed and has gone quiet.
type notifier struct {
	dir     string
	quiet   time.Duration
	watcher *fsnotify.Watcher // nil while there is no folder to watch
	watched fs.FileInfo       // likewise

	stirred, stop       chan struct{}
	listening, settling sync.WaitGroup
	close               func() error
}

func newNotifier(dir string, quiet time.Duration) (*notifier, error) {
	n := &notifier{dir: dir, quiet: quiet, stirred: make(chan struct{}, 1), stop: make(chan struct{})}
	n.close = sync.OnceValue(func() error {
		close(n.stop)
		n.settling.Wait()
		return n.unwatch()
	})
	if err := n.rewatch(); err != nil {
		return nil, err
	}
	return n, nil
}

// listen has its own goroutine because a watcher whose events are not taken can block Add.
func (n *notifier) listen(watcher *fsnotify.Watcher) {
	for {
		select {
		case event, open := <-watcher.Events:
			if !open {
				return
			}
			// Other names count when they come or go: they may be the folder itself, or a link that the files lead through.
			if isTreeName(filepath.Base(event.Name)) || event.Has(fsnotify.Create|fsnotify.Remove|fsnotify.Rename) {
				n.stir()
			}
		case _, open := <-watcher.Errors:
			if !open {
				return
			}
			n.stir() // events were lost
		}
	}
}

func (n *notifier) stir() {
	select {
	case n.stirred <- struct{}{}:
	default:
	}
}

func (n *notifier) start(refresh func()) { n.settling.Go(func() { n.settle(refresh) }) }

func (n *notifier) settle(refresh func()) {
	check := time.NewTicker(identityCheck)
	defer check.Stop()
	var quiet, overdue <-chan time.Time
	for {
		select {
		case <-n.stop:
			return
		case <-check.C:
			if quiet == nil && n.replaced() {
				n.stir()
			}
			continue
		case <-n.stirred:
			if quiet = time.After(n.quiet); overdue == nil {
				overdue = time.After(10 * n.quiet)
			}
			continue
		case <-quiet:
		case <-overdue:
		}
		quiet, overdue = nil, nil
		_ = n.rewatch() // after a failure, each check reads the folder and tries again
		refresh()
	}
}

func (n *notifier) replaced() bool {
	info, err := os.Stat(n.dir)
	return err != nil || n.watched == nil || !os.SameFile(info, n.watched)
}

// rewatch does not ask whether it is needed, since a new folder can have the inode of a removed one.
// It makes a new watcher, because on macOS and BSD one that is used again goes on watching the old folder's files.
func (n *notifier) rewatch() error {
	_ = n.unwatch() // the old watcher is of no use either way
	info, err := os.Stat(n.dir)
	if err != nil {
		return err
	}
	// Windows looks an identity up by its path when it is first compared, which must not wait until that leads elsewhere.
	os.SameFile(info, info)
	watcher, err := fsnotify.NewWatcher()
	if err != nil {
		return err
	}
	n.watcher, n.watched = watcher, info
	n.listening.Go(func() { n.listen(watcher) })
	if err = watcher.Add(n.dir); err != nil {
		_ = n.unwatch()
	}
	return err
}

func (n *notifier) unwatch() error {
	if n.watcher == nil {
		return nil
	}
	err := n.watcher.Close()
	n.listening.Wait()
	n.watcher, n.watched = nil, nil
	return err
}
