package render

import (
	"image"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/thicket/thicket/components"
)

type vec = components.Vec2

// view is a camera and a screen, worked out for one frame.
type view struct {
	center       vec // in the world
	middle, half vec // of the screen
	scale        float64
	matrix       ebiten.GeoM
}

func newView(c *Camera, screen image.Rectangle) view {
	return view{c.Center, middle(screen), vec{X: float64(screen.Dx()) / 2, Y: float64(screen.Dy()) / 2}, c.Scale(), c.GeoM(screen)}
}

func apply(m *ebiten.GeoM, point vec) vec {
	x, y := m.Apply(point.X, point.Y)
	return vec{X: x, Y: y}
}

// project returns a point's pixel, and whether that is within margin pixels of the screen. A NaN never is.
func (v *view) project(point vec, margin float64) (pixel vec, visible bool) {
	x, y := (point.X-v.center.X)*v.scale, (point.Y-v.center.Y)*v.scale
	return vec{X: v.middle.X + x, Y: v.middle.Y + y}, math.Abs(x) < v.half.X+margin && math.Abs(y) < v.half.Y+margin
}
