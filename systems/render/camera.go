package render

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/thicket/thicket/components"
)

const defaultZoom = 16

// Camera maps the world onto the screen. Y points down in both. The zero value looks at the origin.
// Its methods take the bounds of the image that is drawn on.
type Camera struct {
	// Center is the point of the world that is in the middle of the screen.
	Center components.Vec2
	// Zoom is the pixels per unit of the world. 0 or less means 16.
	Zoom float64
}

// Scale returns the pixels per unit of the world: Zoom, or its default.
func (c *Camera) Scale() float64 {
	if c.Zoom > 0 {
		return c.Zoom
	}
	return defaultZoom
}

// ToScreen returns the pixel at which a point of the world is drawn.
func (c *Camera) ToScreen(point components.Vec2, screen image.Rectangle) components.Vec2 {
	return point.Sub(c.Center).MulScalar(c.Scale()).Add(middle(screen))
}

// GeoM returns [Camera.ToScreen] as a matrix, for drawing sprites and for [OverlayOptions].
func (c *Camera) GeoM(screen image.Rectangle) ebiten.GeoM {
	var m ebiten.GeoM
	m.Translate(-c.Center.X, -c.Center.Y)
	m.Scale(c.Scale(), c.Scale())
	m.Translate(middle(screen).X, middle(screen).Y)
	return m
}

// ToWorld returns the point of the world under a pixel.
func (c *Camera) ToWorld(pixel components.Vec2, screen image.Rectangle) components.Vec2 {
	return pixel.Sub(middle(screen)).DivScalar(c.Scale()).Add(c.Center)
}

// ZoomAt sets Zoom and moves Center so that what is under a pixel, such as the cursor, stays there.
func (c *Camera) ZoomAt(zoom float64, pixel components.Vec2, screen image.Rectangle) {
	anchor := c.ToWorld(pixel, screen)
	c.Zoom = zoom
	c.Center = c.Center.Add(anchor.Sub(c.ToWorld(pixel, screen)))
}

func middle(r image.Rectangle) components.Vec2 {
	return components.Vec2{X: float64(r.Min.X+r.Max.X) / 2, Y: float64(r.Min.Y+r.Max.Y) / 2}
}
