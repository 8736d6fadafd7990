package bt_test

import (
	"slices"
	"testing"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/ecs/leaves"
)

func TestLiteralsIncludeTheParamsOfScoringFunctions(t *testing.T) {
	type params struct{ Of bt.Param[ecs.Ref] }
	fear := ecs.DefineScorer(ecs.Scorer[params]{Name: "Fear", Batch: func(*ecs.Batch, *params, []float64) {}})
	dragon := ecs.Ref{Name: "dragon"}
	tree := bt.MustCompile("test", bt.Utility(0, bt.Scored(fear(params{bt.Lit(dragon)}), leaves.Idle())))
	if got := literals[ecs.Ref](tree); !slices.Equal(got, []ecs.Ref{dragon}) {
		t.Errorf("got %v", got)
	}
}
