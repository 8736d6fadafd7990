package think

import (
	"context"
	"runtime/debug"
	"sync"
	"sync/atomic"

	"github.com/thicket/thicket/internal/base/jobs"
)

// Start queues slow work for an agent's leaf. discard, which may be nil, can run on a goroutine that the game cannot guard.
func Start[R any](a *Agent, work func(context.Context) (R, error), discard func(R)) *jobs.Job[R] {
	w, from, e := a.world, a.source(), a.entity
	if discard == nil {
		return jobs.Start(w.jobs, work, nil)
	}
	return jobs.Start(w.jobs, work, func(result R) {
		defer func() {
			if value := recover(); value != nil && w.faults.Handled {
				w.lateFaults.add(from.fault(e, value, debug.Stack()))
			} else if value != nil {
				w.Logger().Error("thicket: Discard panicked", "fault", from.fault(e, value, debug.Stack()))
			}
		}()
		discard(result)
	})
}

// lateFaults is those of other goroutines, until the world's own takes them.
type lateFaults struct {
	waiting atomic.Bool
	mu      sync.Mutex
	list    []*Fault
}

func (f *lateFaults) add(p *Fault) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.list = append(f.list, p)
	f.waiting.Store(true)
}

func (f *lateFaults) take() (list []*Fault) {
	if !f.waiting.Load() {
		return nil
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	list, f.list = f.list, nil
	f.waiting.Store(false)
	return list
}
