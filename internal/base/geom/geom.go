// Package geom is vector arithmetic that gives the same bits on every architecture.
// Each product is rounded by a conversion, which keeps the compiler from fusing it with a sum.
package geom

import (
	"math"

	dmath "github.com/yohamta/donburi/features/math"
)

// Vec2 is donburi's vector.
type Vec2 = dmath.Vec2

// Far is the length past which a limit is as good as infinite. Sums and squares of it are still finite.
const Far = 1e30

// Add returns a + b.
func Add(a, b Vec2) Vec2 { return Vec2{X: a.X + b.X, Y: a.Y + b.Y} }

// Sub returns a - b.
func Sub(a, b Vec2) Vec2 { return Vec2{X: a.X - b.X, Y: a.Y - b.Y} }

// Scale returns v times k.
func Scale(v Vec2, k float64) Vec2 { return Vec2{X: float64(v.X * k), Y: float64(v.Y * k)} }

// Dot returns the dot product.
func Dot(a, b Vec2) float64 { return float64(a.X*b.X) + float64(a.Y*b.Y) }

// Length returns the length of v.
func Length(v Vec2) float64 { return math.Sqrt(Dot(v, v)) }

// DistanceSquared returns the square of the distance from a to b.
func DistanceSquared(a, b Vec2) float64 {
	x, y := a.X-b.X, a.Y-b.Y
	return float64(x*x) + float64(y*y)
}

// Clamp keeps v from low to high. Where v is mostly between them it is much quicker than min and max, which mind NaN and the sign of zero.
func Clamp(v, low, high float64) float64 {
	if v < low {
		v = low
	}
	if v > high {
		return high
	}
	return v
}
