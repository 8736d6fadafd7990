package geom

import "math"

// Turn returns the unit vector at an angle of 0 to 180 degrees from +X; others are clamped to that.
// It sums a series itself, because math.Sin and math.Cos differ in their last bit between architectures.
func Turn(degrees float64) Vec2 {
	if degrees >= 180 {
		return Vec2{X: -1}
	}
	// The series are for half the angle, where they converge quickly.
	x := float64(max(degrees, 0) * (math.Pi / 360))
	square := float64(x * x)
	sin, cos := 1.0, 1.0
	for _, term := range series {
		sin = 1 - float64(float64(square*term.sin)*sin)
		cos = 1 - float64(float64(square*term.cos)*cos)
	}
	half := Vec2{X: cos, Y: float64(sin * x)}
	return Rotate(half, half)
}

var series = [...]struct{ sin, cos float64 }{
	{1.0 / (16 * 17), 1.0 / (15 * 16)}, {1.0 / (14 * 15), 1.0 / (13 * 14)}, {1.0 / (12 * 13), 1.0 / (11 * 12)},
	{1.0 / (10 * 11), 1.0 / (9 * 10)}, {1.0 / (8 * 9), 1.0 / (7 * 8)}, {1.0 / (6 * 7), 1.0 / (5 * 6)},
	{1.0 / (4 * 5), 1.0 / (3 * 4)}, {1.0 / (2 * 3), 1.0 / 2},
}

// Rotate turns v by the angle of the unit vector by.
func Rotate(v, by Vec2) Vec2 {
	return Vec2{X: float64(v.X*by.X) - float64(v.Y*by.Y), Y: float64(v.X*by.Y) + float64(v.Y*by.X)}
}

// Cross returns a number that is positive if b is on the side of a that +Y is of +X.
func Cross(a, b Vec2) float64 { return float64(a.X*b.Y) - float64(a.Y*b.X) }

// Direction returns v's unit vector and its length. If the length is 0 or not finite, both are zero.
func Direction(v Vec2) (unit Vec2, length float64) {
	if length = Length(v); length > 0 && length <= math.MaxFloat64 {
		return Scale(v, 1/length), length
	}
	return Vec2{}, 0
}

// Limit shortens v to at most a length.
func Limit(v Vec2, length float64) Vec2 {
	if length >= 0 && Dot(v, v) < float64(length*length) { // which spares a root and a division
		return v
	}
	if unit, actual := Direction(v); actual > length {
		return Scale(unit, length)
	}
	return v
}

// Around returns the unit vector that is a fraction, from 0 to 1, of a whole turn from +X.
func Around(fraction float64) Vec2 {
	half := Turn(float64(fraction * 180))
	return Rotate(half, half)
}

// Cone holds the test of whether a direction is within an angle of another. It keeps its last
// angle's cosine, since neighbouring agents mostly have the same. The zero value is ready to use.
type Cone struct {
	degrees float64
	edge    Vec2
}

// Edge is [Turn], remembered.
func (c *Cone) Edge(degrees float64) Vec2 {
	if degrees != c.degrees || c.edge == (Vec2{}) {
		c.degrees, c.edge = degrees, Turn(degrees)
	}
	return c.edge
}

// Contains reports whether offset is within so many degrees, to either side, of the direction of axis.
func (c *Cone) Contains(axis, offset Vec2, degrees float64) bool {
	return degrees >= 180 || Dot(axis, offset) >= float64(c.Edge(degrees).X*math.Sqrt(float64(Dot(axis, axis)*Dot(offset, offset))))
}
