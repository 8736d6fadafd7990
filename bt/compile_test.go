package bt_test

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/internal/tree/eval"
)

var pause = bt.Wait(time.Second)

func TestCompileErrorsNameTheNode(t *testing.T) {
	type aim struct {
		Range bt.Param[float64] `required:"true"`
	}
	for _, c := range []struct {
		node        bt.Node
		path, cause string
	}{
		{nil, "nil[1]", "nil"},
		{bt.Invert(nil), "Invert[1]/nil[0]", "nil"},
		{bt.Parallel(bt.Thresholds{Success: 2}, pause), "Parallel[1]", `"success" is 2`},
		{bt.Parallel(bt.Thresholds{Failure: 2}, pause), "Parallel[1]", `"failure" is 2`},
		{bt.Parallel(bt.Thresholds{Success: -1}, pause), "Parallel[1]", "minimum"},
		{bt.WeightedRandom([]int{0, 0}, pause, pause), "Random[1]", "all are zero"},
		{bt.WeightedRandom([]int{1}, pause, pause), "Random[1]", "1 entries for 2 children"},
		{bt.WeightedRandom([]int{-1}, pause), "Random[1]", "minimum"},
		{bt.WeightedRandom([]float64{math.NaN()}, pause), "Random[1]", "finite"},
		{bt.Repeat(-1, pause), "Repeat[1]", "minimum"},
		{bt.Wait(-time.Second), "Wait[1]", "minimum"},
		{bt.Repeat(bt.NewVar("x", 1), bt.Wait(bt.NewVar("x", time.Second))), "Repeat[1]/Wait[0]", `"x" is used both`},
		{eval.NewLeaf(eval.LeafSpec[aim, struct{}]{Name: "Aim"}), "Aim[1]", `"range" is required`},
		{eval.NewLeaf(eval.LeafSpec[int, struct{}]{Name: "Odd"}), "Odd[1]", "must be a struct"},
	} {
		tree, err := bt.Compile("guard", bt.Selector(bt.Sequence(pause, c.node)))
		var problems bt.Problems
		if !errors.As(err, &problems) || len(problems) != 1 || tree != nil {
			t.Errorf("%s: got %v, want one problem", c.path, err)
			continue
		}
		if want := `tree "guard": Selector/Sequence[0]/` + c.path + ": "; !strings.HasPrefix(err.Error(), want) || !strings.Contains(problems[0].Message, c.cause) {
			t.Errorf("got %q, want %q and %q", err, want, c.cause)
		}
	}
}

func TestCompileReportsEveryProblem(t *testing.T) {
	_, err := bt.Compile("guard", bt.Sequence(nil, bt.Repeat(-1, nil)))
	if problems := bt.Problems(nil); !errors.As(err, &problems) || len(problems) != 3 {
		t.Errorf("got %v, want three problems", err)
	}
}

func TestLimits(t *testing.T) {
	if bt.MaxNodes < 10_000 || bt.MaxDepth < 200 {
		t.Error("the limits are below those promised")
	}
	wide := func(nodes int) bt.Node { return bt.Sequence(slices.Repeat([]bt.Node{pause}, nodes-1)...) }
	deep := func(levels int) bt.Node {
		n := pause
		for range levels - 1 {
			n = bt.Invert(n)
		}
		return n
	}
	for limit, build := range map[int]func(int) bt.Node{bt.MaxNodes: wide, bt.MaxDepth: deep} {
		if tree, err := bt.Compile("at", build(limit)); err != nil || tree.Len() != limit {
			t.Errorf("at the limit of %d: %v", limit, err)
		}
		if _, err := bt.Compile("over", build(limit+1)); err == nil || !strings.Contains(err.Error(), fmt.Sprint("more than ", limit)) {
			t.Errorf("over the limit of %d: %v", limit, err)
		}
	}
}

func TestSharedBranchesCannotBlowUpTheCompiler(t *testing.T) {
	n := pause
	for range 100 {
		n = bt.Sequence(n, n)
	}
	if _, err := bt.Compile("doubling", n); err == nil || !strings.Contains(err.Error(), "nodes") {
		t.Errorf("got %v", err)
	}
}

func TestTreeIsParallelOnlyIfAllItsLeavesAre(t *testing.T) {
	leaf := func(parallel bool, uses ...bt.Variable) bt.Node {
		return eval.NewLeaf(eval.LeafSpec[struct{}, struct{}]{Name: "Leaf", Parallel: parallel, Uses: uses})
	}
	for i, c := range []struct {
		node bt.Node
		want bool
	}{{leaf(true), true}, {leaf(false), false}, {leaf(true, bt.NewVar("own", 0)), true}, {leaf(true, bt.NewWorldVar("alarm", 0)), false}} {
		if got := bt.MustCompile("t", bt.Sequence(leaf(true), c.node, pause)).Parallel(); got != c.want {
			t.Errorf("case %d: Parallel is %v", i, got)
		}
	}
}
