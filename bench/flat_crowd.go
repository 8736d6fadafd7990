package bench

// flatCrowd knows that intruders are few, that all guards see equally far, and where the world ends.
// So it lists each intruder in every cell from which it can be seen, and a guard reads one cell with no bounds test.
type flatCrowd struct {
	flatBodies
	scene     crowdScene
	homes     []vec
	intruders flatBodies

	corner    float64
	columns   int
	heads     []int32 // by cell: its first sighting, or 0
	sightings []sighting
}

type sighting struct {
	position       vec
	intruder, next int32
}

func newFlatCrowd(scene crowdScene) simulation {
	f := &flatCrowd{flatBodies: newFlatBodies(len(scene.guards)), scene: scene, intruders: newFlatBodies(len(scene.intruders))}
	f.homes = scene.guards
	copy(f.positions, f.homes)
	for i, w := range scene.intruders {
		f.intruders.positions[i], f.intruders.moving[i] = w.home, true
	}
	f.corner = scene.side/2 + roamWidth
	f.columns = f.cell(f.corner) + 1
	f.heads = make([]int32, f.columns*f.columns)
	return f
}

func (f *flatCrowd) cell(v float64) int { return int((v + f.corner) * (1 / sightRange)) }

func (f *flatCrowd) respawn() {
	for range f.scene.turnover {
		i, post := f.scene.nextRespawn()
		f.positions[i], f.homes[i], f.facings[i] = post, post, vec{X: 1}
	}
}

func (f *flatCrowd) perceive() {
	heads, sightings := f.heads, append(f.sightings[:0], sighting{})
	clear(heads)
	for i, p := range f.intruders.positions {
		centre := f.cell(p.Y)*f.columns + f.cell(p.X)
		for row := centre - f.columns; row <= centre+f.columns; row += f.columns {
			for cell := row - 1; cell <= row+1; cell++ {
				sightings = append(sightings, sighting{p, int32(i), heads[cell]})
				heads[cell] = int32(len(sightings) - 1)
			}
		}
	}
	f.sightings = sightings

	targets := f.targets[:len(f.positions)]
	for i, p := range f.positions {
		best, limit := int32(noTarget), sightRange*sightRange
		for at := heads[f.cell(p.Y)*f.columns+f.cell(p.X)]; at != 0; at = sightings[at].next {
			// The list runs from the youngest, so a tie goes to the oldest.
			if d := distanceSquared(sightings[at].position, p); d <= limit {
				best, limit = sightings[at].intruder, d
			}
		}
		targets[i] = best
	}
}

func (f *flatCrowd) decide() {
	n := len(f.positions)
	targets, homes, moving, destinations := f.targets[:n], f.homes[:n], f.moving[:n], f.destinations[:n]
	for i, p := range f.positions {
		switch target := targets[i]; {
		case target != noTarget:
			at := f.intruders.positions[target]
			moving[i], destinations[i] = distanceSquared(p, at) >= attackRange*attackRange, at
		case distanceSquared(p, homes[i]) >= arrived*arrived:
			moving[i], destinations[i] = true, homes[i]
		default:
			moving[i] = false
		}
	}
	for i, p := range f.intruders.positions {
		f.intruders.destinations[i] = f.scene.intruders[i].destination(p)
	}
}

func (f *flatCrowd) move() {
	f.walk(walkSpeed)
	f.intruders.walk(intruderSpeed)
}
