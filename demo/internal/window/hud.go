package window

import (
	"bytes"
	"fmt"
	"image/color"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/text/v2"
	"golang.org/x/image/font/gofont/goregular"

	"github.com/thicket/thicket/demo/scenes"
	"github.com/thicket/thicket/systems/render"
)

// The HUD is laid out in points, which scale turns into pixels.
const (
	margin     = 12
	lineHeight = 20
	panelWidth = 184
	helpHeight = 32
)

var legend = []struct{ action, label string }{
	{"", "intruder"}, {"Idle", "idle"}, {"Chase", "chase"}, {"Attack", "attack"}, {"ReturnHome", "return home"},
}

// hud draws the timings, the legend and the controls.
type hud struct {
	face         text.GoTextFace
	scale        float64
	milliseconds map[string]float64 // by system
}

func newHUD() (*hud, error) {
	font, err := text.NewGoTextFaceSource(bytes.NewReader(goregular.TTF))
	if err != nil {
		return nil, fmt.Errorf("loading the font: %w", err)
	}
	return &hud{face: text.GoTextFace{Source: font}, scale: 1, milliseconds: map[string]float64{}}, nil
}

// record keeps a moving average, since one frame's time flickers too much to read.
func (h *hud) record(system string, took time.Duration) {
	h.milliseconds[system] += 0.1 * (1000*took.Seconds() - h.milliseconds[system])
}

func (h *hud) draw(screen *ebiten.Image, scene *scenes.Scene, renderer *render.Renderer, controls []control) {
	h.face.Size = 13 * h.scale
	h.drawPanel(screen, scene, renderer)
	h.drawHelp(screen, controls)
}

func (h *hud) drawPanel(screen *ebiten.Image, scene *scenes.Scene, renderer *render.Renderer) {
	const left, right, gap = 2 * margin, panelWidth, lineHeight / 2
	lines := 4 + len(scene.Stages) + len(legend)
	h.box(screen, margin, margin, panelWidth, float64(lines*lineHeight+2*gap+2*margin-4), panelColor)
	y := float64(2 * margin)
	row := func(label, value string) {
		h.print(screen, label, left, y, text.AlignStart, quietColor)
		h.print(screen, value, right, y, text.AlignEnd, textColor)
		y += lineHeight
	}
	timing := func(system string) { row(system, fmt.Sprintf("%.3f ms", h.milliseconds[system])) }
	row("scene", scene.Name)
	row("guards", fmt.Sprint(scene.Agents))
	y += gap
	for _, stage := range scene.Stages {
		timing(stage.Name)
	}
	timing("render")
	row("frames a second", fmt.Sprintf("%.0f", ebiten.ActualFPS()))
	y += gap
	for _, entry := range legend {
		h.box(screen, left, y+3, 10, 10, renderer.Color(entry.action))
		h.print(screen, entry.label, left+18, y, text.AlignStart, textColor)
		y += lineHeight
	}
}

func (h *hud) drawHelp(screen *ebiten.Image, controls []control) {
	x, top := float64(2*margin), float64(screen.Bounds().Dy())/h.scale-helpHeight
	h.box(screen, 0, top, float64(screen.Bounds().Dx())/h.scale, helpHeight, panelColor)
	for _, c := range controls {
		x += h.print(screen, c.keys, x, top+8, text.AlignStart, textColor) + 7
		x += h.print(screen, c.effect, x, top+8, text.AlignStart, quietColor) + 24
	}
}

func (h *hud) box(screen *ebiten.Image, x, y, width, height float64, c color.Color) {
	fillRect(screen, x*h.scale, y*h.scale, width*h.scale, height*h.scale, c)
}

// print draws a line of text and returns its width.
func (h *hud) print(screen *ebiten.Image, line string, x, y float64, align text.Align, c color.Color) float64 {
	var options text.DrawOptions
	options.PrimaryAlign = align
	options.GeoM.Translate(x*h.scale, y*h.scale)
	options.ColorScale.ScaleWithColor(c)
	text.Draw(screen, line, &h.face, &options)
	width, _ := text.Measure(line, &h.face, 0)
	return width / h.scale
}
