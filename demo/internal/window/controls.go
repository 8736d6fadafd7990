package window

import (
	"math"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/thicket/thicket/demo/scenes"
)

// control is one entry of the help line.
type control struct{ keys, effect string }

var (
	commonControls = []control{{"Wheel, + -", "zoom"}, {"G", "ranges"}, {"C", "reset view"}, {"Esc", "quit"}}
	playerControls = slices.Concat([]control{{"WASD, arrows, click", "move"}}, commonControls)
	cameraControls = slices.Concat([]control{{"WASD, arrows, drag", "pan"}}, commonControls)
)

func (g *game) controls() []control {
	if g.hasPlayer() {
		return playerControls
	}
	return cameraControls
}

// readControls applies the keys and mouse to the view, and returns what is left for the scene.
// They move the player if there is one, and otherwise the camera.
func (g *game) readControls() scenes.Input {
	const panSpeed = 12 // pixels a frame
	camera := &g.renderer.Camera
	x, y := ebiten.CursorPosition()
	previous := g.cursor
	g.cursor = vec{X: float64(x), Y: float64(y)}

	if inpututil.IsKeyJustPressed(ebiten.KeyG) {
		g.renderer.Gizmos = !g.renderer.Gizmos
	}
	if inpututil.IsKeyJustPressed(ebiten.KeyC) {
		g.resetCamera()
	}
	_, wheel := ebiten.Wheel()
	g.zoom(math.Pow(1.15, max(-3, min(wheel, 3))), g.cursor)
	keys := held(ebiten.KeyEqual, ebiten.KeyNumpadAdd) - held(ebiten.KeyMinus, ebiten.KeyNumpadSubtract)
	g.zoom(math.Pow(1.03, keys), camera.ToScreen(camera.Center, g.screen))

	move := vec{
		X: held(ebiten.KeyD, ebiten.KeyArrowRight) - held(ebiten.KeyA, ebiten.KeyArrowLeft),
		Y: held(ebiten.KeyS, ebiten.KeyArrowDown) - held(ebiten.KeyW, ebiten.KeyArrowUp),
	}
	pressed := ebiten.IsMouseButtonPressed(ebiten.MouseButtonLeft)
	if g.hasPlayer() {
		return scenes.Input{Move: move, GoTo: pressed, Point: camera.ToWorld(g.cursor, g.screen)}
	}
	pan := move.MulScalar(panSpeed * g.hud.scale)
	if pressed && !inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonLeft) {
		pan = pan.Add(previous.Sub(g.cursor))
	}
	camera.Center = camera.Center.Add(pan.DivScalar(camera.Scale()))
	return scenes.Input{}
}

func held(keys ...ebiten.Key) float64 {
	if slices.ContainsFunc(keys, ebiten.IsKeyPressed) {
		return 1
	}
	return 0
}
