package bench

import "math"

// flatBattle sorts each army into a grid. It knows that those who look are those who are seen,
// so it searches in the grid's order, in which neighbours find the same cells in the cache.
type flatBattle struct {
	flatBodies
	objectives, rears []vec
	health            []int32
	armies            [2]flatArmy
	seen              []vec // where each target is
	struck            []int32
	falls             int
}

type flatArmy struct {
	members       []int32
	low, high     vec
	columns, rows int
	starts, cells []int32
	sorted        []flatPoint
}

type flatPoint struct {
	position vec
	agent    int32
}

const armyCell = 3.0

func newFlatBattle(fighters []fighter) simulation {
	f := &flatBattle{flatBodies: newFlatBodies(len(fighters)), seen: make([]vec, len(fighters))}
	for i, s := range fighters {
		f.positions[i] = s.position
		f.objectives, f.rears, f.health = append(f.objectives, s.objective), append(f.rears, s.rear), append(f.health, s.health)
		a := &f.armies[s.army]
		a.members, a.cells, a.sorted = append(a.members, int32(i)), append(a.cells, 0), append(a.sorted, flatPoint{})
	}
	return f
}

func (a *flatArmy) column(x float64) int {
	return min(max(int((x-a.low.X)*(1/armyCell)), 0), a.columns-1)
}
func (a *flatArmy) row(y float64) int { return min(max(int((y-a.low.Y)*(1/armyCell)), 0), a.rows-1) }

func (a *flatArmy) sort(positions []vec) {
	low, high := positions[a.members[0]], positions[a.members[0]]
	for _, i := range a.members {
		p := positions[i]
		low.X, high.X = widen(low.X, high.X, p.X)
		low.Y, high.Y = widen(low.Y, high.Y, p.Y)
	}
	a.low, a.high = low, high
	a.columns, a.rows = int((high.X-low.X)/armyCell)+1, int((high.Y-low.Y)/armyCell)+1
	a.starts = append(a.starts[:0], make([]int32, a.columns*a.rows+1)...)
	for k, i := range a.members {
		a.cells[k] = int32(a.row(positions[i].Y)*a.columns + a.column(positions[i].X))
		a.starts[a.cells[k]]++
	}
	var end int32
	for cell, count := range a.starts {
		end += count
		a.starts[cell] = end
	}
	for k, i := range a.members {
		a.starts[a.cells[k]]--
		a.sorted[a.starts[a.cells[k]]] = flatPoint{positions[i], i}
	}
}

// widen uses branches, which are well predicted here and quicker than min and max.
func widen(low, high, v float64) (float64, float64) {
	if v < low {
		low = v
	}
	if v > high {
		high = v
	}
	return low, high
}

// nearest goes through the rows from the closest, and narrows its circle to the best so far.
// It starts from a guess, the answer for a neighbour, so that the circle is small from the first.
func (a *flatArmy) nearest(from vec, guess *flatPoint) (best *flatPoint) {
	limit := sightRange * sightRange
	if guess != nil {
		if d := distanceSquared(guess.position, from); d <= limit {
			best, limit = guess, d
		}
	}
	first := a.row(from.Y)
	for row, step := first, 1; ; row += step {
		var gap float64
		if bottom := a.low.Y + float64(row)*armyCell; from.Y < bottom {
			gap = bottom - from.Y
		} else if from.Y > bottom+armyCell {
			gap = from.Y - bottom - armyCell
		}
		room := limit + 1e-6 - gap*gap
		if room < 0 || row < 0 || row >= a.rows {
			if step < 0 {
				return best
			}
			row, step = first, -1
			continue
		}
		half, starts := math.Sqrt(room), a.starts[row*a.columns:]
		points := a.sorted[starts[a.column(from.X-half)]:starts[a.column(from.X+half)+1]]
		for i := range points {
			p := &points[i]
			if d := distanceSquared(p.position, from); d < limit || d == limit && (best == nil || p.agent < best.agent) {
				best, limit = p, d
			}
		}
	}
}

func (*flatBattle) respawn() {}

func (f *flatBattle) perceive() {
	f.armies[0].sort(f.positions)
	f.armies[1].sort(f.positions)
	for army := range f.armies {
		enemy := &f.armies[1-army]
		var found *flatPoint
		for _, p := range f.armies[army].sorted {
			f.targets[p.agent] = noTarget
			if p.position.Y < enemy.low.Y-sightRange || p.position.Y > enemy.high.Y+sightRange {
				continue
			}
			if found = enemy.nearest(p.position, found); found != nil {
				f.targets[p.agent], f.seen[p.agent] = found.agent, found.position
			}
		}
	}
}

func (f *flatBattle) decide() {
	n := len(f.positions)
	targets, seen, objectives, moving, destinations := f.targets[:n], f.seen[:n], f.objectives[:n], f.moving[:n], f.destinations[:n]
	f.struck = f.struck[:0]
	for i, p := range f.positions {
		switch {
		case targets[i] == noTarget:
			moving[i], destinations[i] = distanceSquared(p, objectives[i]) >= arrived*arrived, objectives[i]
		case distanceSquared(p, seen[i]) < attackRange*attackRange:
			moving[i], f.struck = false, append(f.struck, targets[i])
		default:
			moving[i], destinations[i] = true, seen[i]
		}
	}
	for _, i := range f.struck {
		if f.health[i]--; f.health[i] == 0 {
			f.health[i], f.positions[i] = fullHealth, f.rears[i]
			f.falls++
		}
	}
}

func (f *flatBattle) move() { f.walk(walkSpeed) }
