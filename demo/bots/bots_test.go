package main

import (
	"bytes"
	"context"
	"flag"
	"io"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"go.uber.org/goleak"

	"github.com/thicket/thicket/demo/bots/internal/fishing"
)

var update = flag.Bool("update", false, "rewrite trees/catalog.json")

// audited runs the bots, and checks what must hold however the run ends.
func audited(ctx context.Context, t *testing.T, args string, progress io.Writer) (result, string) {
	t.Helper()
	c, err := parseFlags(strings.Fields("-bots 40 -ramp 0 -think 0 "+args), io.Discard)
	if err != nil {
		t.Fatal(err)
	}
	r, err := run(ctx, c, progress)
	if err != nil {
		t.Fatal(err)
	}
	goleak.VerifyNone(t)
	if len(r.ours) != c.bots || !slices.Equal(r.ours, r.theirs) {
		t.Fatalf("the bots' ledger is\n%v\nand the server's\n%v", r.ours, r.theirs)
	}
	var summary strings.Builder
	if err := r.print(&summary); err != nil {
		t.Fatal(err)
	}
	return r, summary.String()
}

func TestEveryBotCompletesItsVisit(t *testing.T) {
	r, summary := audited(t.Context(), t, "-timeout 1m", io.Discard)
	for _, want := range []string{"finished after", "40 completed, 0 given up, 0 cut short", "errors: 0", "p99", "the ledgers agree"} {
		if !strings.Contains(summary, want) {
			t.Errorf("the summary lacks %q:\n%s", want, summary)
		}
	}
	broke := func(a fishing.Account) bool { return a.Coins == 0 }
	if bored := slices.DeleteFunc(slices.Clone(r.theirs), broke); len(bored) == 0 || len(bored) == len(r.theirs) {
		t.Errorf("some bots should leave bored and some broke: %v", r.theirs)
	}
}

func TestTheLedgersAgreeUnderFaults(t *testing.T) {
	r, summary := audited(t.Context(), t, "-faults 0.1 -timeout 100ms", io.Discard)
	if r.completed != 40 || r.errors[dropped] == 0 || r.errors[timedOut] == 0 || len(r.errors) != 2 {
		t.Error(summary)
	}
}

func TestBotsGiveUpOnAServerThatNeverAnswers(t *testing.T) {
	r, summary := audited(t.Context(), t, "-faults 1 -timeout 20ms", io.Discard)
	if r.gaveUp != 40 || r.errorCount() != 40*10 {
		t.Error(summary)
	}
}

func TestTheTimeLimitEndsARun(t *testing.T) {
	if r, summary := audited(t.Context(), t, "-think 1h -limit 50ms", io.Discard); r.playing() == 0 || !strings.Contains(summary, "time limit") {
		t.Error(summary)
	}
}

// interrupter presses Ctrl-C at the first line of progress.
type interrupter context.CancelFunc

func (cancel interrupter) Write(line []byte) (int, error) {
	if bytes.Contains(line, []byte("playing")) {
		cancel()
	}
	return len(line), nil
}

func TestAnInterruptSettlesRequestsInFlight(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	if r, summary := audited(ctx, t, "-faults 0.3 -timeout 1h", interrupter(cancel)); r.playing() == 0 || r.ending != "interrupted" {
		t.Error(summary)
	}
}

func TestDifferingLedgersAreAnError(t *testing.T) {
	r := result{stats: newStats(1), ours: []fishing.Account{{Shots: 1}}, theirs: []fishing.Account{{Shots: 2}}}
	if err := r.print(io.Discard); err == nil {
		t.Error("got no error")
	}
}

func TestPercentile(t *testing.T) {
	for percent, want := range map[int]time.Duration{50: 2, 51: 3, 99: 4, 100: 4} {
		if got := percentile([]time.Duration{1, 2, 3, 4}, percent); got != want {
			t.Errorf("p%d is %d, want %d", percent, got, want)
		}
	}
}

func TestBadFlagsAreNamed(t *testing.T) {
	for _, args := range []string{"-bots 0", "-bots 10001", "-faults 2", "-faults NaN", "-limit 0", "-timeout 1ms", "-think -1s", "-colour", "stray"} {
		words := strings.Fields(args)
		if err := command(t.Context(), words, io.Discard, io.Discard); err == nil || !strings.Contains(err.Error(), words[0]) {
			t.Errorf("%s: got %v", args, err)
		}
	}
}

func TestTheTreesPassAStrictCheck(t *testing.T) {
	want, err := catalog.File()
	if err == nil && *update {
		err = os.WriteFile("trees/catalog.json", want, 0o644)
	}
	if err != nil {
		t.Fatal(err)
	}
	if got, _ := os.ReadFile("trees/catalog.json"); !bytes.Equal(bytes.ReplaceAll(got, []byte("\r"), nil), want) {
		t.Error("trees/catalog.json is out of date: run go test -update")
	}
	for _, file := range []string{"trees/bot.json", "trees/request.json"} {
		if problems := catalog.Check(treeFiles, file); len(problems) > 0 {
			t.Error(problems)
		}
	}
}
