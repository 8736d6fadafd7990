package main

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"time"

	"github.com/thicket/thicket/demo/bots/internal/fishing"
)

const dropped, timedOut = "connection dropped", "timed out"

type stats struct {
	bots, completed, gaveUp int
	errors                  map[string]int             // failed attempts, by cause
	latencies               map[string][]time.Duration // by operation: from the first attempt to the answer
}

func newStats(bots int) *stats {
	return &stats{bots: bots, errors: map[string]int{}, latencies: map[string][]time.Duration{}}
}

func (s *stats) playing() int { return s.bots - s.completed - s.gaveUp }

func (s *stats) errorCount() (n int) {
	for _, count := range s.errors {
		n += count
	}
	return n
}

func (s *stats) printProgress(out io.Writer, elapsed time.Duration) {
	answered := 0
	for _, latencies := range s.latencies {
		answered += len(latencies)
	}
	fmt.Fprintf(out, "%4.0fs  %d playing, %d completed, %d requests, %d errors\n", elapsed.Seconds(), s.playing(), s.completed, answered, s.errorCount())
}

// print writes the summary, and returns an error if the ledgers differ.
func (r result) print(out io.Writer) error {
	fmt.Fprintf(out, "%s after %.1fs\n", r.ending, r.took.Seconds())
	fmt.Fprintf(out, "visits: %d completed, %d given up, %d cut short\n", r.completed, r.gaveUp, r.playing())
	fmt.Fprintf(out, "errors: %d\n", r.errorCount())
	for _, cause := range slices.Sorted(maps.Keys(r.errors)) {
		fmt.Fprintf(out, "  %s: %d\n", cause, r.errors[cause])
	}
	fmt.Fprintf(out, "%-12s%9s%9s%9s%9s%9s\n", "latency, ms", "requests", "p50", "p90", "p99", "max")
	for _, op := range []string{fishing.Login, fishing.Lobby, fishing.Join, fishing.Fire, fishing.Leave} {
		if sorted := slices.Sorted(slices.Values(r.latencies[op])); len(sorted) > 0 {
			fmt.Fprintf(out, "  %-10s%9d", op, len(sorted))
			for _, percent := range []int{50, 90, 99, 100} {
				fmt.Fprintf(out, "%9.2f", percentile(sorted, percent).Seconds()*1000)
			}
			fmt.Fprintln(out)
		}
	}
	var sum fishing.Account
	for i, account := range r.ours {
		if account != r.theirs[i] {
			return fmt.Errorf("the ledgers differ: bot %d has %+v, and the server %+v", i, account, r.theirs[i])
		}
		sum.Shots, sum.Catches, sum.Coins = sum.Shots+account.Shots, sum.Catches+account.Catches, sum.Coins+account.Coins
	}
	_, err := fmt.Fprintf(out, "the ledgers agree: %d shots, %d catches, %d coins left\n", sum.Shots, sum.Catches, sum.Coins)
	return err
}

// percentile is by nearest rank.
func percentile(sorted []time.Duration, percent int) time.Duration {
	return sorted[(len(sorted)*percent+99)/100-1]
}
