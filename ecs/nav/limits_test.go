package nav_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/thicket/thicket/ecs/nav"
)

func TestGridLimits(t *testing.T) {
	for _, c := range []struct {
		width, height int
		origin        float64
		refusal       string
	}{
		{nav.MaxSide, 1, 0, ""}, {nav.MaxSide + 1, 1, 0, "4096 a side"},
		{1, nav.MaxSide, 0, ""}, {1, nav.MaxSide + 1, 0, "4096 a side"},
		{1024, 1024, 0, ""}, {1024, 1025, 0, "1048576 in all"},
		{2, 2, -1e8, ""}, {2, 2, -1e8 - 1, "Origin"},
	} {
		g, err := nav.ParseGrid(slices.Repeat([]string{strings.Repeat(".", c.width)}, c.height), nav.Options{Origin: at(c.origin, 0)})
		if (err == nil) != (c.refusal == "") || err != nil && !strings.Contains(err.Error(), c.refusal) {
			t.Errorf("%+v: %v", c, err)
		}
		if err != nil {
			continue
		}
		var loaded nav.Grid
		if save, err := g.MarshalBinary(); err != nil || loaded.UnmarshalBinary(save) != nil {
			t.Fatalf("%+v: the grid does not survive a save: %v", c, err)
		}
		if !loaded.Sees(g.Center(0, 0), g.Center(c.width-1, c.height-1)) {
			t.Errorf("%+v: one corner does not see the other", c)
		}
	}
}

func TestTheDefaultBudgetIs16384Cells(t *testing.T) {
	g := nav.NewGrid(400, 400, nav.Options{})
	for y := range 399 {
		g.SetBlocked(200, y, true)
	}
	g.Next(g.Center(199, 0), g.Center(201, 0), 0.3)
	if g.Plan(); g.Searched() != 16384 {
		t.Errorf("one Plan searched %d cells", g.Searched())
	}
}

func TestUpToMaxGoalsSearchesAreKept(t *testing.T) {
	for goals, kept := range map[int]bool{4: true, 5: false} {
		g := divided(nav.Options{MaxGoals: 4})
		searchedAfter := func(frames int) uint64 {
			for range frames {
				for i := range goals {
					g.Next(at(30, 55), g.Center(36+i%3*12, 38+i/3*12), 0.3)
				}
				g.Plan()
			}
			return g.Searched()
		}
		if warm, later := searchedAfter(20), searchedAfter(500); warm == 0 || (warm == later) != kept {
			t.Errorf("%d goals: %d cells were searched, and then %d more", goals, warm, later-warm)
		}
	}
}
