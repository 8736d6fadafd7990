// Package jobs runs slow work on a bounded number of goroutines, first come first served.
package jobs

import (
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
	free    int // how many more goroutines may start
	held    bool
	waiting list.List // of func()
	running sync.WaitGroup

	// Only the owners' goroutine uses these.
	started uint64
	owned   list.List // of ownedJob, oldest first
}

type ownedJob struct {
	number uint64
	cancel func()
}

// NewQueue returns a queue that runs at most limit jobs at once. Cancelled work counts until it returns.
func NewQueue(limit int) *Queue { return &Queue{free: limit} }

// Wait returns when no job is running or waiting.
func (q *Queue) Wait() { q.running.Wait() }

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
	for !q.held && q.free > 0 && q.waiting.Len() > 0 {
		run := q.waiting.Remove(q.waiting.Front()).(func())
		q.free--
		q.running.Go(func() {
			defer q.change(func() { q.free++ })
			run()
		})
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
		slog.Error("thicket: cancelled asynchronous work panicked", "error", j.err)
	case unwanted && j.err == nil && j.discard != nil:
		j.discard(j.result)
	}
}
