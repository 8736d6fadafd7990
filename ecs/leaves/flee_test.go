package leaves_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs/leaves"
)

func TestFleeNeverRunsPastTheThreat(t *testing.T) {
	for seed := range uint64(150) {
		r, rows := rand.New(rand.NewPCG(seed, 7)), make([]string, 15)
		for y := range rows { // a lattice of corridors, some of them shut
			row := []byte(strings.Repeat("#", 24))
			for x := range row {
				if (x%4 == 3 || y%4 == 2) && (r.IntN(9) > 0 || y == 2 && x < 8) {
					row[x] = '.'
				}
			}
			rows[y] = string(row)
		}
		foe := vec{X: start.X + 1 + 3*r.Float64(), Y: start.Y}
		s := newScene(t, leaves.Flee(), foe, rows)
		components.Steering.Get(s.agent).TurnRate = 360 * float64(seed%2)
		for frame := 0; s.result == bt.Running; frame++ {
			if s.Step(step); s.at().Distance(foe) < 0.45*start.Distance(foe) || frame > 3000 {
				t.Fatalf("seed %d, frame %d: at %v, with the threat at %v", seed, frame, s.at(), foe)
			}
		}
		if s.result != bt.Success && canEscape(rows, foe) {
			t.Errorf("seed %d: it gave up at %v", seed, s.at())
		}
	}
}

// canEscape floods the cells that are not much nearer to the foe than the start is.
func canEscape(rows []string, foe vec) bool {
	seen := map[vec]bool{start: true}
	for queue := []vec{start}; len(queue) > 0; queue = queue[1:] {
		for _, by := range []vec{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}} {
			p := queue[0].Add(by)
			if p.X < 0 || p.Y < 0 || int(p.Y) >= len(rows) || int(p.X) >= len(rows[0]) || rows[int(p.Y)][int(p.X)] == '#' ||
				seen[p] || p.Distance(foe) < 0.9*start.Distance(foe) {
				continue
			}
			if p.Distance(foe) > 10.5 {
				return true
			}
			seen[p], queue = true, append(queue, p)
		}
	}
	return false
}
