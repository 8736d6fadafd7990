package window

import (
	"image"
	"math"

	"github.com/hajimehoshi/ebiten/v2"
)

// pen draws shapes in batches. Their edges fade over a pixel, which is far cheaper than Ebitengine's anti-aliasing.
type pen struct {
	target, white *ebiten.Image
	origin        vec     // the pixel of (0, 0)
	scale         float64 // pixels to a unit
	vertices      []ebiten.Vertex
	indices       []uint32
}

func (p *pen) begin(target *ebiten.Image, origin vec, scale float64) {
	if p.white == nil {
		patch := ebiten.NewImage(3, 3)
		patch.Fill(white)
		p.white = patch.SubImage(image.Rect(1, 1, 2, 2)).(*ebiten.Image)
	}
	p.target, p.origin, p.scale = target, origin, scale
}

func (p *pen) flush() {
	p.target.DrawTriangles32(p.vertices, p.indices, p.white, nil)
	p.vertices, p.indices = p.vertices[:0], p.indices[:0]
}

func (p *pen) vertex(at vec, c rgba) uint32 {
	p.vertices = append(p.vertices, ebiten.Vertex{
		DstX: float32(p.origin.X + at.X*p.scale), DstY: float32(p.origin.Y + at.Y*p.scale), SrcX: 1.5, SrcY: 1.5,
		ColorR: float32(c.R) / 255, ColorG: float32(c.G) / 255, ColorB: float32(c.B) / 255, ColorA: float32(c.A) / 255,
	})
	return uint32(len(p.vertices) - 1)
}

func (p *pen) quad(a, b, c, d uint32) { p.indices = append(p.indices, a, b, c, a, c, d) }

func (p *pen) rect(x, y, width, height float64, c rgba) { p.gradient(x, y, width, height, c, c) }

func (p *pen) gradient(x, y, width, height float64, top, bottom rgba) {
	p.quad(p.vertex(vec{X: x, Y: y}, top), p.vertex(vec{X: x + width, Y: y}, top),
		p.vertex(vec{X: x + width, Y: y + height}, bottom), p.vertex(vec{X: x, Y: y + height}, bottom))
}

// shape fills an outline that can all be seen from its origin. axis is where the outline's unit of X goes.
func (p *pen) shape(outline []vec, at, axis vec, c rgba) {
	center, n := p.vertex(at, c), uint32(len(outline))
	for i, point := range outline {
		offset := turn(point, axis)
		feather := offset.Normalized().MulScalar(0.6 / p.scale)
		inner, next := p.vertex(at.Add(offset).Sub(feather), c), center+1+2*((uint32(i)+1)%n)
		p.quad(inner, p.vertex(at.Add(offset).Add(feather), fade(c, 0)), next+1, next)
		p.indices = append(p.indices, center, inner, next)
	}
}

func (p *pen) disc(at vec, radius float64, c rgba) { p.shape(circle, at, vec{X: radius}, c) }

// glow is a disc that fades from its middle to nothing.
func (p *pen) glow(at vec, radius float64, c rgba) {
	center := p.vertex(at, c)
	for i, point := range circle {
		p.indices = append(p.indices, center, p.vertex(at.Add(point.MulScalar(radius)), fade(c, 0)), center+1+uint32((i+1)%len(circle)))
	}
}

func (p *pen) ring(at vec, radius, width float64, c rgba) {
	const steps = 56
	first := uint32(len(p.vertices))
	for i := range uint32(steps) {
		out, next := heading(2*math.Pi*float64(i)/steps), first+3*((i+1)%steps)
		inner := p.vertex(at.Add(out.MulScalar(radius-width)), fade(c, 0))
		middle := p.vertex(at.Add(out.MulScalar(radius)), c)
		p.quad(inner, middle, next+1, next)
		p.quad(middle, p.vertex(at.Add(out.MulScalar(radius+width)), fade(c, 0)), next+2, next+1)
	}
}

func heading(radians float64) vec { return vec{X: math.Cos(radians), Y: math.Sin(radians)} }

// turn rotates and scales a point, so that (1, 0) becomes axis.
func turn(point, axis vec) vec {
	return vec{X: point.X*axis.X - point.Y*axis.Y, Y: point.X*axis.Y + point.Y*axis.X}
}

func ellipse(x, y float64) (outline []vec) {
	for i := range 20 {
		h := heading(2 * math.Pi * float64(i) / 20)
		outline = append(outline, vec{X: x * h.X, Y: y * h.Y})
	}
	return outline
}

// mirrored completes an outline from its half, given as X and Y in turn.
func mirrored(half ...float64) (outline []vec) {
	for i := 0; i < len(half); i += 2 {
		outline = append(outline, vec{X: half[i], Y: half[i+1]})
	}
	for i := len(outline) - 1; i >= 0; i-- {
		outline = append(outline, vec{X: outline[i].X, Y: -outline[i].Y})
	}
	return outline
}

var (
	circle = ellipse(1, 1)
	// These point along X.
	gemShape   = mirrored(0.7, 0.5, 0.2, 0.95, -0.95, 0)
	heartShape = mirrored(0.45, 0, 0.8, 0.25, 0.85, 0.6, 0.65, 0.9, 0.3, 1, -0.15, 0.82, -0.95, 0)
	arrowShape = mirrored(1, 0, 0.05, 0.9, 0.05, 0.35, -0.9, 0.35)
	up         = vec{Y: -1}
)

func (p *pen) gem(at vec, size float64, c rgba) {
	p.shape(gemShape, at, up.MulScalar(size), c)
	p.shape(gemShape, at.Add(vec{X: -0.12 * size, Y: -0.2 * size}), up.MulScalar(0.45*size), mix(c, fade(white, 1), 0.6*float64(c.R)/255))
}
