package nav

import "sync/atomic"

// field is Dijkstra's search from one goal cell, which can stop and resume.
// The walls, goal and expanded decide all of its costs, so a save holds no more.
type field struct {
	goal     int32
	goalAt   Vec2
	expanded int
	cost     []uint32 // 1 at the goal; 0 where the search has not been
	level    uint32   // costs up to this are final
	// With two step costs, one queue for each stays sorted without a heap.
	straight, diagonal queue
	lowest, highest    int32 // the range of expanded cells

	worked uint64        // the frame in which it was last searched
	used   atomic.Uint64 // the last frame in which Next read it; under worked if not since then
}

type visit struct {
	cell int32
	cost uint32
}

type queue struct {
	items []visit
	head  int
}

func (q *queue) empty() bool { return q.head == len(q.items) }

func (q *queue) push(v visit) {
	if len(q.items) == cap(q.items) && q.head > len(q.items)/2 {
		q.items, q.head = q.items[:copy(q.items, q.items[q.head:])], 0
	}
	q.items = append(q.items, v)
}

// restart begins a search from goal, reusing the field's memory.
func (f *field) restart(t *tiles, goal int32) {
	if f.cost == nil {
		f.cost = make([]uint32, len(t.wall))
	} else {
		clear(f.cost[f.lowest-t.stride-1 : f.highest+t.stride+2])
	}
	f.goal, f.goalAt, f.lowest, f.highest = goal, t.center(goal), goal, goal
	f.expanded, f.level = 0, 0
	f.straight, f.diagonal = queue{items: f.straight.items[:0]}, queue{items: f.diagonal.items[:0]}
	f.offer(&f.straight, goal, 1)
}

func (f *field) offer(q *queue, cell int32, cost uint32) {
	if old := f.cost[cell]; old == 0 || cost < old {
		f.cost[cell] = cost
		q.push(visit{cell, cost})
	}
}

// pop returns the cheapest cell that is not yet expanded.
func (f *field) pop() (visit, bool) {
	for {
		q, other := &f.straight, &f.diagonal
		if q.empty() || !other.empty() && other.items[other.head].cost < q.items[q.head].cost {
			q = other
		}
		if q.empty() {
			return visit{}, false
		}
		v := q.items[q.head]
		q.head++
		if v.cost == f.cost[v.cell] {
			return v, true
		}
	}
}

// expand searches one more cell. It returns false if none is left.
func (f *field) expand(t *tiles) bool {
	v, ok := f.pop()
	if !ok {
		return false
	}
	f.expanded++
	f.level, f.lowest, f.highest = v.cost, min(f.lowest, v.cell), max(f.highest, v.cell)
	for _, side := range t.sides() {
		if next := v.cell + side; !t.wall[next] {
			f.offer(&f.straight, next, v.cost+straightCost)
		}
	}
	for _, c := range t.corners() {
		if next := v.cell + c[0] + c[1]; !t.wall[next] && !t.wall[v.cell+c[0]] && !t.wall[v.cell+c[1]] {
			f.offer(&f.diagonal, next, v.cost+diagonalCost)
		}
	}
	return true
}

// covers reports whether the way from a cell to the goal is known.
func (f *field) covers(cell int32) bool { return f.cost[cell] != 0 && f.cost[cell] <= f.level }

// touches reports whether the search has seen a cell or any neighbour of it.
func (f *field) touches(t *tiles, cell int32) bool {
	for row := cell - t.stride; row <= cell+t.stride; row += t.stride {
		if f.cost[row-1]|f.cost[row]|f.cost[row+1] != 0 {
			return true
		}
	}
	return false
}

// downhill returns the next cell of a shortest path from a covered cell.
// From the goal it returns the goal.
func (f *field) downhill(t *tiles, cell int32) int32 {
	cost := f.cost[cell]
	for _, side := range t.sides() {
		if next := cell + side; f.cost[next] != 0 && f.cost[next]+straightCost == cost {
			return next
		}
	}
	for _, c := range t.corners() {
		next := cell + c[0] + c[1]
		if f.cost[next] != 0 && f.cost[next]+diagonalCost == cost && !t.wall[cell+c[0]] && !t.wall[cell+c[1]] {
			return next
		}
	}
	return cell
}

// descends reports whether each cell on a line is nearer the goal than the last.
func (f *field) descends(t *tiles, a, b Vec2) bool {
	for r := t.cast(a, b); !r.done(); {
		before := f.cost[r.cell]
		r.advance()
		if cost := f.cost[r.cell]; cost == 0 || cost >= before {
			return false
		}
	}
	return true
}
