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
	watcher *fsnotify.Watcher
	watched fs.FileInfo // nil while there is no folder to watch

	stirred, stop       chan struct{}
	listening, settling sync.WaitGroup
	close               func() error
}

func newNotifier(dir string, quiet time.Duration) (*notifier, error) {
	watcher, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, err
	}
	n := &notifier{dir: dir, quiet: quiet, watcher: watcher, stirred: make(chan struct{}, 1), stop: make(chan struct{})}
	n.close = sync.OnceValue(func() error {
		close(n.stop)
		n.settling.Wait()
		defer n.listening.Wait()
		return watcher.Close()
	})
	n.listening.Go(n.listen)
	if err := n.rewatch(); err != nil {
		_ = n.close()
		return nil, err
	}
	return n, nil
}

// listen has its own goroutine because a watcher whose events are not taken can block Add.
func (n *notifier) listen() {
	for {
		select {
		case event, open := <-n.watcher.Events:
			if !open {
				return
			}
			// Other names count when they come or go: they may be the folder itself, or a link that the files lead through.
			if isTreeName(filepath.Base(event.Name)) || event.Has(fsnotify.Create|fsnotify.Remove|fsnotify.Rename) {
				n.stir()
			}
		case _, open := <-n.watcher.Errors:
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
func (n *notifier) rewatch() error {
	n.watched = nil
	_ = n.watcher.Remove(n.dir) // it is gone already if the folder was removed
	info, err := os.Stat(n.dir)
	if err == nil {
		// Windows looks an identity up by its path when it is first compared, which must not wait until that leads elsewhere.
		os.SameFile(info, info)
		err = n.watcher.Add(n.dir)
	}
	if err == nil {
		n.watched = info
	}
	return err
}
