package nav

import (
	"errors"
	"sync"
)

// tenancy says which world steps a grid.
type tenancy struct {
	guard  sync.Mutex
	tenant *Lease
	stages int // of the tenant's, that are running
}

// Lease is a world's hold on the grid that plans its paths.
//
// A world that is dropped says nothing, so any newcomer may take a grid over between stages. Sharing shows when the
// world that it was taken from comes back, whatever the timing.
type Lease struct{ held *tenancy }

var errShared = errors.New("two worlds are stepping one nav.Grid: give each its own with Grid.Fork, or Close one before the other goes on")

// Enter begins a stage of a frame. Unless that fails, call Leave after it.
func (l *Lease) Enter(grid *Grid) error {
	var t *tenancy
	if grid != nil {
		t = &grid.tenancy
	}
	if t != l.held {
		l.End()
	}
	if t == nil {
		return nil
	}
	t.guard.Lock()
	defer t.guard.Unlock()
	returning := l.held == t
	if l.held = t; t.tenant != l && t.tenant != nil && (returning || t.stages > 0) {
		return errShared
	}
	t.tenant = l
	t.stages++
	return nil
}

// Leave ends a stage.
func (l *Lease) Leave() { l.update(func(t *tenancy) { t.stages-- }) }

// End gives the grid up.
func (l *Lease) End() {
	l.update(func(t *tenancy) { t.tenant, t.stages = nil, 0 })
	l.held = nil
}

func (l *Lease) update(change func(*tenancy)) {
	if t := l.held; t != nil {
		t.guard.Lock()
		defer t.guard.Unlock()
		if t.tenant == l {
			change(t)
		}
	}
}
