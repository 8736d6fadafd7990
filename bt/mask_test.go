package bt_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/thicket/thicket/bt"
)

func TestMaskListsItsRowsAtEveryDensity(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for trial := range 4 * (bt.ChunkSize + 1) {
		var mask bt.Mask
		var want []bt.Row
		for _, row := range r.Perm(bt.ChunkSize)[:trial/4] {
			mask, want = mask.With(bt.Row(row)), append(want, bt.Row(row))
		}
		slices.Sort(want)
		if got := mask.Rows(new([bt.ChunkSize]bt.Row)); !slices.Equal(got, want) || mask.Count() != len(want) || mask.Empty() != (want == nil) {
			t.Fatalf("got %v, want %v", got, want)
		}
		if row := bt.Row(trial); mask.Has(row) != slices.Contains(want, row) {
			t.Fatalf("Has(%d) is wrong for %v", row, want)
		}
	}
}
