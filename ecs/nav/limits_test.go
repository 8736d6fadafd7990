package nav_test

import (
	"math/rand/v2"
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

func TestACrowdSetsOffWithinTheBudget(t *testing.T) {
	g, r := rooms(512), rand.New(rand.NewPCG(1, 1))
	var trips [300][2]nav.Vec2
	for i := range trips {
		trips[i] = [2]nav.Vec2{openPoint(g, r), openPoint(g, r)}
	}
	for frame, waiting := 0, 1; waiting > 0; frame++ {
		waiting = 0
		for _, trip := range trips {
			if _, route := g.Next(trip[0], trip[1], 0.3); route == nav.Pending {
				waiting++
			}
		}
		before := g.Searched()
		if g.Plan(); g.Searched()-before > 12288 || frame == 0 && g.Searched() != 12288 || frame > 48 {
			t.Fatalf("frame %d searched %d, and %d are waiting", frame, g.Searched()-before, waiting)
		}
	}
}

func TestUpToMaxGoalsIdleRoutesAreKept(t *testing.T) {
	for goals, kept := range map[int]bool{3: true, 4: false} {
		g := divided(nav.Options{MaxGoals: 3})
		ask := func() uint64 {
			for i := range goals {
				g.Next(at(3, 3), g.Center(60, 3+16*i), 0.3)
			}
			for range 200 {
				g.Plan()
			}
			return g.Searched()
		}
		if first, later := ask(), ask(); first == 0 || (first == later) != kept {
			t.Errorf("%d goals: %d cells were searched, and then %d more", goals, first, later-first)
		}
	}
}
