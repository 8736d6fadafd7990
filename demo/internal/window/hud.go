package window

import (
	"bytes"
	"fmt"
	"image/color"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/text/v2"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"

	"github.com/thicket/thicket/demo/scenes"
)

// The HUD is laid out in points, which scale turns into pixels.
const (
	margin       = 12
	lineHeight   = 20
	panelWidth   = 184
	tabsHeight   = 32
	statusHeight = 36
	helpLine     = 24
)

type style struct {
	size float64
	bold bool
}

var small, normal, strong, huge = style{11, true}, style{13, false}, style{15, true}, style{54, true}

// swatch is one entry of a legend.
type swatch struct {
	label string
	color color.Color
}

// hud draws the words and panels around a scene.
type hud struct {
	regular, bold *text.GoTextFaceSource
	pen           pen
	scale         float64
	size          vec                // of the screen, in points
	milliseconds  map[string]float64 // by system
}

func newHUD() (*hud, error) {
	regular, err := text.NewGoTextFaceSource(bytes.NewReader(goregular.TTF))
	if err != nil {
		return nil, fmt.Errorf("loading the font: %w", err)
	}
	bold, err := text.NewGoTextFaceSource(bytes.NewReader(gobold.TTF))
	if err != nil {
		return nil, fmt.Errorf("loading the bold font: %w", err)
	}
	return &hud{regular: regular, bold: bold, scale: 1, milliseconds: map[string]float64{}}, nil
}

func (h *hud) begin(screen *ebiten.Image) { h.pen.begin(screen, vec{}, h.scale) }

// record keeps a moving average, since one frame's time flickers too much to read.
func (h *hud) record(system string, took time.Duration) {
	h.milliseconds[system] += 0.1 * (1000*took.Seconds() - h.milliseconds[system])
}

// drawTabs draws the scenes with their keys, and a note on the right.
func (h *hud) drawTabs(current, note string) {
	h.pen.rect(0, 0, h.size.X, tabsHeight, panelColor)
	x := 2*margin + h.print("Thicket", 2*margin, 7, strong, text.AlignStart, teal) + 28
	for i, name := range scenes.Names() {
		label, c := fmt.Sprintf("%d  %s", i+1, name), quietColor
		if name == current {
			c = textColor
			h.pen.rect(x-6, tabsHeight-3, h.width(label, normal)+12, 2, teal)
		}
		x += h.print(label, x, 8, normal, text.AlignStart, c) + 26
	}
	h.print(note, h.size.X-2*margin, 7, strong, text.AlignEnd, gold)
}

func (h *hud) drawPanel(scene *scenes.Scene, legend []swatch) {
	const left, right, gap = 2 * margin, panelWidth, lineHeight / 2
	lines := 3 + len(scene.Stages) + len(legend)
	h.pen.rect(margin, tabsHeight+statusHeight+margin, panelWidth, float64(lines*lineHeight+2*gap+2*margin-4), panelColor)
	y := float64(tabsHeight + statusHeight + 2*margin)
	row := func(label, value string) {
		h.print(label, left, y, normal, text.AlignStart, quietColor)
		h.print(value, right, y, normal, text.AlignEnd, textColor)
		y += lineHeight
	}
	timing := func(system string) { row(system, fmt.Sprintf("%.3f ms", h.milliseconds[system])) }
	row("agents", fmt.Sprint(scene.Agents))
	y += gap
	for _, stage := range scene.Stages {
		timing(stage.Name)
	}
	timing("render")
	row("frames a second", fmt.Sprintf("%.0f", ebiten.ActualFPS()))
	y += gap
	for _, entry := range legend {
		h.pen.disc(vec{X: left + 5, Y: y + 8}, 5, color.NRGBAModel.Convert(entry.color).(rgba))
		h.print(entry.label, left+18, y, normal, text.AlignStart, textColor)
		y += lineHeight
	}
}

// flow places the controls in as many lines as they need, and returns the height of them all.
func (h *hud) flow(controls []control, place func(c control, at vec)) float64 {
	at := vec{X: 2 * margin, Y: 8}
	for _, c := range controls {
		width := h.width(c.keys, small) + 16 + h.width(c.effect, normal)
		if at.X+width > h.size.X-margin {
			at = vec{X: 2 * margin, Y: at.Y + helpLine}
		}
		place(c, at)
		at.X += width + 15
	}
	return at.Y + helpLine
}

func (h *hud) helpHeight(controls []control) float64 { return h.flow(controls, func(control, vec) {}) }

func (h *hud) drawHelp(controls []control) {
	top := h.size.Y - h.helpHeight(controls)
	h.pen.rect(0, top, h.size.X, h.size.Y-top, panelColor)
	h.flow(controls, func(c control, at vec) {
		width := h.width(c.keys, small) + 10
		h.pen.rect(at.X, top+at.Y-1, width, 18, mix(tileColor, wallColor, 0.25))
		h.print(c.keys, at.X+5, top+at.Y+1, small, text.AlignStart, textColor)
		h.print(c.effect, at.X+width+6, top+at.Y, normal, text.AlignStart, quietColor)
	})
}

func (h *hud) face(s style) *text.GoTextFace {
	if s.bold {
		return &text.GoTextFace{Source: h.bold, Size: s.size * h.scale}
	}
	return &text.GoTextFace{Source: h.regular, Size: s.size * h.scale}
}

func (h *hud) width(line string, s style) float64 {
	width, _ := text.Measure(line, h.face(s), 0)
	return width / h.scale
}

// print draws a line of text over what the pen has drawn, and returns its width.
func (h *hud) print(line string, x, y float64, s style, align text.Align, c rgba) float64 {
	h.pen.flush()
	var options text.DrawOptions
	options.PrimaryAlign = align
	options.GeoM.Translate(x*h.scale, y*h.scale)
	options.ColorScale.ScaleWithColor(c)
	text.Draw(h.pen.target, line, h.face(s), &options)
	return h.width(line, s)
}
