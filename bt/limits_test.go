package bt_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/thicket/thicket/bt"
)

func TestCompileLimitsVariables(t *testing.T) {
	variables := make([]bt.Variable, bt.MaxVariables+1)
	for i := range variables {
		variables[i] = bt.NewVar(fmt.Sprint("v", i), 0)
	}
	if _, err := bt.Compile("at", pause, variables[1:]...); err != nil {
		t.Errorf("at the limit: %v", err)
	}
	if _, err := bt.Compile("over", pause, variables...); !strings.Contains(fmt.Sprint(err), "more than 4096 variables") {
		t.Errorf("over the limit: %v", err)
	}
}

func TestASubtreeCountsInFullAtEachCall(t *testing.T) {
	half := bt.Subtree(bt.MustCompile("half", bt.Sequence(slices.Repeat([]bt.Node{pause}, bt.MaxNodes/2-3)...)))
	if _, err := bt.Compile("at", bt.Sequence(half, half, pause)); err != nil {
		t.Errorf("at the limit: %v", err)
	}
	if _, err := bt.Compile("over", bt.Sequence(half, half, pause, pause)); !strings.Contains(fmt.Sprint(err), "20000 nodes") {
		t.Errorf("over the limit: %v", err)
	}
}

func TestUpTo200ProblemsAreListed(t *testing.T) {
	for mistakes, want := range map[int]int{200: 200, 201: 201, 300: 201} {
		_, err := stock.Load(folder(file(node("Sequence", "", slices.Repeat([]string{node("Idel", "")}, mistakes)...))), "main.json")
		var problems bt.Problems
		if !errors.As(err, &problems) || len(problems) != want {
			t.Fatalf("%d mistakes gave %d problems, want %d", mistakes, len(problems), want)
		}
		if last := problems[want-1].Message; (last == "stopped after 200 problems") != (mistakes > 200) {
			t.Errorf("%d mistakes end with %q", mistakes, last)
		}
	}
}

func TestACatalogFileHasUpTo1000Types(t *testing.T) {
	for count, want := range map[int]string{1000: "<nil>", 1001: "more than 1000 types"} {
		types := make([]string, count)
		for i := range types {
			types[i] = fmt.Sprintf(`"t%d": true`, i)
		}
		_, err := stock.WithFile(folder(`{"format": 1, "nodes": [], "types": {`+strings.Join(types, ",")+"}}"), "main.json")
		if !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%d types: got %v, want %s", count, err, want)
		}
	}
}

func TestParallelThresholdsGoUpToTheNumberOfChildren(t *testing.T) {
	for thresholds, ok := range map[bt.Thresholds]bool{{Success: 2, Failure: 2}: true, {Success: 3}: false, {Failure: 3}: false} {
		if _, err := bt.Compile("t", bt.Parallel(thresholds, pause, pause)); (err == nil) != ok {
			t.Errorf("%+v: %v", thresholds, err)
		}
	}
}
