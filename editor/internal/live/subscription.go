package live

import (
	"slices"
	"sync/atomic"

	"github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/internal/frame/think"
	"github.com/thicket/thicket/internal/tree/eval"
	"github.com/thicket/thicket/internal/world"
)

// subscription forwards a world's reports to one of the debugger's watchers. Only a world's own goroutine may remove
// a watcher, but any may cancel a subscription, which from then on sees nothing and keeps nothing alive.
type subscription struct{ watcher atomic.Pointer[world.Watcher] }

func subscribe(w *world.World, watcher world.Watcher) *subscription {
	s := &subscription{}
	s.watcher.Store(&watcher)
	w.AddWatcher(s)
	return s
}

func (s *subscription) Observe(worker int, c *world.Chunk) eval.Observer {
	if watcher := s.watcher.Load(); watcher != nil {
		return (*watcher).Observe(worker, c)
	}
	return nil
}

func (s *subscription) Flush() {
	if watcher := s.watcher.Load(); watcher != nil {
		(*watcher).Flush()
	}
}

func (s *subscription) cancel() { s.watcher.Store(nil) }

// removeCancelled must be called on the world's goroutine.
func removeCancelled(game *ecs.World) {
	w := (*think.World)(game).State()
	for _, watcher := range slices.Backward(w.Watchers) {
		if s, ok := watcher.(*subscription); ok && s.watcher.Load() == nil {
			w.RemoveWatcher(s)
		}
	}
}
