package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/demo/bots/internal/fishing"
	"github.com/thicket/thicket/ecs"
)

const (
	frame      = 10 * time.Millisecond
	settleTime = 5 * time.Second
)

// These are declared in the tree files.
var (
	arrival = bt.NewVar("arrival", time.Duration(0))
	think   = bt.NewVar("think", time.Duration(0))
	timeout = bt.NewWorldVar("timeout", time.Duration(0))
)

// result is a finished run. The two ledgers are indexed by bot.
type result struct {
	*stats
	ending       string
	took         time.Duration
	ours, theirs []fishing.Account
}

// run plays until every bot has quit, the time is up or ctx ends. It leaves no goroutine behind.
func run(ctx context.Context, c config, progress io.Writer) (result, error) {
	tree, err := catalog.Load(treeFiles, "trees/bot.json")
	if err != nil {
		return result{}, err
	}
	server, err := fishing.Listen(c.seed)
	if err != nil {
		return result{}, fmt.Errorf("cannot start the server: %w", err)
	}
	defer server.Close()
	server.SetFaults(c.faults)
	fmt.Fprintf(progress, "%d bots against %s\n", c.bots, server.Address())

	// A bot that retries may briefly have cancelled work too.
	ai := ecs.NewWorld(donburi.NewWorld(), ecs.Options{Seed: c.seed, MaxAsync: 2 * c.bots, OnFault: logOnce(progress)})
	ecs.AsyncFailures.Handle(ai, func(sender donburi.Entity, failure ecs.AsyncFailure) {
		if errors.Is(failure.Err, ecs.ErrPanicked) {
			fmt.Fprintln(progress, failure.Err)
		}
		botOf(ai.Agent(sender)).fail(failure.Err)
	})
	timeout.Set(ai, c.timeout)
	r := result{stats: newStats(c.bots)}
	bots := make([]*bot, c.bots)
	for i := range bots {
		bots[i] = &bot{server: server, stats: r.stats, last: fishing.Request{Player: i}}
		entry := ai.Entry(ai.Donburi().Create(components.Brain, botComponent))
		botComponent.Get(entry).bot = bots[i]
		components.Brain.SetValue(entry, components.NewBrain(tree.With(arrival.Is(c.ramp/time.Duration(c.bots)*time.Duration(i)), think.Is(c.think))))
	}
	for _, mistake := range ai.Mistakes() {
		fmt.Fprintln(progress, mistake)
	}
	start := time.Now()
	r.ending = play(ctx, ai, c.limit, r.stats, progress)
	r.took = time.Since(start)
	ai.Close()
	return r, r.audit(server, bots)
}

// logOnce prints each node's first fault, since every bot may meet it in every frame.
func logOnce(out io.Writer) func(*ecs.LeafPanic) {
	logged := map[string]bool{}
	return func(fault *ecs.LeafPanic) {
		if !logged[fault.Node] {
			logged[fault.Node] = true
			fmt.Fprintln(out, fault)
		}
	}
}

// play ticks by the wall clock and not by a fixed step, since the bots' timeouts are promises about real time.
func play(ctx context.Context, ai *ecs.World, limit time.Duration, s *stats, progress io.Writer) (ending string) {
	frames, reports, timeUp := time.NewTicker(frame), time.NewTicker(time.Second), time.After(limit)
	defer frames.Stop()
	defer reports.Stop()
	for start := time.Now(); s.playing() > 0; {
		select {
		case <-ctx.Done():
			return "interrupted"
		case <-timeUp:
			return "stopped at the time limit"
		case <-reports.C:
			s.printProgress(progress, time.Since(start))
		case <-frames.C:
			ai.Tick(time.Since(start) - ai.Now())
		}
	}
	return "finished"
}

// audit fills in both ledgers, once the requests in doubt have been settled with a server that behaves.
func (r *result) audit(server *fishing.Server, bots []*bot) error {
	server.SetFaults(0)
	ctx, cancel := context.WithTimeout(context.Background(), settleTime)
	defer cancel()
	var first error
	for i, b := range bots {
		if err := b.settle(ctx); err != nil && first == nil {
			first = fmt.Errorf("cannot settle the last request of bot %d: %w", i, err)
		}
		r.ours, r.theirs = append(r.ours, b.account), append(r.theirs, server.Account(i))
	}
	return first
}
