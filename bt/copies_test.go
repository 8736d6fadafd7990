package bt_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/thicket/thicket/bt"
)

func TestCallsMayNotMultiplyAnAgentsVariables(t *testing.T) {
	large := make([]int64, 100<<10/8) // so 40 calls fit
	full, empty, world := bt.NewVar("full", large), bt.NewVar("empty", []int64{}), bt.NewWorldVar("world", large)
	huge := bt.NewVar("huge", make([]int64, 1<<20))
	sub := func(root bt.Node, variables ...bt.Variable) *bt.Tree {
		return bt.MustCompile("sub", root, variables...)
	}
	for name, c := range map[string]struct {
		call bt.Node
		most int // 0 for any number
	}{
		"a default":           {bt.Subtree(sub(pause, full)), 40},
		"a nested default":    {bt.Subtree(sub(pause, bt.NewVar("nested", map[string][][]int64{"a": {large}}))), 40},
		"an argument":         {bt.Subtree(sub(pause, empty), empty.Is(large)), 40},
		"a literal set":       {bt.Subtree(sub(bt.SetVar(empty, bt.Lit(large)))), 40},
		"a variable set":      {bt.Subtree(sub(bt.SetVar(empty, world.Param()))), 40},
		"a huge default":      {bt.Subtree(sub(pause, huge)), 4},
		"a world variable":    {bt.Subtree(sub(pause, world)), 0},
		"the caller's":        {bt.Subtree(sub(pause, full), full.From(full)), 0},
		"one variable, often": {bt.SetVar(empty, bt.Lit(large)), 0},
	} {
		calls := func(count int) error {
			_, err := bt.Compile("t", bt.Sequence(slices.Repeat([]bt.Node{c.call}, count)...))
			return err
		}
		if c.most == 0 {
			c.most = 500
		} else if err := calls(c.most + 1); !strings.Contains(fmt.Sprint(err), "copies more than 4 MiB") {
			t.Errorf("%s, over the limit: %v", name, err)
		}
		if err := calls(c.most); err != nil {
			t.Errorf("%s, at the limit: %v", name, err)
		}
	}
}

func TestLiteralsListASubtreeOnce(t *testing.T) {
	call := bt.Subtree(bt.MustCompile("sub", bt.OnEvent("horn")))
	if got := literals[string](bt.MustCompile("t", bt.Sequence(call, call))); !slices.Equal(got, []string{"horn"}) {
		t.Errorf("got %q", got)
	}
}
