package bench

import "slices"

// pathFinder is A* as a game would write it for speed: flat arrays that are never cleared, a heap of plain numbers,
// an estimate that is a little greedy, and a path that is pulled straight.
type pathFinder struct {
	*levelScene
	round uint32
	cells []pathCell
	open  []uint64 // a heap of estimates, each with its cell
	trail []vec
}

type pathCell struct {
	round uint32 // odd once it is closed
	cost  int32
	from  int32
}

func newPathFinder(scene *levelScene) *pathFinder {
	return &pathFinder{levelScene: scene, cells: make([]pathCell, len(scene.walls))}
}

func (s *levelScene) openAt(p vec) bool { return p.X >= 0 && p.Y >= 0 && s.open(int(p.X), int(p.Y)) }

func (s *levelScene) fits(p vec) bool {
	const r = bodyRadius
	return s.openAt(vec{X: p.X - r, Y: p.Y - r}) && s.openAt(vec{X: p.X + r, Y: p.Y - r}) && s.openAt(vec{X: p.X - r, Y: p.Y + r}) && s.openAt(vec{X: p.X + r, Y: p.Y + r})
}

// clear samples a line, for sight or for a body.
func (s *levelScene) clear(from, to vec, body bool) bool {
	steps := int(2*from.Distance(to)) + 1
	for i, step := 1, to.Sub(from).DivScalar(float64(steps)); i < steps; i++ {
		if from = from.Add(step); body && !s.fits(from) || !s.openAt(from) {
			return false
		}
	}
	return true
}

// find returns the corners of a path, the last first.
func (f *pathFinder) find(path []vec, from, to vec) []vec {
	if path = append(path[:0], to); f.clear(from, to, true) || !f.search(from, to) {
		return path
	}
	f.trail = f.trail[:0]
	for cell := int(to.Y)*f.width + int(to.X); cell >= 0; cell = int(f.cells[cell].from) {
		f.trail = append(f.trail, vec{X: float64(cell%f.width) + 0.5, Y: float64(cell/f.width) + 0.5})
	}
	for i := 1; i+1 < len(f.trail); i++ {
		if here, next := f.trail[i], f.trail[i+1]; here.Sub(f.trail[i-1]) != next.Sub(here) || i+2 == len(f.trail) {
			path = append(path, here)
		}
	}
	for i := 1; i+1 < len(path); {
		if f.clear(path[i-1], path[i+1], true) {
			path = slices.Delete(path, i, i+1)
		} else {
			i++
		}
	}
	return path
}

func (f *pathFinder) search(from, to vec) bool {
	goalX, goalY, start := int(to.X), int(to.Y), int(from.Y)*f.width+int(from.X)
	f.round += 2
	f.cells[start], f.open = pathCell{f.round, 0, -1}, append(f.open[:0], uint64(start))
	for len(f.open) > 0 {
		at := int(uint32(f.pop()))
		cell, x, y := &f.cells[at], at%f.width, at/f.width
		if x == goalX && y == goalY {
			return true
		} else if cell.round != f.round {
			continue
		}
		cell.round++
		for _, step := range [...]struct{ x, y, cost int }{{1, 0, 10}, {-1, 0, 10}, {0, 1, 10}, {0, -1, 10}, {1, 1, 14}, {-1, 1, 14}, {1, -1, 14}, {-1, -1, 14}} {
			if s := f.levelScene; !s.open(x+step.x, y+step.y) || step.cost > 10 && (!s.open(x+step.x, y) || !s.open(x, y+step.y)) {
				continue
			}
			index, cost := at+step.y*f.width+step.x, cell.cost+int32(step.cost)
			if next := &f.cells[index]; next.round < f.round || next.round == f.round && cost < next.cost {
				dx, dy := max(x+step.x-goalX, goalX-x-step.x), max(y+step.y-goalY, goalY-y-step.y)
				*next = pathCell{f.round, cost, int32(at)}
				f.push(uint64(int(cost)+12*max(dx, dy)+5*min(dx, dy))<<32 | uint64(index))
			}
		}
	}
	return false
}

func (f *pathFinder) push(entry uint64) {
	f.open = append(f.open, entry)
	at := len(f.open) - 1
	for ; at > 0 && f.open[(at-1)/2] > entry; at = (at - 1) / 2 {
		f.open[at] = f.open[(at-1)/2]
	}
	f.open[at] = entry
}

func (f *pathFinder) pop() uint64 {
	end := len(f.open) - 1
	top, last, at := f.open[0], f.open[end], 0
	for child := 1; child < end; child = 2*at + 1 {
		if f.open[child+1] < f.open[child] {
			child++
		}
		if f.open[child] >= last {
			break
		}
		f.open[at], at = f.open[child], child
	}
	f.open[at], f.open = last, f.open[:end]
	return top
}
