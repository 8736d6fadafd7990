package simd

import (
	"math"
	"unsafe"
)

// Walkers is what [Walk] reads and writes. The assembly relies on its layout.
type Walkers[V Vec2] struct {
	Seconds                        float64
	Positions, Velocities, Facings Column[V]
	Destinations                   Field[V]
	Stops                          Field[float64]
	Paces                          Field[float32] // 0 means 1
	Speeds                         Field[float64]
}

// Walk takes some rows straight towards their destinations, and sets the velocity and facing of those that get anywhere.
// A NaN or an infinite distance leaves a row as it is.
func Walk[R Row, V Vec2](rows []R, w *Walkers[V]) {
	done := grouped(len(rows), 4)
	if done > 0 {
		walkAVX2(start(rows), done, raw(w))
	}
	(*walkers)(unsafe.Pointer(w)).walk(unsafe.Slice(start(rows), len(rows))[done:])
}

type walkers Walkers[vec]

func (w *walkers) walk(rows []uint8) {
	for _, row := range rows {
		from, to, speed := *w.Positions.At(row), w.Destinations.At(row), w.Speeds.At(row)
		if pace := w.Paces.At(row); pace != 0 {
			speed = float64(speed * float64(pace))
		}
		x, y := to.X-from.X, to.Y-from.Y
		distance := math.Sqrt(squared(x, y))
		travel := min(float64(speed*w.Seconds), distance-max(w.Stops.At(row), 0))
		if !(travel > 0 && distance <= math.MaxFloat64) {
			continue
		}
		inverse := 1 / distance
		if x, y, speed = float64(x*inverse), float64(y*inverse), travel/w.Seconds; travel != distance {
			to = vec{from.X + float64(x*travel), from.Y + float64(y*travel)}
		}
		*w.Positions.At(row), *w.Facings.At(row), *w.Velocities.At(row) = to, vec{x, y}, vec{x * speed, y * speed}
	}
}
