package bt_test

import (
	"slices"
	"testing"
	"time"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/internal/tree/eval"
)

// rootWatcher hosts one agent, and notes the seconds in which its root was ticked.
type rootWatcher struct {
	bareHost
	now    time.Duration
	ticked []int
}

func (w *rootWatcher) Now() time.Duration { return w.now }

func (w *rootWatcher) Ticked(node int, _, _, _ eval.Mask) {
	if node == 0 {
		w.ticked = append(w.ticked, int(w.now/time.Second))
	}
}

func TestOnlyAgentsWithNothingToCheckAreSkipped(t *testing.T) {
	const s = time.Second
	guard := bt.CompareVar(bt.NewVar("calm", true), "==", bt.Lit(true))
	busy := eval.NewLeaf(eval.LeafSpec[struct{}, struct{}]{Name: "Busy", Decide: func(b *eval.Batch, _ *struct{}, _ []struct{}) { b.SetAll(bt.Running) }})
	always, hour := []int{0, 1, 2, 3, 4, 5, 6, 7}, bt.Wait(time.Hour)
	for name, c := range map[string]struct {
		root   bt.Node
		signal int // the second before which "go" is signalled, if not 0
		want   []int
	}{
		"a Wait":                   {root: bt.Wait(3 * s), want: []int{0, 3, 4, 7}},
		"an event":                 {root: bt.WaitForEvent("go"), signal: 4, want: []int{0, 4, 5}},
		"another event":            {root: bt.WaitForEvent("stop"), signal: 4, want: []int{0, 4}},
		"a Timeout":                {root: bt.Timeout(5*s, bt.WaitForEvent("go")), want: []int{0, 5, 6}},
		"two timers":               {root: bt.Parallel(bt.Thresholds{}, bt.Wait(6*s), bt.Wait(2*s)), want: []int{0, 2, 3, 6, 7}},
		"a guard that is behind":   {root: bt.MemSequence(guard, hour), want: []int{0, 1}},
		"a guard that is checked":  {root: bt.Sequence(guard, hour), want: always},
		"a cooldown ahead":         {root: bt.Selector(bt.Cooldown(s, bt.Invert(guard)), hour), want: always},
		"a Utility":                {root: bt.Utility(0, bt.Scored(1, hour)), want: always},
		"a running action":         {root: bt.Parallel(bt.Thresholds{}, hour, busy), want: always},
		"a Sleep under a guard":    {root: bt.Sequence(guard, bt.Sleep(5*s)), want: []int{0, 5, 6}},
		"a Sleep ended by event":   {root: bt.Sleep(time.Hour), signal: 2, want: []int{0, 2, 3}},
		"a Sleep under a Timeout":  {root: bt.Timeout(4*s, bt.Sleep(time.Hour)), want: []int{0, 4, 5}},
		"a Sleep halted on entry":  {root: bt.MemSequence(bt.Parallel(bt.Thresholds{Success: 1}, bt.Sleep(s), guard), busy), want: always},
		"a Sleep that halts other": {root: bt.Selector(bt.Sequence(bt.OnEvent("go"), bt.Sleep(3*s)), bt.Sleep(time.Hour)), signal: 2, want: []int{0, 2, 5}},
	} {
		tree, host := bt.MustCompile("test", c.root), &rootWatcher{}
		chunk, evaluator := must(eval.NewChunk(engine(tree), &eval.Board{}, 1)), eval.NewEvaluator(host)
		evaluator.Observer = host
		row, _ := chunk.Add(engine(tree))
		for second := range always {
			if host.now = time.Duration(second) * s; second > 0 && second == c.signal {
				chunk.Signal(row, "go")
			}
			evaluator.Tick(chunk, chunk.Awake(host.now))
		}
		if !slices.Equal(host.ticked, c.want) {
			t.Errorf("%s: ticked in seconds %v, want %v", name, host.ticked, c.want)
		}
	}
}
