package live

import (
	"slices"
	"sync/atomic"

	"github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/internal/frame/think"
	"github.com/thicket/thicket/internal/tree/eval"
	"github.com/thicket/thicket/internal/world"
)

// tap stands in a world for one of the debugger's watchers. Only a world's own goroutine may remove
// a watcher, but any may cut a tap, which from then on sees nothing and keeps nothing alive.
type tap struct{ watcher atomic.Pointer[world.Watcher] }

func newTap(w *world.World, watcher world.Watcher) *tap {
	t := &tap{}
	t.watcher.Store(&watcher)
	w.AddWatcher(t)
	return t
}

func (t *tap) Observe(worker int, c *world.Chunk) eval.Observer {
	if watcher := t.watcher.Load(); watcher != nil {
		return (*watcher).Observe(worker, c)
	}
	return nil
}

func (t *tap) Flush() {
	if watcher := t.watcher.Load(); watcher != nil {
		(*watcher).Flush()
	}
}

func (t *tap) cut() { t.watcher.Store(nil) }

// removeCutTaps must be called on the world's goroutine.
func removeCutTaps(ai *ecs.World) {
	w := (*think.World)(ai).State()
	for _, watcher := range slices.Backward(w.Watchers) {
		if t, ok := watcher.(*tap); ok && t.watcher.Load() == nil {
			w.RemoveWatcher(t)
		}
	}
}
