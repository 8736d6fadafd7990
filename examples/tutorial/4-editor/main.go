// Step 4 of docs/tutorial.md: the editor and the debugger are on. Run it in this folder.
package main

import (
	"fmt"
	"image/color"
	"log"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/ebitenutil"
	"github.com/hajimehoshi/ebiten/v2/vector"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs/leaves"
	"github.com/thicket/thicket/ecs/nav"
	"github.com/thicket/thicket/ecs/watch"
	"github.com/thicket/thicket/editor"
	"github.com/thicket/thicket/plain"
	"github.com/thicket/thicket/systems/render"
)

type Player struct{ X, Y, HP float64 }

type Guard struct{ X, Y, Stamina float64 }

var (
	players = plain.NewKind("Player", func(p *Player) (x, y *float64) { return &p.X, &p.Y })
	guards  = plain.NewKind("Guard", func(g *Guard) (x, y *float64) { return &g.X, &g.Y })
)

var rest = guards.Do("Rest", func(g *Guard) bt.Status {
	if g.Stamina += 1.0 / 60; g.Stamina < 3 {
		return bt.Running
	}
	return bt.Success
})

var catalog = leaves.Catalog(rest, guards.Fields())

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
	ai       *plain.AI
	player   *Player
	guard    *Guard
	level    *nav.Grid
	trees    *watch.Folder
	refusal  error
	debugger *editor.Editor
	overlay  *render.Overlay
}

func main() {
	level, err := nav.ParseGrid(rows, nav.Options{CellSize: tile})
	if err != nil {
		log.Fatal(err)
	}
	trees, err := watch.Open("trees", catalog, watch.Options{})
	if err != nil {
		log.Fatal(err)
	}
	tree, err := trees.Tree("guard")
	if err != nil {
		log.Fatal(err)
	}
	g := &Game{ai: plain.New(plain.Options{Level: level}), player: &Player{160, 288, 10}, guard: &Guard{480, 224, 3}, level: level, trees: trees}
	players.Add(g.ai, g.player, plain.Spec{})
	guards.Add(g.ai, g.guard, plain.Spec{Tree: tree, Speed: 180, Range: 400, Radius: 20})
	plain.OnHit(g.ai, func(guard *Guard, player *Player, damage float64) {
		player.HP -= damage
		guard.Stamina--
	})

	g.overlay = render.NewOverlay(g.ai.World, render.OverlayOptions{})
	g.debugger, err = editor.New(editor.Options{World: g.ai.World, Dir: "trees", Catalog: catalog})
	if err != nil {
		log.Fatal(err)
	}
	url, err := g.debugger.Listen("")
	if err != nil {
		log.Fatal(err)
	}
	log.Print("the editor is at ", url)

	ebiten.SetWindowSize(960, 576)
	if err := ebiten.RunGame(g); err != nil {
		log.Fatal(err)
	}
}

func (g *Game) Update() error {
	g.refusal = g.trees.Apply(g.ai.World)
	g.overlay.Update()
	if !g.debugger.Sync() { // the debugger has paused the game
		return nil
	}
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
	ebitenutil.DebugPrint(screen, fmt.Sprint("HP ", g.player.HP, "\n", g.trees.Problems()))
	if g.refusal != nil {
		ebitenutil.DebugPrintAt(screen, g.refusal.Error(), 0, 544)
	}
	g.overlay.Draw(screen)
}

func (*Game) Layout(int, int) (width, height int) { return 960, 576 }
