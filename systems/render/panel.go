package render

import (
	"bytes"
	"image"
	"image/color"
	"sync"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/text/v2"
	"golang.org/x/image/font/gofont/gomono"

	"github.com/thicket/thicket/internal/tree/eval"
	"github.com/thicket/thicket/internal/world"
	"github.com/thicket/thicket/internal/world/record"
)

// The panel is laid out in points, which its scale turns into pixels.
const (
	fontSize    = 12
	columnWidth = 0.6 * fontSize // Go Mono's
	lineHeight  = 17
	padding     = 10
	headHeight  = 2*lineHeight + 2*padding
	mostColumns = 50
	bullet      = 2 // columns left of a label
)

var (
	panelPaint  = paintOf(color.NRGBA{0x0d, 0x11, 0x1a, 0xf2})
	textColor   = color.RGBA{0xe8, 0xed, 0xf5, 0xff}
	detailColor = color.RGBA{0x9a, 0xa7, 0xbd, 0xff}
	outcomes    = [...]struct {
		name  string
		color color.RGBA
	}{
		notReached: {"not reached", color.RGBA{0x6c, 0x78, 0x8e, 0xff}},
		succeeded:  {"success", color.RGBA{0x4f, 0xd6, 0x8a, 0xff}},
		failed:     {"failure", color.RGBA{0xff, 0x6b, 0x6b, 0xff}},
		running:    {"running", color.RGBA{0xff, 0xd1, 0x54, 0xff}},
		halted:     {"halted", color.RGBA{0xc7, 0x92, 0xff, 0xff}},
	}
	font = sync.OnceValue(func() *text.GoTextFaceSource {
		source, err := text.NewGoTextFaceSource(bytes.NewReader(gomono.TTF))
		if err != nil {
			panic("thicket: the built-in font is damaged: " + err.Error())
		}
		return source
	})
)

// panel is the overlay's list of nodes and variables.
type panel struct {
	outline outline
	scroll  float64 // in lines
	onLeft  bool

	// As last laid out.
	title        string
	all, visible []line
	bounds       image.Rectangle
	scale        float64
	columns      int
}

// show keeps the folds and the scrolling for another agent of the same tree.
func (p *panel) show(tree *eval.Tree) {
	if p.outline.tree != tree {
		*p = panel{outline: newOutline(tree)}
	}
}

func (p *panel) layOut(w *world.World, t *trace, area image.Rectangle, scale float64) {
	width, height := float64(area.Dx())/scale-4*padding, float64(area.Dy())/scale-3*padding-headHeight
	p.scale, p.columns = scale, min(max(int(width/columnWidth), 12), mostColumns)
	p.title = shorten(oneLine(t.chunk.Tree.Name()+" · "+record.Name(w, t.Entity)), p.columns-2)
	room := max(int(height/lineHeight), 1)
	// A tree too tall for the panel gives up its least telling branches first, so that what is running stays in view.
	for _, hidden := range [...][]outcome{nil, {notReached}, {notReached, failed, succeeded}} {
		p.outline.fold(t, hidden)
		if p.all = p.outline.lines(p.all[:0], w, t, p.columns-bullet); len(p.all) <= room {
			break
		}
	}
	count := min(len(p.all), room)
	p.scroll = min(max(p.scroll, 0), float64(len(p.all)-count))
	p.visible = p.all[int(p.scroll):][:count]
	pixels := func(points float64) int { return int(points * scale) }
	right, top := area.Max.X-pixels(padding), area.Min.Y+pixels(padding)
	p.bounds = image.Rect(right-pixels(float64(p.columns)*columnWidth+2*padding), top, right, top+pixels(headHeight+float64(count)*lineHeight+padding))
}

// dodge moves a panel that has just been laid out to whichever side of its area does not hide a pixel.
func (p *panel) dodge(pixel image.Point, area image.Rectangle) {
	left := p.bounds.Sub(image.Pt(p.bounds.Min.X-area.Min.X-(area.Max.X-p.bounds.Max.X), 0))
	if underLeft := pixel.In(left); underLeft != pixel.In(p.bounds) {
		p.onLeft = !underLeft
	}
	if p.onLeft {
		p.bounds = left
	}
}

// click folds or unfolds the node under a pixel, or reports that the title was hit.
func (p *panel) click(pixel image.Point) (closed bool) {
	y := float64(pixel.Y-p.bounds.Min.Y) / p.scale
	if row := int((y - headHeight) / lineHeight); y >= headHeight && row < len(p.visible) && p.visible[row].node >= 0 {
		n := &p.outline.nodes[p.visible[row].node]
		n.folded, n.pinned = !n.folded && n.descendants > 0, true
	}
	return y < padding+lineHeight
}

// at returns the pixel of a column, y points below the panel's top.
func (p *panel) at(column, y float64) vec {
	return vec{X: float64(p.bounds.Min.X) + (padding+column*columnWidth)*p.scale, Y: float64(p.bounds.Min.Y) + y*p.scale}
}

func lineTop(row int) float64 { return headHeight + float64(row)*lineHeight }

func (p *panel) addShapes(m *mesh) {
	left, right := float64(p.bounds.Min.X), float64(p.bounds.Max.X)
	band := func(from, top, bottom float64, fill paint) {
		m.rect(from, p.at(0, top).Y, right, p.at(0, bottom).Y, fill)
	}
	m.rect(left, float64(p.bounds.Min.Y), right, float64(p.bounds.Max.Y), panelPaint)
	band(left, 0, headHeight-padding/2, markPaint.faded(0.06))
	for row, l := range p.visible {
		if l.node < 0 {
			continue
		}
		top, tint := lineTop(row), paintOf(outcomes[l.outcome].color)
		if l.outcome == running {
			band(left, top, top+lineHeight, tint.faded(0.1))
		}
		for column := 0; column < l.indent; column += 2 {
			guide := p.at(float64(column)+0.6, top)
			m.rect(guide.X, guide.Y, guide.X+p.scale, guide.Y+lineHeight*p.scale, markPaint.faded(0.12))
		}
		switch n, at := &p.outline.nodes[l.node], p.at(float64(l.indent)+0.7, top+lineHeight/2.0); {
		case l.continued:
		case n.descendants == 0:
			m.disc(at, 3.5*p.scale, tint)
		case n.folded:
			m.dart(at, vec{X: 1}, 5.5*p.scale, tint)
		default:
			m.dart(at, vec{Y: 1}, 5.5*p.scale, tint)
		}
	}
	if count := len(p.visible); count < len(p.all) {
		each := float64(count) * lineHeight / float64(len(p.all))
		band(right-4*p.scale, headHeight+p.scroll*each, headHeight+(p.scroll+float64(count))*each, markPaint.faded(0.45))
	}
}

// panelFace takes from the game's font, which may be nil, what the built-in one lacks.
func panelFace(extra *text.GoTextFaceSource, scale float64) text.Face {
	own := &text.GoTextFace{Source: font(), Size: fontSize * scale}
	if extra == nil {
		return own
	}
	both, _ := text.NewMultiFace(own, &text.GoTextFace{Source: extra, Size: own.Size}) // they run in one direction
	return both
}

func (p *panel) print(screen *ebiten.Image, extra *text.GoTextFaceSource) {
	face := panelFace(extra, p.scale)
	raise := face.Metrics().HAscent - panelFace(nil, p.scale).Metrics().HAscent // so that a taller font does not move the line
	// write returns the column in which the next word starts.
	write := func(s string, column int, y float64, c color.Color) int {
		if s == "" {
			return column
		}
		var options text.DrawOptions
		at := p.at(float64(column), y+1.5)
		options.GeoM.Translate(at.X, at.Y-raise)
		options.ColorScale.ScaleWithColor(c)
		text.Draw(screen, s, face, &options)
		return column + widthOf(s) + 1
	}
	write(p.title, 0, padding-2, textColor)
	write("×", p.columns-1, padding-2, detailColor)
	column := 0
	for _, o := range [...]outcome{running, succeeded, failed, halted, notReached} {
		if key := outcomes[o]; column+len(key.name) <= p.columns {
			column = write(key.name, column, padding+lineHeight, key.color) + 1
		}
	}
	for row, l := range p.visible {
		column, tint := l.indent, textColor
		if l.node >= 0 {
			column, tint = column+bullet, outcomes[l.outcome].color
		}
		write(l.detail, write(l.label, column, lineTop(row), tint), lineTop(row), detailColor)
	}
}
