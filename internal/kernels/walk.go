package kernels

import (
	"math"

	"github.com/thicket/thicket/internal/geom"
)

// Walkers is what [Walk] reads and writes. The assembly relies on its layout.
type Walkers struct {
	Seconds                        float64
	Positions, Velocities, Facings Column[geom.Vec2]
	Destinations                   Field[geom.Vec2]
	Stops                          Field[float64]
	Paces                          Field[float32] // 0 means 1
	Speeds                         Field[float64]
}

// Walk takes some rows straight towards their destinations, and sets the velocity and facing of those that get anywhere.
// A NaN or an infinite distance leaves a row as it is.
func Walk[R Row](rows []R, w *Walkers) {
	done := grouped(len(rows), 4)
	if done > 0 {
		walkAVX2(start(rows), done, raw(w))
	}
	for _, r := range rows[done:] {
		row := uint8(r)
		position, destination, speed := w.Positions.At(row), *w.Destinations.at(row), *w.Speeds.at(row)
		if pace := *w.Paces.at(row); pace != 0 {
			speed = float64(speed * float64(pace))
		}
		offset := geom.Sub(destination, *position)
		distance := geom.Length(offset)
		travel := min(float64(speed*w.Seconds), distance-max(*w.Stops.at(row), 0))
		if !(travel > 0 && distance <= math.MaxFloat64) {
			continue
		}
		direction := geom.Scale(offset, 1/distance)
		if travel != distance {
			destination = geom.Add(*position, geom.Scale(direction, travel))
		}
		*position, *w.Facings.At(row), *w.Velocities.At(row) = destination, direction, geom.Scale(direction, travel/w.Seconds)
	}
}
