// Package jobs runs slow work on a bounded number of goroutines, first come first served.
package jobs

import (
	"cmp"
	"container/list"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"runtime/debug"
	"sync"
)

// ErrPanicked is the error of work that panicked, or ended its goroutine.
var ErrPanicked = errors.New("the work panicked")

// Queue holds goroutines only while there is work.
type Queue struct {
	mu      sync.Mutex
	limit   int
	logger  *slog.Logger
	busy    int // goroutines
	held    bool
	waiting list.List     // of func()
	idle    chan struct{} // closed when the last goroutine ends, if anyone is waiting for that

	// Only the owners' goroutine uses these.
	started uint64
	owned   list.List // of ownedJob, oldest first
}

type ownedJob struct {
	number uint64
	cancel func()
}

// NewQueue returns a queue that runs at most limit jobs at once. Cancelled work counts until it returns. logger may be nil.
func NewQueue(limit int, logger *slog.Logger) *Queue { return &Queue{limit: limit, logger: logger} }

// Count returns how many jobs are running, and how many wait for their turn.
func (q *Queue) Count() (running, waiting int) {
	q.mu.Lock()
	defer q.mu.Unlock()
	return q.busy, q.waiting.Len()
}

// Wait returns nil when no job is running, or else the context's error when that ends.
func (q *Queue) Wait(ctx context.Context) error {
	idle := make(chan struct{})
	q.change(func() { q.idle = idle })
	select {
	case <-idle:
	case <-ctx.Done():
	}
	if running, _ := q.Count(); running > 0 {
		return fmt.Errorf("%d asynchronous actions' work has not returned: %w", running, ctx.Err())
	}
	return nil
}

// Hold starts no more jobs until Resume.
func (q *Queue) Hold() { q.change(func() { q.held = true }) }

// Resume undoes Hold.
func (q *Queue) Resume() { q.change(func() { q.held = false }) }

// Started returns how many jobs there have been.
func (q *Queue) Started() uint64 { return q.started }

// CancelSince cancels all jobs but the first so many, for owners who have forgotten them.
func (q *Queue) CancelSince(count uint64) {
	for last := q.owned.Back(); last != nil && last.Value.(ownedJob).number > count; last = q.owned.Back() {
		last.Value.(ownedJob).cancel()
	}
}

// launch is called with the lock held.
func (q *Queue) launch() {
	for !q.held && q.busy < q.limit && q.waiting.Len() > 0 {
		run := q.waiting.Remove(q.waiting.Front()).(func())
		q.busy++
		go func() {
			defer q.change(func() { q.busy-- })
			run()
		}()
	}
	if q.busy == 0 && q.idle != nil {
		close(q.idle)
		q.idle = nil
	}
}

func (q *Queue) change(apply func()) {
	q.mu.Lock()
	defer q.mu.Unlock()
	apply()
	q.launch()
}

// Job is one piece of work. Its owner ends it with a Take that reports it done, or with Cancel.
type Job[R any] struct {
	queue   *Queue
	place   *list.Element
	owned   *list.Element // nil once it has been ended
	cancel  context.CancelFunc
	discard func(R)

	mu              sync.Mutex
	done, cancelled bool
	result          R
	err             error
}

// Start queues work. discard, if not nil, gets the result of work that succeeds but is cancelled.
func Start[R any](q *Queue, work func(context.Context) (R, error), discard func(R)) *Job[R] {
	ctx, cancel := context.WithCancel(context.Background())
	j := &Job[R]{queue: q, cancel: cancel, discard: discard}
	q.started++
	j.owned = q.owned.PushBack(ownedJob{q.started, j.Cancel})
	q.change(func() { j.place = q.waiting.PushBack(func() { j.run(ctx, work) }) })
	return j
}

func (j *Job[R]) run(ctx context.Context, work func(context.Context) (R, error)) {
	var result R
	var err error
	returned := false
	defer func() {
		if !returned {
			err = fmt.Errorf("%w: %v\n\n%s", ErrPanicked, recover(), debug.Stack())
		}
		j.cancel()
		j.update(func() { j.done, j.result, j.err = true, result, err })
	}()
	result, err = work(ctx)
	returned = true
}

// Take returns the outcome, once the work is done.
func (j *Job[R]) Take() (result R, done bool, err error) {
	j.mu.Lock()
	defer j.mu.Unlock()
	if j.done {
		j.disown()
	}
	return j.result, j.done, j.err
}

// Ended reports whether the job has been taken or cancelled.
func (j *Job[R]) Ended() bool { return j.owned == nil }

func (j *Job[R]) disown() {
	if j.owned != nil {
		j.queue.owned.Remove(j.owned)
		j.owned = nil
	}
}

// Cancel cancels the work's context. Work that has not begun never does.
func (j *Job[R]) Cancel() {
	if j.Ended() {
		return
	}
	j.disown()
	j.queue.mu.Lock()
	j.queue.waiting.Remove(j.place) // which does nothing if it has left the list
	j.queue.mu.Unlock()
	j.cancel()
	j.update(func() { j.cancelled = true })
}

// update records the end of the work or its cancellation. Whichever comes second discards the result.
func (j *Job[R]) update(change func()) {
	j.mu.Lock()
	change()
	unwanted := j.done && j.cancelled
	j.mu.Unlock()
	switch {
	case unwanted && errors.Is(j.err, ErrPanicked): // no owner is left to report it
		cmp.Or(j.queue.logger, slog.Default()).Error("thicket: cancelled asynchronous work panicked", "error", j.err)
	case unwanted && j.err == nil && j.discard != nil:
		j.discard(j.result)
	}
}
