package bench

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/ecs/nav"
)

var hunters = []struct {
	name  string
	start func(*hunt) (round func())
}{
	{"gruid-queue", func(h *hunt) func() { return newGruidHunt(h, false).round }},
	{"gruid", func(h *hunt) func() { return newGruidHunt(h, true).round }},
	{"thicket", func(h *hunt) func() { return newThicketHunt(h).round }},
}

func TestAllHuntersBiteAboutAsOften(t *testing.T) {
	var bites []int
	for _, hunter := range hunters {
		h := newHunt(80, 50)
		for round, i := hunter.start(h), 0; i < 300; i++ {
			round()
		}
		bites = append(bites, h.bites)
	}
	if t.Log(bites); bites[1] < 300 || 5*bites[2] < 4*max(bites[0], bites[1]) {
		t.Errorf("bites by hand, with and without queues, and by Thicket: %v", bites)
	}
}

// BenchmarkRound plays the first 100 rounds of a hunt.
func BenchmarkRound(b *testing.B) {
	const rounds = 100
	for _, hunter := range hunters {
		b.Run("impl="+hunter.name+"/agents=200", func(b *testing.B) {
			var took time.Duration
			for b.Loop() {
				round, start := hunter.start(newHunt(80, 50)), time.Now()
				for range rounds {
					round()
				}
				took += time.Since(start)
			}
			b.ReportMetric(float64(took)/float64(b.N*rounds), "ns/op")
		})
	}
}

// BenchmarkAct times one monster's step towards the player, in the same corner of a small and a large dungeon.
func BenchmarkAct(b *testing.B) {
	for _, size := range [][2]int{{80, 50}, {500, 400}} {
		t := newThicketHunt(newHunt(size[0], size[1]))
		b.Run(fmt.Sprint("agents=", len(t.entities)), func(b *testing.B) {
			for i, place := range t.places {
				if t.monsters[i].Y == t.player.Y {
					*place = components.Vec2{}
				}
			}
			*t.prey = t.level.Center(t.player.X, t.player.Y)
			for t.ai.EndRound(); b.Loop(); {
				*t.places[0] = t.level.Center(15, t.player.Y)
				if !t.ai.Act(t.entities[0]) {
					b.Fatal("it did not step")
				}
			}
		})
	}
}

// BenchmarkJumps finds those of a side view of 400 by 100 tiles, with a ledge or a ladder in every 26.
func BenchmarkJumps(b *testing.B) {
	const width, height = 400, 100
	var d dice
	cells := []byte(strings.Repeat(".", width*(height-1)) + strings.Repeat("#", width))
	for range width * height / 26 {
		cell, kind := d.below(width*(height-6)), d.below(10)
		for i := range 1 + d.below(5) {
			cells[cell+i*[]int{1, width}[kind/8]] = "#####===#H"[kind]
		}
	}
	var rows []string
	for y := range height {
		rows = append(rows, string(cells[y*width:][:width]))
	}
	level, err := nav.ParseGrid(rows, nav.Options{Moves: nav.SideView, CellSize: 16})
	if err != nil {
		b.Fatal(err)
	}
	for b.Loop() {
		level.Fork().Jumps(components.PlatformerData{Width: 12, Height: 14, RunSpeed: 120, JumpSpeed: 360, Gravity: 1200, MaxFall: 420, ClimbSpeed: 60, JumpCut: 0.5})
	}
}

// BenchmarkLinks times the level's frames, with portals between random places that are up to 30 cells apart.
func BenchmarkLinks(b *testing.B) {
	for _, links := range []int{0, 1000} {
		b.Run(fmt.Sprintf("links=%d/agents=2000", links), func(b *testing.B) {
			measureWindows(b, 2000, func() simulation {
				scene := newLevelScene(2000)
				game, d := newThicketLevel(scene, ecs.Options{Workers: 1}), new(dice)
				for grid := ecs.Resource[nav.Terrain](game.(*thicketLevel).ai.World).Paths.(*nav.Grid); len(grid.Links()) < links; {
					from := scene.citizens[d.below(2000)].start
					_ = grid.Link(from, scene.placeNear(d, from, 30), nav.Link{Instant: true, Cost: 2}) // a pair in one cell is refused
				}
				return played(game, levelWarmUp)
			})
		})
	}
}
