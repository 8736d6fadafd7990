package bt_test

import (
	"fmt"
	"testing"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/internal/tree/eval"
)

func TestEveryVariableIsFoundAmongFewOrMany(t *testing.T) {
	for _, count := range []int{1, 32, 33, 34, bt.MaxVariables} {
		variables := make([]bt.Variable, count)
		for i := range variables {
			variables[i] = bt.NewVar(fmt.Sprint("v", i), i)
		}
		tree := bt.MustCompile("t", pause, variables...)
		chunk := must(eval.NewChunk(engine(tree), &eval.Board{}, 1))
		row, _ := chunk.Add(engine(tree))
		for i := range count + 1 {
			if got, ok := bt.NewVar(fmt.Sprint("v", i), 0).Lookup(chunk.Agent(row)); ok != (i < count) || ok && *got != i {
				t.Fatalf("variable %d of %d: %v, %v", i, count, got, ok)
			}
		}
	}
}
