package neighbours

import "testing"

func TestLookoutsShrinkWithTheSeekers(t *testing.T) {
	items := make([]Item, 2)
	items[0].Layers, items[1].Layers, items[1].Position.X, items[1].Position.Y = 1, 1, 1000, 1000
	var g Grid
	for _, seekers := range []int{100_000, 10} {
		g.Prepare(items, 1, seekers)
		g.BuildPart(0)
		if o := &g.layers[0].reverse; !o.built || cap(o.lists) > 20*seekers {
			t.Errorf("%d seekers have %d squares, built: %v", seekers, cap(o.lists), o.built)
		}
	}
}
