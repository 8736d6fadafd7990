// Command plain is a small Ebitengine game with no ECS, in whole pixels and with collisions of its own.
// The arrow keys walk, and Space strikes. Click a goblin to see its tree.
package main

import (
	"fmt"
	"image"
	"image/color"
	"log"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/ebitenutil"
	"github.com/hajimehoshi/ebiten/v2/inpututil"
	"github.com/hajimehoshi/ebiten/v2/vector"

	"github.com/thicket/thicket/systems/render"
)

const zoom = 3

type window struct {
	*game
	overlay *render.Overlay
}

func main() {
	g, err := newGame()
	if err != nil {
		log.Fatal(err)
	}
	w := &window{g, render.NewOverlay(g.ai.World, render.OverlayOptions{View: func(image.Rectangle) (view ebiten.GeoM) {
		view.Scale(zoom, zoom)
		return view
	}})}
	ebiten.SetWindowSize(w.Layout(0, 0))
	if err := ebiten.RunGame(w); err != nil {
		log.Fatal(err)
	}
}

func (w *window) Layout(int, int) (width, height int) {
	return len(rows[0]) * tile * zoom, len(rows) * tile * zoom
}

func (w *window) Update() error {
	var walk image.Point
	for key, way := range map[ebiten.Key]image.Point{ebiten.KeyLeft: {X: -1}, ebiten.KeyRight: {X: 1}, ebiten.KeyUp: {Y: -1}, ebiten.KeyDown: {Y: 1}} {
		if ebiten.IsKeyPressed(key) {
			walk = walk.Add(way)
		}
	}
	w.overlay.Update()
	w.step(walk, inpututil.IsKeyJustPressed(ebiten.KeySpace))
	return nil
}

func (w *window) Draw(screen *ebiten.Image) {
	fill := func(box image.Rectangle, c color.RGBA) {
		vector.FillRect(screen, float32(box.Min.X*zoom), float32(box.Min.Y*zoom), float32(box.Dx()*zoom), float32(box.Dy()*zoom), c, false)
	}
	screen.Fill(color.RGBA{30, 36, 44, 255})
	for _, corner := range marked('#') {
		fill((&Body{corner}).box().Inset(-(tile-side)/2), color.RGBA{80, 92, 110, 255})
	}
	for _, c := range w.cauldrons {
		vector.FillCircle(screen, float32(c.X*zoom), float32(c.Y*zoom), float32((2+2*c.Brew)*zoom), color.RGBA{170, 110, 220, 255}, true)
	}
	for _, g := range w.goblins {
		fill(g.box(), color.RGBA{230, uint8(30 + 50*g.HP), 70, 255})
	}
	if w.hero.HP > 0 {
		fill(w.hero.box(), color.RGBA{120, 210, 140, 255})
	}
	ebitenutil.DebugPrint(screen, fmt.Sprintf("HP %d, %d goblins left. Arrows walk, Space strikes, and a click shows a goblin's tree.", w.hero.HP, len(w.goblins)))
	w.overlay.Draw(screen)
}
