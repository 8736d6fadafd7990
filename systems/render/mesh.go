package render

import (
	"image"
	"image/color"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/thicket/thicket/internal/base/geom"
)

const (
	// Shapes fade out over a pixel at their edges, which is far cheaper than Ebitengine's anti-aliasing.
	feather   = 1.0
	ringWidth = 1.5 // pixels from the middle of the line to where it has faded out
	// batchSize bounds the buffers, and keeps indices within 16 bits.
	batchSize = 1 << 15
)

// mesh collects shapes, in pixels, and hands them to draw in large batches.
type mesh struct {
	vertices []ebiten.Vertex
	indices  []uint16
	draw     func([]ebiten.Vertex, []uint16)
}

// begin starts a shape and returns the index of its first vertex.
func (m *mesh) begin() uint16 {
	if len(m.vertices) >= batchSize {
		m.flush()
	}
	return uint16(len(m.vertices))
}

func (m *mesh) flush() {
	if len(m.indices) > 0 {
		m.draw(m.vertices, m.indices)
	}
	m.vertices, m.indices = m.vertices[:0], m.indices[:0]
}

// vertex adds the point at + (x, y), with x along a unit vector.
func (m *mesh) vertex(at, along vec, x, y float64, p paint) {
	m.vertices = append(m.vertices, ebiten.Vertex{
		DstX: float32(at.X + x*along.X - y*along.Y), DstY: float32(at.Y + x*along.Y + y*along.X),
		SrcX: 1.5, SrcY: 1.5, ColorR: p.r, ColorG: p.g, ColorB: p.b, ColorA: p.a,
	})
}

func (m *mesh) quad(a, b, c, d uint16) { m.indices = append(m.indices, a, b, c, a, c, d) }

var (
	dartOutline = []vec{{X: 1}, {X: -0.75, Y: 0.66}, {X: -0.4}, {X: -0.75, Y: -0.66}}
	discOutline = func() (points []vec) {
		for i := range 16 {
			points = append(points, direction(i, 16))
		}
		return points
	}()
)

func direction(step, steps int) vec {
	sin, cos := math.Sincos(2 * math.Pi * float64(step) / float64(steps))
	return vec{X: cos, Y: sin}
}

func (m *mesh) dart(at, facing vec, radius float64, p paint) {
	if length := math.Sqrt(facing.X*facing.X + facing.Y*facing.Y); length > 0 && length <= math.MaxFloat64 {
		facing = vec{X: facing.X / length, Y: facing.Y / length}
	} else {
		facing = vec{X: 1}
	}
	m.shape(dartOutline, at, facing, radius, p)
}

func (m *mesh) disc(at vec, radius float64, p paint) { m.shape(discOutline, at, vec{X: 1}, radius, p) }

// shape fills an outline. One too small to make out is a single triangle, since that is when there are most.
func (m *mesh) shape(outline []vec, at, along vec, radius float64, p paint) {
	first := m.begin()
	if radius < 3 {
		m.vertex(at, along, radius, 0, p)
		m.vertex(at, along, -0.75*radius, 0.75*radius, p)
		m.vertex(at, along, -0.75*radius, -0.75*radius, p)
		m.indices = append(m.indices, first, first+1, first+2)
		return
	}
	center := first + uint16(2*len(outline))
	for i, point := range outline {
		m.vertex(at, along, point.X*(radius-feather), point.Y*(radius-feather), p)
		m.vertex(at, along, point.X*(radius+feather), point.Y*(radius+feather), paint{})
		this, next := first+uint16(2*i), first+uint16(2*((i+1)%len(outline)))
		m.indices = append(m.indices, center, this, next)
		m.quad(this, this+1, next+1, next)
	}
	m.vertex(at, along, 0, 0, p)
}

func (m *mesh) ring(at vec, radius float64, p paint) {
	first := m.begin()
	steps := min(8+int(5*math.Sqrt(radius)), 512) // keeps each chord within a quarter of a pixel of the circle
	for i := range steps {
		along := direction(i, steps)
		m.vertex(at, along, radius-ringWidth, 0, paint{})
		m.vertex(at, along, radius, 0, p)
		m.vertex(at, along, radius+ringWidth, 0, paint{})
		this, next := first+uint16(3*i), first+uint16(3*((i+1)%steps))
		m.quad(this, this+1, next+1, next)
		m.quad(this+1, this+2, next+2, next+1)
	}
}

func (m *mesh) rect(left, top, right, bottom float64, p paint) {
	first := m.begin()
	for _, corner := range [...]vec{{X: left, Y: top}, {X: right, Y: top}, {X: right, Y: bottom}, {X: left, Y: bottom}} {
		m.vertex(corner, vec{}, 0, 0, p)
	}
	m.quad(first, first+1, first+2, first+3)
}

func (m *mesh) line(from, to vec, p paint) {
	along, length := geom.Direction(geom.Sub(to, from))
	if !(length > 0 && length < 1e7) { // or NaN
		return
	}
	first := m.begin()
	for _, end := range [...]vec{from, to} {
		m.vertex(end, along, 0, -ringWidth, paint{})
		m.vertex(end, along, 0, 0, p)
		m.vertex(end, along, 0, ringWidth, paint{})
	}
	m.quad(first, first+1, first+4, first+3)
	m.quad(first+1, first+2, first+5, first+4)
}

// canvas puts a mesh's batches on an image.
type canvas struct{ target, white *ebiten.Image }

func (c *canvas) draw(vertices []ebiten.Vertex, indices []uint16) {
	if c.white == nil {
		// The middle pixel of three, so that sampling never strays into a neighbour in Ebitengine's atlas.
		patch := ebiten.NewImage(3, 3)
		patch.Fill(color.White)
		c.white = patch.SubImage(image.Rect(1, 1, 2, 2)).(*ebiten.Image)
	}
	c.target.DrawTriangles(vertices, indices, c.white, &ebiten.DrawTrianglesOptions{ColorScaleMode: ebiten.ColorScaleModePremultipliedAlpha})
}
