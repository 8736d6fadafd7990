package bench

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/ecs/leaves"
	"github.com/thicket/thicket/ecs/nav"
	"github.com/thicket/thicket/systems"
)

// keepingApart is the components to measure, by name.
var keepingApart = map[string]donburi.IComponentType{"separation": components.Steering, "avoidance": components.Avoidance}

type journey struct{ from, to components.Vec2 }

var (
	journeysEnd = bt.NewVar("end", components.Vec2{})
	traveller   = bt.MustCompile("traveller", bt.MemSequence(leaves.MoveTo(journeysEnd, leaves.Approach{}), leaves.Idle()))
)

// setOut returns the systems, and the travellers' positions.
func setOut(all []journey, level *nav.Grid, workers int, mover components.MoverData, extra ...donburi.IComponentType) (*systems.Systems, []*components.Vec2) {
	world, options := donburi.NewWorld(), systems.Options{World: ecs.Options{Workers: workers}}
	if level != nil {
		options.Terrain = nav.Terrain{Walls: level, Paths: level}
	}
	ai := systems.New(world, options)
	var positions []*components.Vec2
	for _, j := range all {
		e := world.Entry(world.Create(components.Agent(extra...)...))
		components.Brain.SetValue(e, components.NewBrain(traveller.With(journeysEnd.Is(j.to))))
		components.Position.SetValue(e, j.from)
		if components.Mover.SetValue(e, mover); e.HasComponent(components.Steering) {
			components.Steering.Get(e).Separation = 3 * mover.Radius
		}
		positions = append(positions, components.Position.Get(e))
	}
	return ai, positions
}

func journeysOf(name string) (all []journey, level *nav.Grid) {
	add := func(x, y, toX, toY float64) {
		if k := float64(len(all)); name != "in-line" {
			x, y = x+0.3*math.Sin(k*k), y+0.3*math.Cos(k*k)
		}
		all = append(all, journey{components.Vec2{X: x, Y: y}, components.Vec2{X: toX, Y: toY}})
	}
	switch name {
	case "circle":
		for i := range 250 {
			y, x := math.Sincos(2 * math.Pi * float64(i) / 250)
			add(200*x, 200*y, -200*x, -200*y)
		}
	case "blocks":
		level = nav.NewGrid(80, 80, nav.Options{CellSize: 5, Origin: components.Vec2{X: -200, Y: -200}})
		for i := range 80 * 80 {
			c := level.Center(i%80, i/80)
			level.SetBlocked(i%80, i/80, math.Abs(math.Abs(c.X)-25) < 15 && math.Abs(math.Abs(c.Y)-25) < 15)
		}
		for i := range 100 {
			east, south := float64(1-i/50*2), float64(1-i/25%2*2)
			x, y := east*float64(55+i/5%5*10), south*float64(55+i%5*10)
			add(x, y, x-150*east, y-150*south)
		}
	case "head-on", "in-line":
		for i := range 1000 {
			side := float64(1 - i/500*2)
			x, y := side*(15+7.5*float64(i/25%20)), 7.5*float64(i%25-12)
			add(x, y, x-172.5*side, y)
		}
	case "big":
		for i := range 10_000 {
			if x, y := -390-7.5*float64(i/100%50), 7.5*(float64(i%100)-49.5); i < 5000 {
				add(x, y, x+1147.5, y)
			} else {
				add(y, x, y, x+1147.5)
			}
		}
	}
	return all, level
}

// BenchmarkCrowd plays a scene until all have been within a diameter of their goals, or for five times the longest straight trip.
func BenchmarkCrowd(b *testing.B) {
	for _, scene := range []string{"circle", "blocks", "head-on", "in-line", "big"} {
		for _, impl := range slices.Sorted(maps.Keys(keepingApart)) {
			for workers := 1; workers == 1 || workers == 2 && scene == "big"; workers++ {
				b.Run(fmt.Sprintf("scene=%s/impl=%s/workers=%d", scene, impl, workers), func(b *testing.B) {
					for b.Loop() {
						playCrowd(b, scene, keepingApart[impl], workers)
					}
				})
			}
		}
	}
}

func playCrowd(b *testing.B, scene string, way donburi.IComponentType, workers int) {
	const diameter, step = 3, time.Second / 4
	all, level := journeysOf(scene)
	ai, positions := setOut(all, level, workers, components.MoverData{Speed: 1, Radius: diameter / 2.0}, way)
	defer ai.Close()
	longest, overlap, spent, waiting, byX := 0.0, 0.0, time.Duration(0), make([]int, len(all)), slices.Clone(positions)
	for i, j := range all {
		longest, waiting[i] = max(longest, j.from.Distance(j.to)), i
	}
	for len(waiting) > 0 && ai.Now().Seconds() < 5*longest {
		start := time.Now()
		ai.Step(step)
		spent += time.Since(start)
		waiting = slices.DeleteFunc(waiting, func(i int) bool { return positions[i].Sub(all[i].to).Magnitude() < diameter })
		if len(all) > 1000 && ai.Now()%(8*step) != 0 {
			continue
		}
		slices.SortFunc(byX, func(p, q *components.Vec2) int { return cmp.Compare(p.X, q.X) })
		for i, p := range byX {
			for k := i + 1; k < len(byX) && byX[k].X-p.X < diameter; k++ {
				if math.Abs(byX[k].Y-p.Y) < diameter {
					overlap = max(overlap, 1-p.Sub(*byX[k]).Magnitude()/diameter)
				}
			}
		}
	}
	b.ReportMetric(float64(spent)/float64(ai.Now()/step)/float64(len(all)), "ns/agent")
	b.ReportMetric(ai.Now().Seconds()/longest, "trips")
	b.ReportMetric(100*overlap, "overlap-%")
}
