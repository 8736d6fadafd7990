// Platformer is a side view with plain structs and physics of its own. Run with the arrows and jump with Space: the red ones follow.
package main

import (
	"image/color"
	"log"
	"math"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/vector"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs/leaves"
	"github.com/thicket/thicket/ecs/nav"
	"github.com/thicket/thicket/plain"
)

const tile, size = 16, 12 // pixels

var rows = []string{
	"########################",
	"#......................#",
	"#......................#",
	"#.####.....===.....###.#",
	"#......................#",
	"#......===......==.....#",
	"#......................#",
	"#..........###.......###",
	"#...##.....###.......###",
	"########################",
}

// Body is the player or an enemy. X and Y are its middle.
type Body struct {
	X, Y, Fall       float64
	Standing, Jumped bool
	Stats            components.PlatformerData
}

var bodies = plain.NewKind("Body", func(b *Body) (x, y *float64) { return &b.X, &b.Y })

var chaser = bt.MustCompile("chaser", bt.Selector(leaves.Chase(), leaves.Idle()))

type game struct {
	level   *nav.Grid
	ai      *plain.AI
	player  *Body
	enemies []*Body
}

func newGame() *game {
	level, err := nav.ParseGrid(rows, nav.Options{Moves: nav.SideView, CellSize: tile})
	if err != nil {
		log.Fatal(err)
	}
	stats := components.PlatformerData{Width: size, Height: size, RunSpeed: 120, JumpSpeed: 300, Gravity: 900, JumpCut: 0.5}
	g := &game{level: level, ai: plain.New(plain.Options{Level: level}), player: &Body{X: 56, Y: 40, Stats: stats}}
	bodies.Add(g.ai, g.player, plain.Spec{})
	for _, speed := range []float64{70, 90} {
		stats.RunSpeed = speed
		enemy := &Body{X: 4 * speed, Y: 100, Stats: stats}
		bodies.Add(g.ai, enemy, plain.Spec{Tree: chaser, Platformer: stats, Range: 400, Vision: components.VisionData{ThroughWalls: true}})
		g.enemies = append(g.enemies, enemy)
	}
	return g
}

// hits reports whether a body would overlap a wall somewhere, or come down on a platform.
func (g *game) hits(b *Body, x, y float64) bool {
	for _, corner := range [][2]float64{{-1, -1}, {1, -1}, {-1, 1}, {1, 1}} {
		column, row, _ := g.level.Cell(nav.Vec2{X: x + corner[0]*(size/2-1e-6), Y: y + corner[1]*(size/2-1e-6)})
		if g.level.Blocked(column, row) || g.level.Tile(column, row) == nav.Platform && b.Y+size/2 <= float64(row*tile) {
			return true
		}
	}
	return false
}

// move is the game's own physics.
func (g *game) move(b *Body, pad components.PadData) {
	if pad.Jump && !b.Jumped && b.Standing {
		b.Fall = -b.Stats.JumpSpeed
	} else if !pad.Jump && b.Jumped && b.Fall < 0 {
		b.Fall *= 1 - b.Stats.JumpCut
	}
	flush := func(to, way float64) float64 { return math.Round((to+way*size/2)/tile)*tile - way*size/2 }
	x := b.X + pad.Run*b.Stats.RunSpeed/60
	if g.hits(b, x, b.Y) {
		x = flush(x, math.Copysign(1, pad.Run))
	}
	b.X, b.Fall, b.Jumped, b.Standing = x, b.Fall+b.Stats.Gravity/60, pad.Jump, false
	y := b.Y + b.Fall/60
	if g.hits(b, b.X, y) {
		y, b.Fall, b.Standing = flush(y, math.Copysign(1, b.Fall)), 0, b.Fall > 0
	}
	b.Y = y
}

func (g *game) step(pad components.PadData) {
	g.move(g.player, pad)
	g.ai.Update()
	for _, enemy := range g.enemies {
		g.move(enemy, g.ai.Pad(enemy))
	}
}

func (g *game) Update() error {
	pad := components.PadData{Jump: ebiten.IsKeyPressed(ebiten.KeySpace)}
	if ebiten.IsKeyPressed(ebiten.KeyArrowLeft) {
		pad.Run = -1
	} else if ebiten.IsKeyPressed(ebiten.KeyArrowRight) {
		pad.Run = 1
	}
	g.step(pad)
	return nil
}

func (g *game) Draw(screen *ebiten.Image) {
	for y, row := range rows {
		for x, mark := range row {
			vector.FillRect(screen, float32(x*tile), float32(y*tile), tile, map[rune]float32{'#': tile, '=': 3}[mark], color.Gray{0x70}, false)
		}
	}
	for _, b := range g.enemies {
		vector.FillRect(screen, float32(b.X-size/2), float32(b.Y-size/2), size, size, color.RGBA{0xff, 0x5c, 0x49, 0xff}, false)
	}
	vector.FillRect(screen, float32(g.player.X-size/2), float32(g.player.Y-size/2), size, size, color.White, false)
}

func (g *game) Layout(int, int) (int, int) { return len(rows[0]) * tile, len(rows) * tile }

func main() {
	ebiten.SetWindowSize(3*len(rows[0])*tile, 3*len(rows)*tile)
	if err := ebiten.RunGame(newGame()); err != nil {
		log.Fatal(err)
	}
}
