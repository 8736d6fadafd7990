package live

import (
	"context"
	"maps"
	"sync"
	"time"
)

const (
	lease = 4 * time.Second // of a session, after any request
	// A page keeps a request open, which takes none of its timers, and outlasts a stop of the game's process.
	// It is answered now and then, before a proxy gives it up.
	holdTime = 20 * time.Second
	// grace is how long a page that has not said goodbye may be out of reach.
	grace    = time.Minute
	maxPages = 64
)

// presence knows whether anybody is still looking.
type presence struct {
	mu    sync.Mutex
	heard time.Time
	pages map[string]*page
}

type page struct {
	holds int
	seen  time.Time
}

type pageRequest struct {
	Page string `json:"page"` // any name that no other has
}

func (p *presence) hear() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.heard = time.Now()
}

func (p *presence) abandoned() bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	maps.DeleteFunc(p.pages, func(_ string, page *page) bool { return page.holds == 0 && time.Since(page.seen) > grace })
	return len(p.pages) == 0 && time.Since(p.heard) > lease
}

func (d *Debugger) hold(ctx context.Context, r pageRequest) (done, error) {
	p := &d.presence
	p.abandoned()
	p.mu.Lock()
	own := p.pages[r.Page]
	if own == nil {
		if own = (&page{}); len(p.pages) < maxPages {
			p.pages[r.Page] = own
		}
	}
	own.holds++
	p.mu.Unlock()
	var err error
	select {
	case <-ctx.Done():
		err = errClosed
	case <-time.After(holdTime):
	case <-d.closed:
		err = errClosed
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	own.holds, own.seen = own.holds-1, time.Now()
	return done{}, err
}

// leave starts the lease, which is long enough for a tab to be reloaded.
func (d *Debugger) leave(_ context.Context, r pageRequest) (done, error) {
	p := &d.presence
	p.mu.Lock()
	defer p.mu.Unlock()
	delete(p.pages, r.Page)
	p.heard = time.Now()
	return done{}, nil
}
