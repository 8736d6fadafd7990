package bench

// sightGrid is flatCrowd's grid for those who cannot fold it into their own loops:
// each intruder is listed in every cell from which it can be seen.
type sightGrid struct {
	corner    float64
	columns   int
	heads     []int32 // by cell: its first sighting, or 0
	sightings []sighting
}

func newSightGrid(side float64) *sightGrid {
	g := &sightGrid{corner: side/2 + roamWidth}
	g.columns = g.cell(g.corner) + 1
	g.heads = make([]int32, g.columns*g.columns)
	return g
}

func (g *sightGrid) cell(v float64) int { return int((v + g.corner) * (1 / sightRange)) }

func (g *sightGrid) fill(intruders []vec) {
	heads, sightings := g.heads, append(g.sightings[:0], sighting{})
	clear(heads)
	for i, p := range intruders {
		centre := g.cell(p.Y)*g.columns + g.cell(p.X)
		for row := centre - g.columns; row <= centre+g.columns; row += g.columns {
			for cell := row - 1; cell <= row+1; cell++ {
				sightings = append(sightings, sighting{p, int32(i), heads[cell]})
				heads[cell] = int32(len(sightings) - 1)
			}
		}
	}
	g.sightings = sightings
}

func (g *sightGrid) nearest(from vec) int32 {
	best, limit := int32(noTarget), sightRange*sightRange
	for at := g.heads[g.cell(from.Y)*g.columns+g.cell(from.X)]; at != 0; at = g.sightings[at].next {
		// The list runs from the youngest, so a tie goes to the oldest.
		if d := distanceSquared(g.sightings[at].position, from); d <= limit {
			best, limit = g.sightings[at].intruder, d
		}
	}
	return best
}

// nearestOfFew tries every intruder, from the youngest, so that a tie goes to the oldest.
func nearestOfFew(intruders []vec, from vec) int32 {
	best, limit := int32(noTarget), sightRange*sightRange
	for i := len(intruders) - 1; i >= 0; i-- {
		if d := distanceSquared(intruders[i], from); d <= limit {
			best, limit = int32(i), d
		}
	}
	return best
}
