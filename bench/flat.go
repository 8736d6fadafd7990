package bench

import "math"

// The flat simulations are the limit: plain slices, a switch for a brain, and for each scene the grid that suits it.

const noTarget = -1

// flatBodies is what both flat simulations keep for each agent.
type flatBodies struct {
	positions, velocities, facings []vec
	destinations                   []vec
	moving                         []bool
	targets                        []int32
}

func newFlatBodies(n int) flatBodies {
	return flatBodies{make([]vec, n), make([]vec, n), make([]vec, n), make([]vec, n), make([]bool, n), make([]int32, n)}
}

func (f *flatBodies) walk(speed float64) {
	seconds, n := timeStep.Seconds(), len(f.moving)
	positions, velocities, facings, destinations := f.positions[:n], f.velocities[:n], f.facings[:n], f.destinations[:n]
	stride := float64(speed * seconds)
	for i, moving := range f.moving {
		velocities[i] = vec{}
		if !moving {
			continue
		}
		from, to := positions[i], destinations[i]
		distance := math.Sqrt(distanceSquared(to, from))
		if distance == 0 {
			continue
		}
		inverse, pace := 1/distance, speed
		x, y := float64((to.X-from.X)*inverse), float64((to.Y-from.Y)*inverse)
		if distance <= stride {
			positions[i], pace = to, distance/seconds
		} else {
			positions[i] = vec{X: from.X + float64(x*stride), Y: from.Y + float64(y*stride)}
		}
		facings[i], velocities[i] = vec{X: x, Y: y}, vec{X: x * pace, Y: y * pace}
	}
}

func (f *flatBodies) observe(agent int) (vec, int) { return f.positions[agent], int(f.targets[agent]) }

func (*flatBodies) close() {}
