// Package window plays a scene in an Ebitengine window.
package window

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/demo/scenes"
	"github.com/thicket/thicket/systems/render"
)

// ErrNoDisplay is wrapped by the error of a [Run] whose window never opened.
var ErrNoDisplay = errors.New("no display to open a window on")

// Options configures [Run]. The zero value plays until the window is closed.
type Options struct {
	// Frames, if not 0, is the frame after which to stop.
	Frames int
	// Screenshot, if not "", is the PNG file in which to save that frame.
	Screenshot string
}

type vec = components.Vec2

type game struct {
	options  Options
	scene    *scenes.Scene
	renderer *render.Renderer
	hud      *hud

	screen   image.Rectangle // in device pixels; empty until the window opens
	cursor   vec
	finished bool
	picture  *image.RGBA
}

// Run opens the window and returns when it closes. Call it once, from the main goroutine.
func Run(scene *scenes.Scene, options Options) error {
	h, err := newHUD()
	if err != nil {
		return err
	}
	g := &game{options: options, hud: h}
	g.show(scene)
	ebiten.SetWindowTitle("Thicket")
	ebiten.SetWindowSize(1120, 700)
	ebiten.SetWindowSizeLimits(640, 480, -1, -1)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	switch err := ebiten.RunGame(g); {
	case err != nil && g.screen.Empty():
		return fmt.Errorf("%w (%w)", ErrNoDisplay, err)
	case err != nil || options.Screenshot == "":
		return err
	case g.picture == nil:
		return errors.New("the window was closed before the screenshot was taken")
	}
	return savePNG(options.Screenshot, g.picture)
}

func (g *game) show(scene *scenes.Scene) {
	g.scene = scene
	g.renderer = render.New(scene.Systems.World, render.Options{
		AgentSize: 1.6, MaxGizmos: 64, Colors: map[string]color.Color{"": intruderColor, "Wander": intruderColor},
	})
	g.renderer.Gizmos = g.hasPlayer() // in a crowd they hide the agents
}

func (g *game) hasPlayer() bool { return g.scene.Player != donburi.Null }

func (g *game) atLastFrame() bool { return g.options.Frames > 0 && g.scene.Frames >= g.options.Frames }

func (g *game) Update() error {
	if g.finished || ebiten.IsKeyPressed(ebiten.KeyEscape) {
		return ebiten.Termination
	}
	if !g.atLastFrame() {
		g.scene.Step(g.readControls())
		g.followPlayer()
		for _, stage := range g.scene.Stages {
			g.hud.record(stage.Name, stage.Last)
		}
	}
	return nil
}

func (g *game) Draw(screen *ebiten.Image) {
	g.drawGround(screen)
	start := time.Now()
	g.renderer.Draw(screen)
	g.hud.record("render", time.Since(start))
	g.hud.draw(screen, g.scene, g.renderer, g.controls())
	if g.atLastFrame() && !g.finished {
		g.finished = true
		if g.options.Screenshot != "" {
			g.picture = image.NewRGBA(screen.Bounds())
			screen.ReadPixels(g.picture.Pix)
		}
	}
}

// Layout draws at the display's own resolution, and keeps the same height of the world in view through a resize.
func (g *game) Layout(width, height int) (int, int) {
	if monitor := ebiten.Monitor(); monitor != nil {
		g.hud.scale = monitor.DeviceScaleFactor()
	}
	before := g.screen
	g.screen = image.Rect(0, 0, max(int(float64(width)*g.hud.scale), 1), max(int(float64(height)*g.hud.scale), 1))
	if before.Empty() {
		g.resetCamera()
	} else if before != g.screen {
		g.renderer.Camera.Zoom *= float64(g.screen.Dy()) / float64(before.Dy())
	}
	return g.screen.Dx(), g.screen.Dy()
}
