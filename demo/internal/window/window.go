// Package window plays a scene in an Ebitengine window.
package window

import (
	"errors"
	"fmt"
	"image"
	"runtime"
	"strings"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"
	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/demo/internal/session"
	"github.com/thicket/thicket/demo/internal/stealth"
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
	// Quit closes the window when it is closed.
	Quit <-chan struct{}
}

type vec = components.Vec2

type game struct {
	options  Options
	session  *session.Session
	messages messages
	hud      *hud
	pen      pen
	clock    clock

	scene       *scenes.Scene
	renderer    *render.Renderer
	overlay     *render.Overlay
	legend      []swatch
	input       scenes.Input // for the next step
	zoomed      bool
	overlayLeft bool

	screen               image.Rectangle // in device pixels; empty until the window opens
	cursor               vec
	mouseMoved, dragging bool
	title                string
	finished             bool
	picture              *image.RGBA
}

// Run opens the window and returns when it closes. Call it once, from the main goroutine.
func Run(s *session.Session, options Options) error {
	h, err := newHUD()
	if err != nil {
		return err
	}
	g := &game{options: options, session: s, hud: h}
	g.show(s.Scene)
	return g.run()
}

func (g *game) run() error {
	ebiten.SetWindowTitle("Thicket")
	ebiten.SetWindowSize(1200, 750)
	ebiten.SetWindowSizeLimits(640, 480, -1, -1)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	switch err := ebiten.RunGame(g); {
	case err != nil && g.screen.Empty():
		return fmt.Errorf("%w (%w)", ErrNoDisplay, err)
	case err != nil || g.options.Screenshot == "":
		return err
	case g.picture == nil:
		return errors.New("the window was closed before the screenshot was taken")
	}
	return savePNG(g.options.Screenshot, g.picture)
}

func (g *game) show(scene *scenes.Scene) {
	g.scene, g.input = scene, scenes.Input{}
	g.renderer, g.legend = lookOf(scene)
	g.renderer.Gizmos = scene.Name == "stealth" || scene.Name == "guard" // in a crowd they hide the agents, and in the dungeon they lift the fog
	g.overlay = render.NewOverlay(scene.Systems.World, render.OverlayOptions{View: g.renderer.Camera.GeoM})
	if !g.screen.Empty() {
		g.resetCamera()
	}
}

func (g *game) hasPlayer() bool { return g.scene.Player != donburi.Null }

func (g *game) atLastFrame() bool { return g.options.Frames > 0 && g.scene.Frames >= g.options.Frames }

func (g *game) Update() error {
	select {
	case <-g.options.Quit:
		return ebiten.Termination
	default:
	}
	// A page cannot be closed, and would only freeze.
	if g.finished || inpututil.IsKeyJustPressed(ebiten.KeyEscape) && runtime.GOOS != "js" {
		return ebiten.Termination
	}
	problems := g.session.Reload()
	g.messages.update(g.session.Notices(), problems)
	g.messages.fault = g.session.Fault()
	if g.atLastFrame() {
		return nil
	}
	g.readSessionControls()
	g.readControls()
	if g.clock.due(g.session.Sync()) && !g.atLastFrame() {
		g.scene.Step(g.input)
		g.input = scenes.Input{}
		for _, stage := range g.scene.Stages {
			g.hud.record(stage.Name, stage.Last)
		}
	}
	g.followPlayer()
	if title := strings.TrimSuffix("Thicket: "+g.scene.Name+", "+g.clock.describe(g.scene.Frames), ", "); title != g.title {
		g.title = title
		ebiten.SetWindowTitle(title)
	}
	return nil
}

func (g *game) Draw(screen *ebiten.Image) {
	h := g.hud
	if game := g.scene.Stealth; game != nil {
		g.drawStealth(screen, game)
		body := stealth.Body.Get(g.scene.Systems.Entry(game.Player))
		h.drawOutcome(game, body)
		h.drawStatus(game, body)
	} else if state := g.scene.Dungeon(); state != nil {
		g.drawDungeon(screen, state)
	} else if g.scene.Name == "platforms" {
		g.drawPlatforms(screen)
	} else {
		g.drawGround(screen)
		start := time.Now()
		g.renderer.Draw(screen)
		h.record("render", time.Since(start))
		h.begin(screen)
		h.drawSummary(g.scene)
		h.drawPanel(g.scene, g.legend)
	}
	h.pen.flush()
	g.overlay.Scale, g.overlay.Area = h.scale, g.overlayArea()
	g.overlay.Draw(screen)
	h.drawTabs(g.scene.Name, g.clock.describe(g.scene.Frames))
	h.drawHelp(g.controls())
	h.drawMessages(&g.messages, h.size.Y-h.helpHeight(g.controls()))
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
	g.hud.size = vec{X: float64(width), Y: float64(height)}
	if before.Empty() || before != g.screen && g.fitsWhole() {
		g.resetCamera()
	} else if before != g.screen {
		g.renderer.Camera.Zoom *= float64(g.screen.Dy()) / float64(before.Dy())
	}
	return g.screen.Dx(), g.screen.Dy()
}
