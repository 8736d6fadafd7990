package steer

import (
	"math"

	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/internal/base/geom"
	"github.com/thicket/thicket/internal/world"
)

// This file is for games that move their bodies themselves. Steering sees only in the next frame what became of a velocity.

const (
	// smoothing is over how many seconds a body's real velocity is averaged, since one in whole pixels moves in fits.
	smoothing = 0.08
	// caughtAfter is for how many seconds a body may make less than littleWay of its speed before it tries another direction.
	caughtAfter, littleWay = 0.2, 0.3
	mostTries              = 12
)

// guide is a step that leaves the position alone, and writes the velocity.
func (b *body) guide() {
	g := b.world.Guides.Of(b.entity)
	b.review(g)
	// Limits on acceleration go by the velocity that was meant, unless the game has written another, as for a knock-back.
	if *b.velocity == g.Written {
		*b.velocity = g.Meant
	}
	b.real = g.Real
	b.step()
	g.Meant, b.position = *b.velocity, b.from
	*b.velocity = b.inWholePixels(g, b.freeFromCorner(g, b.intoLane(g, *b.velocity)))
	g.Written, g.At, g.Seconds = *b.velocity, b.position, b.seconds
}

// review compares where the game has put the body with where it was sent.
func (b *body) review(g *world.Guide) {
	moved := geom.Sub(b.position, g.At)
	if g.Seconds == 0 || !(geom.Length(moved) < geom.Far) {
		*g = world.Guide{}
		return
	}
	g.Real = geom.Add(g.Real, geom.Scale(geom.Sub(geom.Scale(moved, 1/g.Seconds), g.Real), g.Seconds/(g.Seconds+smoothing)))
	g.Owed = geom.Sub(g.Owed, moved)
	g.Driven = g.Driven || moved != components.Vec2{}
}

// inWholePixels makes up for what a game loses by rounding. Once an axis is a pixel behind or ahead, it gets one step of whole pixels,
// which any kind of rounding leaves alone. A game that keeps its own remainders is never that far off.
func (b *body) inWholePixels(g *world.Guide, velocity components.Vec2) components.Vec2 {
	if !b.world.OnWholePixel(b.position, b.mover.Radius) {
		g.Owed = components.Vec2{}
		return velocity
	}
	along := func(speed float64, owed *float64) float64 {
		step := float64(speed * b.seconds)
		if speed == 0 || math.Abs(*owed) >= 2 { // it is to stand, or a wall or a push has done that
			*owed = 0
		}
		off := math.Abs(*owed) >= 1
		if *owed += step; !off {
			return speed
		}
		pixels := math.Round(*owed)
		if pixels*step < 0 { // it never goes back
			return 0
		}
		if speed = pixels / b.seconds; math.Abs(float64(speed*b.seconds)) < math.Abs(pixels) {
			speed = math.Nextafter(speed, 2*speed)
		}
		return speed
	}
	return components.Vec2{X: along(velocity.X, &g.Owed.X), Y: along(velocity.Y, &g.Owed.Y)}
}

// intoLane lines a square body up with a gap that it only just fits, which it would otherwise slide past.
func (b *body) intoLane(g *world.Guide, velocity components.Vec2) components.Vec2 {
	grid := b.ground.Grid
	if grid == nil || velocity == (components.Vec2{}) {
		return velocity
	}
	cell := grid.CellSize()
	if spare := math.Ceil(2*b.radius/cell) - 2*b.radius/cell; spare > 0.1 || b.radius == 0 {
		return velocity
	}
	ahead, aside := components.Vec2{X: math.Copysign(1, velocity.X)}, components.Vec2{Y: 1}
	if math.Abs(velocity.Y) > math.Abs(velocity.X) {
		ahead, aside = components.Vec2{Y: math.Copysign(1, velocity.Y)}, components.Vec2{X: 1}
	}
	speed := geom.Length(velocity)
	probe := geom.Add(b.position, geom.Scale(ahead, float64(speed*b.seconds)+cell/8))
	// In its lane, the body has as much room on one side as on the other.
	least, _ := grid.Bounds()
	half := float64(math.Ceil(2*b.radius/cell) * cell / 2)
	edge := geom.Dot(geom.Sub(b.position, least), aside) - half
	shift := float64(math.Round(edge/cell)*cell) - edge
	lane := geom.Add(probe, geom.Scale(aside, shift))
	hemmed := func(hand float64) bool {
		return !grid.FitsBox(geom.Add(lane, geom.Scale(aside, hand*cell/8)), b.radius)
	}
	if !grid.FitsBox(lane, b.radius) || !hemmed(1) || !hemmed(-1) {
		return velocity
	}
	stride := float64(speed * b.seconds)
	if shift = geom.Clamp(shift, -stride, stride); b.world.OnWholePixel(b.position, b.radius) {
		shift = float64(math.Copysign(math.Floor(math.Abs(shift)+0.99), shift) * (1 + 1e-12)) // which no rounding changes
		g.Owed = geom.Sub(g.Owed, geom.Scale(aside, geom.Dot(g.Owed, aside)))
	}
	return geom.Add(geom.Scale(ahead, geom.Dot(velocity, ahead)), geom.Scale(aside, shift/b.seconds))
}

// freeFromCorner gets a body past what steering does not know of: its own square corners, or a crate that is not in the grid.
// One that is caught goes along an axis for a short way. If that does not help it tries the other ways, and farther.
func (b *body) freeFromCorner(g *world.Guide, velocity components.Vec2) components.Vec2 {
	direction, speed := geom.Direction(velocity)
	size := max(2*b.radius, b.ground.Unit/2)
	if !b.intent.Move || geom.DistanceSquared(b.position, g.CaughtAt) > 9*size*size {
		g.Tries, g.Sidestep = 0, 0
	}
	if g.Sidestep > 0 {
		g.Sidestep -= b.seconds
		return geom.Scale(g.Aside, speed)
	}
	// One who is held up by the crowd has been given little speed.
	if g.Caught += b.seconds; !g.Driven || !b.intent.Move || !(speed > littleWay*b.topSpeed()) || geom.Dot(g.Real, direction) >= littleWay*speed {
		g.Caught = 0
	}
	if g.Caught < caughtAfter {
		return velocity
	}
	major, minor := components.Vec2{X: math.Copysign(1, direction.X)}, components.Vec2{Y: math.Copysign(1, direction.Y)}
	if math.Abs(direction.Y) > math.Abs(direction.X) {
		major, minor = minor, major
	}
	if g.Tries%mostTries == 0 {
		g.CaughtAt, g.Hand, g.Tries = b.position, minor, 0
	}
	g.Aside = [...]components.Vec2{g.Hand, major, geom.Scale(g.Hand, -1)}[g.Tries%3]
	g.Sidestep, g.Caught = float64(size*float64(int(1)<<(g.Tries/3)))/(3*speed), 0
	g.Tries++
	return geom.Scale(g.Aside, speed)
}
