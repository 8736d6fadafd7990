package ecs_test

import (
	"context"
	"errors"
	"runtime"
	"slices"
	"sync"
	"testing"
	"testing/synctest"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs"
)

// desk is a game with an asynchronous leaf whose work does whatever the test hands it, cancelled or not.
// synctest fails a test that leaves a goroutine behind.
type desk struct {
	*game
	ask      bt.Node
	next     bt.Status
	done     []int
	failures []ecs.AsyncFailure

	mu        sync.Mutex
	calls     []call
	discarded []int
}

type call struct {
	ctx    context.Context
	answer chan func() (int, error)
}

func atDesk(t *testing.T, limit int, test func(t *testing.T, d *desk)) {
	synctest.Test(t, func(t *testing.T) {
		d := &desk{game: newGameWith(ecs.Options{MaxAsync: limit, Workers: 1}), next: bt.Success}
		ecs.AsyncFailures.Handle(d.World, func(_ donburi.Entity, f ecs.AsyncFailure) { d.failures = append(d.failures, f) })
		d.ask = ecs.DefineAsync(ecs.Async[ecs.None, int]{
			Name: "Ask",
			Start: func(*ecs.Agent, *ecs.None) func(context.Context) (int, error) {
				return func(ctx context.Context) (int, error) {
					c := call{ctx, make(chan func() (int, error))}
					d.mu.Lock()
					d.calls = append(d.calls, c)
					d.mu.Unlock()
					return (<-c.answer)()
				}
			},
			Done: func(_ *ecs.Agent, _ *ecs.None, n int) bt.Status {
				d.done = append(d.done, n)
				return d.next
			},
			Discard: func(n int) {
				d.mu.Lock()
				defer d.mu.Unlock()
				d.discarded = append(d.discarded, n)
			},
		})
		test(t, d)
		d.Close()
	})
}

func (d *desk) tick() {
	d.run(1)
	synctest.Wait()
}

func (d *desk) finish(i int, how func() (int, error)) {
	d.calls[i].answer <- how
	synctest.Wait()
}

func (d *desk) answer(i, n int) { d.finish(i, func() (int, error) { return n, nil }) }

func (d *desk) want(t *testing.T, calls int, done, discarded []int) {
	t.Helper()
	if len(d.calls) != calls || !slices.Equal(d.done, done) || !slices.Equal(d.discarded, discarded) {
		t.Errorf("%d calls, done %v, discarded %v; want %d, %v, %v", len(d.calls), d.done, d.discarded, calls, done, discarded)
	}
}

func TestAsyncRunsUntilDoneAndDeliversInATick(t *testing.T) {
	atDesk(t, 0, func(t *testing.T, d *desk) {
		d.spawn(compile(bt.MemSequence(d.ask, d.action("after", "R"))))
		d.expect(t, "", "", "")
		synctest.Wait()
		d.answer(0, 7)
		d.want(t, 1, nil, nil)
		d.next = bt.Running
		d.tick()
		d.tick()
		d.next = bt.Success
		d.answer(1, 8)
		d.expect(t, "+after")
		d.want(t, 2, []int{7, 8}, nil)
	})
}

func TestALateResultReachesNoLaterRun(t *testing.T) {
	for name, interrupt := range map[string]func(*testing.T, *desk, *donburi.Entry, *bt.Tree){
		"halt": func(_ *testing.T, d *desk, entry *donburi.Entry, _ *bt.Tree) {
			d.Signal(entry.Entity(), "stop")
			d.run(1)
		},
		"new Brain": func(_ *testing.T, _ *desk, entry *donburi.Entry, tree *bt.Tree) {
			components.Brain.SetValue(entry, components.NewBrain(tree))
		},
		"reused entity": func(t *testing.T, d *desk, entry *donburi.Entry, tree *bt.Tree) {
			id := entry.Id()
			if entry.Remove(); d.spawn(tree).Id() != id {
				t.Error("the id was not reused")
			}
		},
		"reload": func(t *testing.T, d *desk, _ *donburi.Entry, _ *bt.Tree) {
			must(t, d.Reload(compile(bt.Wait(step))))
			must(t, d.Reload(compile(d.ask)))
		},
		"load": func(t *testing.T, d *desk, _ *donburi.Entry, tree *bt.Tree) { d.load(t, d.save(t), tree) },
	} {
		for _, alreadyDone := range []bool{false, true} {
			t.Run(name, func(t *testing.T) {
				atDesk(t, 0, func(t *testing.T, d *desk) {
					tree := compile(bt.Selector(bt.OnEvent("stop"), d.ask))
					entry := d.spawn(tree)
					if d.tick(); alreadyDone {
						d.answer(0, 1)
					}
					interrupt(t, d, entry, tree)
					if d.tick(); d.calls[0].ctx.Err() == nil || d.calls[1].ctx.Err() != nil {
						t.Error("the first run, and it alone, should be cancelled")
					}
					if !alreadyDone {
						d.answer(0, 1)
					}
					d.tick()
					d.answer(1, 2)
					d.tick()
					d.want(t, 2, []int{2}, []int{1})
				})
			})
		}
	}
}

func TestSavingLeavesWorkInFlightAlone(t *testing.T) {
	atDesk(t, 0, func(t *testing.T, d *desk) {
		d.spawn(compile(d.ask))
		d.tick()
		d.save(t)
		d.answer(0, 1)
		d.tick()
		d.want(t, 1, []int{1}, nil)
	})
}

func TestCloseCancelsWorkAndWaitsForIt(t *testing.T) {
	atDesk(t, 1, func(t *testing.T, d *desk) {
		tree, closed := compile(d.ask), make(chan bool, 1)
		d.spawn(tree)
		d.spawn(tree)
		d.tick()
		go func() { d.Close(); closed <- true }()
		if synctest.Wait(); d.calls[0].ctx.Err() == nil || len(closed) > 0 {
			t.Error("Close should have cancelled the work, and be waiting")
		}
		d.answer(0, 1)
		<-closed
		d.want(t, 1, nil, []int{1})
	})
}

func TestErrorsAndPanicsFailAndReachTheGame(t *testing.T) {
	refused := errors.New("refused")
	for _, c := range []struct {
		work func() (int, error)
		is   error
		text string
	}{
		{func() (int, error) { return 1, refused }, refused, "refused"},
		{func() (int, error) { panic("boom") }, ecs.ErrPanicked, "boom"},
		{func() (int, error) { runtime.Goexit(); return 0, nil }, ecs.ErrPanicked, "async_test.go"},
	} {
		atDesk(t, 1, func(t *testing.T, d *desk) {
			d.spawn(compile(bt.MemSelector(d.ask, d.action("fallback", "S"))))
			d.tick()
			d.finish(0, c.work)
			if d.expect(t, "+fallback"); len(d.failures) != 1 || d.failures[0].Leaf != "Ask" || !errors.Is(d.failures[0].Err, c.is) {
				t.Fatalf("the failures are %v", d.failures)
			}
			wantError(t, d.failures[0].Err, c.text)
			d.tick() // the one place is free again
			d.answer(1, 2)
			d.want(t, 2, nil, nil)
		})
	}
}

func TestAsyncWorkIsBounded(t *testing.T) {
	atDesk(t, 2, func(t *testing.T, d *desk) {
		tree := compile(bt.MemSequence(d.ask, bt.WaitForEvent("never")))
		var entries []*donburi.Entry
		for range 5 {
			entries = append(entries, d.spawn(tree))
		}
		d.tick()
		entries[0].Remove() // holds its place until it returns
		entries[2].Remove() // never begins
		d.tick()
		d.want(t, 2, nil, nil)
		for i := range 4 {
			if d.answer(i, 9); len(d.calls) != min(i+3, 4) {
				t.Fatalf("%d calls after %d answers", len(d.calls), i+1)
			}
		}
		d.tick()
		d.want(t, 4, []int{9, 9, 9}, []int{9})
	})
}

func TestAsyncWithoutWorkFails(t *testing.T) {
	g := newGame()
	g.spawn(compile(bt.Selector(
		ecs.DefineAsync(ecs.Async[ecs.None, int]{Name: "NoStart"}),
		ecs.DefineAsync(ecs.Async[ecs.None, int]{Name: "NoWork", Start: func(*ecs.Agent, *ecs.None) func(context.Context) (int, error) { return nil }}),
		g.action("fallback", "S"),
	)))
	g.expect(t, "+fallback")
}
