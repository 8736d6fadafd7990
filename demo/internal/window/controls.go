package window

import (
	"math"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/demo/internal/stealth"
	"github.com/thicket/thicket/demo/scenes"
)

// control is one entry of the help line.
type control struct{ keys, effect string }

var (
	commonControls  = []control{{"Click", "see an agent's tree"}, {"P", "pause"}, {"N", "step"}, {"T", "slow"}, {"R", "restart"}, {"F5", "save"}, {"F9", "load"}}
	viewControls    = []control{{"Wheel", "zoom"}, {"C", "reset view"}, {"G", "ranges"}}
	stealthControls = slices.Concat([]control{
		{"WASD", "sneak"}, {"Shift", "run"}, {"E", "door"}, {"Space", "throw ahead"}, {"Right click", "throw there"},
	}, commonControls)
	playerControls  = slices.Concat([]control{{"WASD, click", "move"}}, viewControls, commonControls)
	bossControls    = slices.Concat([]control{{"Space", "strike"}}, playerControls)
	dungeonControls = slices.Concat([]control{{"WASD", "step, strike, open"}, {"Space", "wait"}, {"G", "lift the fog"}}, commonControls)
	jumperControls  = slices.Concat([]control{{"AD", "run"}, {"Space", "jump"}, {"WS", "climb, drop"}}, commonControls)
	cameraControls  = slices.Concat([]control{{"WASD, drag", "pan"}}, viewControls, commonControls)
)

func (g *game) controls() []control {
	switch {
	case g.scene.Stealth != nil:
		return stealthControls
	case g.scene.Name == "boss":
		return bossControls
	case g.scene.Name == "dungeon":
		return dungeonControls
	case g.scene.Name == "platforms":
		return jumperControls
	case g.hasPlayer():
		return playerControls
	}
	return cameraControls
}

// readSessionControls applies the keys that save the scene or replace it. A load keeps a pause, to look around in.
func (g *game) readSessionControls() {
	if inpututil.IsKeyJustPressed(ebiten.KeyF5) {
		g.session.Save()
	}
	if inpututil.IsKeyJustPressed(ebiten.KeyF9) && g.session.Load() {
		g.show(g.session.Scene)
	}
	if name := g.chosenScene(); name != "" && g.session.Start(name) {
		g.show(g.session.Scene)
		g.clock.paused = false
	}
}

// chosenScene returns the scene that a key asks to start, or "".
func (g *game) chosenScene() string {
	for i, name := range scenes.Names() {
		if inpututil.IsKeyJustPressed(ebiten.KeyDigit1 + ebiten.Key(i)) {
			return name
		}
	}
	if inpututil.IsKeyJustPressed(ebiten.KeyR) {
		return g.scene.Name
	}
	return ""
}

// readControls applies the keys and mouse to the overlay and the view, and adds what is left to the next step's input.
// They move the player if there is one, and otherwise the camera.
func (g *game) readControls() {
	const panSpeed = 12 // pixels a frame
	camera := &g.renderer.Camera
	x, y := ebiten.CursorPosition()
	previous := g.cursor
	g.cursor = vec{X: float64(x), Y: float64(y)}
	g.mouseMoved = g.mouseMoved || g.cursor != previous && g.clock.updates > 1

	mouseFree := !g.overlay.Update()
	clicked := inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonLeft)
	if clicked {
		g.dragging = mouseFree
	} else if !ebiten.IsMouseButtonPressed(ebiten.MouseButtonLeft) {
		g.dragging = false
	}
	g.readViewControls(mouseFree)

	move := vec{
		X: held(ebiten.KeyD, ebiten.KeyArrowRight) - held(ebiten.KeyA, ebiten.KeyArrowLeft),
		Y: held(ebiten.KeyS, ebiten.KeyArrowDown) - held(ebiten.KeyW, ebiten.KeyArrowUp),
	}
	if g.hasPlayer() {
		g.readPlayerControls(move, mouseFree)
		return
	}
	pan := move.MulScalar(panSpeed * g.hud.scale)
	if g.dragging && !clicked {
		pan = pan.Add(previous.Sub(g.cursor))
	}
	camera.Center = camera.Center.Add(pan.DivScalar(camera.Scale()))
}

func (g *game) readViewControls(mouseFree bool) {
	if inpututil.IsKeyJustPressed(ebiten.KeyG) {
		g.renderer.Gizmos = !g.renderer.Gizmos
	}
	if inpututil.IsKeyJustPressed(ebiten.KeyC) {
		g.resetCamera()
	}
	if _, wheel := ebiten.Wheel(); mouseFree {
		g.zoom(math.Pow(1.15, max(-3, min(wheel, 3))), g.cursor)
	}
	camera := &g.renderer.Camera
	keys := held(ebiten.KeyEqual, ebiten.KeyNumpadAdd) - held(ebiten.KeyMinus, ebiten.KeyNumpadSubtract)
	g.zoom(math.Pow(1.03, keys), camera.ToScreen(camera.Center, g.screen))
}

// readPlayerControls keeps a press until a step takes it, which in slow motion or a pause is some updates later.
func (g *game) readPlayerControls(move vec, mouseFree bool) {
	in, point := &g.input, g.renderer.Camera.ToWorld(g.cursor, g.screen)
	in.Move, in.Run, in.Jump = move, ebiten.IsKeyPressed(ebiten.KeyShift), ebiten.IsKeyPressed(ebiten.KeySpace)
	in.Use = in.Use || inpututil.IsKeyJustPressed(ebiten.KeyE)
	if g.dragging {
		in.GoTo, in.Point = true, point
	}
	if mouseFree && inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonRight) {
		in.Throw, in.Aim = true, point
	}
	if inpututil.IsKeyJustPressed(ebiten.KeySpace) {
		player := g.scene.Systems.Entry(g.scene.Player)
		if in.Throw = true; player.HasComponent(components.Facing) {
			in.Aim = components.Position.Get(player).Add(components.Facing.Get(player).MulScalar(stealth.ThrowRange))
		}
	}
}

func held(keys ...ebiten.Key) float64 {
	if slices.ContainsFunc(keys, ebiten.IsKeyPressed) {
		return 1
	}
	return 0
}
