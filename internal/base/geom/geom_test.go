package geom_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/thicket/thicket/internal/base/geom"
)

func TestAnglesAgreeWithMath(t *testing.T) {
	for i := range 3601 {
		share := float64(i) / 3600
		for angle, got := range map[float64]geom.Vec2{share * math.Pi: geom.Turn(share * 180), share * 2 * math.Pi: geom.Around(share)} {
			if sin, cos := math.Sincos(angle); !(math.Hypot(got.X-cos, got.Y-sin) < 1e-11) {
				t.Fatalf("at %v radians: %v, want %v, %v", angle, got, cos, sin)
			}
		}
	}
	if low, high := geom.Turn(-5), geom.Turn(400); low != (geom.Vec2{X: 1}) || high != (geom.Vec2{X: -1}) {
		t.Errorf("angles out of range give %v and %v", low, high)
	}
}

func TestConeAgreesWithAtan2(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	var cone geom.Cone
	for range 20_000 {
		axis, offset, degrees := geom.Vec2{X: r.NormFloat64(), Y: r.NormFloat64()}, geom.Vec2{X: r.NormFloat64(), Y: r.NormFloat64()}, float64(r.IntN(200))
		angle := math.Abs(math.Atan2(geom.Cross(axis, offset), geom.Dot(axis, offset))) * 180 / math.Pi
		if got := cone.Contains(axis, offset, degrees); got != (angle <= degrees) {
			t.Fatalf("%v degrees off, in a cone of %v: %v", angle, degrees, got)
		}
	}
}

func TestDirectionAndLimit(t *testing.T) {
	for _, v := range []geom.Vec2{{}, {X: math.NaN()}, {Y: math.Inf(-1)}} {
		if unit, length := geom.Direction(v); unit != (geom.Vec2{}) || length != 0 {
			t.Errorf("%v has direction %v and length %v", v, unit, length)
		}
	}
	v := geom.Vec2{Y: -8}
	if short, same := geom.Limit(v, 2), geom.Limit(v, 9); short != (geom.Vec2{Y: -2}) || same != v {
		t.Errorf("limited to %v and %v", short, same)
	}
}
