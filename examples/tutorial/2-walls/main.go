// Step 2 of docs/tutorial.md: the guard finds its way round walls.
package main

import (
	"image/color"
	"log"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/ebitenutil"
	"github.com/hajimehoshi/ebiten/v2/vector"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs/leaves"
	"github.com/thicket/thicket/ecs/nav"
	"github.com/thicket/thicket/plain"
)

type Player struct{ X, Y float64 }

type Guard struct{ X, Y float64 }

var (
	players = plain.NewKind("Player", func(p *Player) (x, y *float64) { return &p.X, &p.Y })
	guards  = plain.NewKind("Guard", func(g *Guard) (x, y *float64) { return &g.X, &g.Y })
)

var tree = bt.MustCompile("guard", bt.Selector(
	leaves.Chase(),
	leaves.Investigate(),
	leaves.ReturnHome(),
	leaves.Idle(),
))

const tile = 64

var rows = []string{
	"###############",
	"#.............#",
	"#....#...###..#",
	"#....#.....#..#",
	"#....#.....#..#",
	"#....####..#..#",
	"#.............#",
	"#.............#",
	"###############",
}

type Game struct {
	ai     *plain.AI
	player *Player
	guard  *Guard
	level  *nav.Grid
}

func main() {
	level, err := nav.ParseGrid(rows, nav.Options{CellSize: tile})
	if err != nil {
		log.Fatal(err)
	}
	g := &Game{ai: plain.New(plain.Options{Level: level}), player: &Player{160, 288}, guard: &Guard{480, 224}, level: level}
	players.Add(g.ai, g.player, plain.Spec{})
	guards.Add(g.ai, g.guard, plain.Spec{Tree: tree, Speed: 180, Range: 400, Radius: 20})

	ebiten.SetWindowSize(960, 576)
	if err := ebiten.RunGame(g); err != nil {
		log.Fatal(err)
	}
}

func (g *Game) Update() error {
	from := components.Vec2{X: g.player.X, Y: g.player.Y}
	step := components.Vec2{X: 5 * axis(ebiten.KeyLeft, ebiten.KeyRight), Y: 5 * axis(ebiten.KeyUp, ebiten.KeyDown)}
	to := g.level.Slide(from, from.Add(step), 20)
	g.player.X, g.player.Y = to.X, to.Y
	g.ai.Update()
	return nil
}

func axis(less, more ebiten.Key) (way float64) {
	if ebiten.IsKeyPressed(less) {
		way--
	}
	if ebiten.IsKeyPressed(more) {
		way++
	}
	return way
}

func (g *Game) Draw(screen *ebiten.Image) {
	screen.Fill(color.RGBA{30, 36, 44, 255})
	for y, row := range rows {
		for x := range row {
			if g.level.Blocked(x, y) {
				vector.FillRect(screen, float32(x*tile), float32(y*tile), tile, tile, color.RGBA{80, 92, 110, 255}, false)
			}
		}
	}
	vector.FillCircle(screen, float32(g.player.X), float32(g.player.Y), 20, color.RGBA{120, 210, 140, 255}, true)
	vector.FillCircle(screen, float32(g.guard.X), float32(g.guard.Y), 20, color.RGBA{230, 100, 90, 255}, true)
	ebitenutil.DebugPrintAt(screen, g.ai.Action(g.guard), int(g.guard.X)-15, int(g.guard.Y)-40)
}

func (*Game) Layout(int, int) (width, height int) { return 960, 576 }
