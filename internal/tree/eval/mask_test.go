package eval_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/thicket/thicket/internal/tree/eval"
)

func TestMaskListsItsRowsAtEveryDensity(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for trial := range 4 * (eval.ChunkSize + 1) {
		var mask eval.Mask
		var want []eval.Row
		for _, row := range r.Perm(eval.ChunkSize)[:trial/4] {
			mask, want = mask.With(eval.Row(row)), append(want, eval.Row(row))
		}
		slices.Sort(want)
		if got := mask.Rows(new([eval.ChunkSize]eval.Row)); !slices.Equal(got, want) || mask.Count() != len(want) || mask.Empty() != (want == nil) {
			t.Fatalf("got %v, want %v", got, want)
		}
		if row := eval.Row(trial); mask.Has(row) != slices.Contains(want, row) {
			t.Fatalf("Has(%d) is wrong for %v", row, want)
		}
	}
}
