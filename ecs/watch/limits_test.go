package watch

import (
	"path/filepath"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

func TestAFolderIsReadWhenQuietOrAfterTenTimesAsLong(t *testing.T) {
	const quiet = 100 * time.Millisecond
	// Without a folder there is no watcher, so the test can stir the notifier by itself, on a fake clock.
	dir := filepath.Join(t.TempDir(), "absent")
	for writes, due := range map[int]time.Duration{1: quiet, 2: 2*quiet - 1, 11: 10 * quiet} {
		synctest.Test(t, func(t *testing.T) {
			n := &notifier{dir: dir, quiet: quiet, stirred: make(chan struct{}, 1), stop: make(chan struct{})}
			defer close(n.stop)
			var reads atomic.Int32
			n.start(func() { reads.Add(1) })
			for i := range writes {
				time.AfterFunc(time.Duration(i)*(quiet-1), n.stir)
			}
			for want, wait := range []time.Duration{due - 1, 1} {
				time.Sleep(wait)
				if synctest.Wait(); int(reads.Load()) != want {
					t.Errorf("%d writes, due after %v: %d reads, want %d", writes, due, reads.Load(), want)
				}
			}
		})
	}
}
