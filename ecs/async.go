package ecs

import (
	"context"
	"errors"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/internal/base/jobs"
	"github.com/thicket/thicket/internal/frame/think"
)

// Async defines an action for slow work, such as a request or a query, whose result is an R. It is running
// until the work is done. A halt, a removal or [World.Close] cancels the work, and its result then reaches
// no agent. A save does not hold work in flight: after a load, or an edit of its params, the action starts it again.
// Results arrive when they arrive, so a world with such actions is not deterministic. Pass it to [DefineAsync].
type Async[P, R any] struct {
	// Name, Doc, Uses and Needs are as in [Leaf].
	Name, Doc string
	Uses      []bt.Variable
	Needs     []donburi.IComponentType

	// Start is called on the world's goroutine when the action starts. It copies what the work needs out of the agent,
	// and returns the work, which runs on another goroutine and must not touch the world. If it returns nil the action fails.
	// The work's error or panic makes the action fail, and is sent as one of [AsyncFailures].
	Start func(a *Agent, p *P) func(ctx context.Context) (R, error)
	// Done is called on the world's goroutine with the result, and returns the action's status.
	// Running starts the work again at the next tick. nil means success.
	Done func(a *Agent, p *P, result R) bt.Status
	// Discard, if set, is given each result that came too late for Done, to close a connection, say. Any goroutine may call it.
	// Its panic goes to [Options.OnFault] at the end of the next tick, or else to the log.
	Discard func(result R)
}

// AsyncFailure is the error or panic of an asynchronous action's work.
type AsyncFailure struct {
	Leaf string
	// Err is what the work returned. For a panic it matches [ErrPanicked], and its text has the value and the stack.
	Err error
}

// ErrPanicked is the error of asynchronous work that panicked.
var ErrPanicked = jobs.ErrPanicked

// AsyncFailures is the command through which the game hears of each [AsyncFailure].
// In a world with no handler for it, panics go to [Options.Logger], as those of cancelled work always are.
var AsyncFailures = NewCommand[AsyncFailure]()

// flight is one run's work. A job belongs to one run alone, so a late result has nowhere wrong to go.
type flight[R any] struct {
	job *jobs.Job[R] `save:"-"`
}

func (f *flight[R]) cancel() {
	if f.job != nil {
		f.job.Cancel()
		f.job = nil
	}
}

// DefineAsync makes a type of asynchronous action. Its result is as that of [Define].
func DefineAsync[P, R any](action Async[P, R]) bt.Leaf[P] {
	return Define(Leaf[P, flight[R]]{
		Name: action.Name, Doc: action.Doc, Uses: action.Uses, Needs: action.Needs,
		Tick: action.tick,
		Halt: func(_ *Agent, _ *P, f *flight[R]) { f.cancel() },
	})
}

func (action Async[P, R]) tick(a *Agent, p *P, f *flight[R]) bt.Status {
	if a.Edited() { // the result would be for the old params
		f.cancel()
	}
	if f.job == nil || f.job.Ended() { // as one is that a snapshot has brought back
		var work func(context.Context) (R, error)
		if action.Start != nil {
			work = action.Start(a, p)
		}
		if work == nil {
			return bt.Failure
		}
		f.job = think.Start(a.engine(), work, action.Discard)
		return bt.Running
	}
	result, done, err := f.job.Take()
	if !done {
		return bt.Running
	}
	f.job = nil
	switch {
	case err != nil:
		if errors.Is(err, ErrPanicked) && !AsyncFailures.Handled(a.World()) {
			a.World().engine().Logger().Error("thicket: asynchronous action panicked", "leaf", action.Name, "error", err)
		}
		AsyncFailures.Send(a, AsyncFailure{action.Name, err})
		return bt.Failure
	case action.Done == nil:
		return bt.Success
	}
	return action.Done(a, p, result)
}
