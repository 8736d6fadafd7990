package nav

import (
	"math"
	"slices"
	"sync"

	"github.com/thicket/thicket/internal/base/geom"
)

// under returns the floor that a goal belongs to, or -1, and the place on it. That is the floor below it, unless it is far down
// and another is near, as when the goal is somebody who jumps over a pit.
func (s *Side) under(goal Vec2) (found int32, x float64) {
	const near = 5 // cells
	p := s.grid.toCells(goal)
	if !(p.X > -near && p.X < float64(s.width+near) && p.Y > -MaxSide && p.Y < float64(s.rows+near)) {
		return -1, 0
	}
	first := max(floor(p.Y-touching)+1, 0)
	below := func(from, to int) int32 {
		for level := from; level <= min(to, s.rows) && !s.is(floor(p.X), level-1, solid); level++ {
			if i := s.floorAt(level, p.X, s.half+0.5); i >= 0 && s.floors[i].holds(p.X, s) {
				return i
			}
		}
		return -1
	}
	found = below(first, first+near)
	for level, least, sure := first-near, float64(near*near), found >= 0; level <= first+near && !sure; level++ {
		if i := s.floorAt(level, p.X, near); i >= 0 {
			at := Vec2{X: s.floors[i].inside(0).aim(p.X, 0), Y: float64(level) - s.height/2}
			if gap := geom.DistanceSquared(at, p); gap < least && (!s.grid.open(p) || !s.grid.open(at) || s.grid.blocker(at, p) == 0) {
				found, least = i, gap
			}
		}
	}
	if found < 0 {
		if found = below(first, s.rows); found < 0 {
			return -1, 0
		}
	}
	return found, s.floors[found].inside(s.run+landingMargin).aim(p.X, 0)
}

// holds reports whether a point is over a floor, or between its end and a wall.
func (l *ledge) holds(x float64, s *Side) bool {
	room := [2]float64{s.half, s.half}
	for end := range room {
		if l.rung {
			room[end] = 0.5
		} else if l.cliffs[end] {
			room[end] = 0
		}
	}
	return x >= l.low-room[0]-touching && x <= l.high+room[1]+touching
}

type reachQuestion struct {
	floor int32
	keys  uint32
}

// leads reports whether hops lead from one floor to another.
func (s *Side) leads(from, to int32, keys uint32) bool {
	if from == to {
		return true
	}
	known, ok := s.reached.Load(reachQuestion{from, keys})
	if !ok {
		bits := newBitmap(len(s.floors), 1)
		for queue := []int32{from}; len(queue) > 0; queue = queue[1:] {
			for _, h := range s.hopsOf(queue[0]) {
				if !bits.has(int(h.to), 0) && (h.link == nil || h.link.admits(keys)) {
					bits.set(int(h.to), 0, true)
					queue = append(queue, h.to)
				}
			}
		}
		known, _ = s.reached.LoadOrStore(reachQuestion{from, keys}, &bits)
	}
	return known.(*bitmap).has(int(to), 0)
}

func (s *Side) hopsOf(from int32) []Hop { return s.hops[s.floors[from].hops[0]:s.floors[from].hops[1]] }

// floorSearch is A* over floors, in frames. It knows each by the place where the best way comes onto it.
type floorSearch struct {
	cellSearch // whose cells are floors, counted from 1
	entries    []floorEntry
	missed     Misses
}

type floorEntry struct {
	x     float64
	first int32 // the hop that the way begins with, or whatever its start was given
}

var spareFloorSearches = sync.Pool{New: func() any { return new(floorSearch) }}

func (s *Side) beginSearch(missed Misses) *floorSearch {
	search := spareFloorSearches.Get().(*floorSearch)
	search.missed = missed
	search.entries = slices.Grow(search.entries[:0], len(s.floors))[:len(s.floors)]
	search.begin(Cell(len(s.floors)+1), 0)
	search.take(0)
	return search
}

// offer takes the X that the search is bound for.
func (f *floorSearch) offer(s *Side, to int32, entry floorEntry, cost uint32, goal float64) {
	if f.gains(Cell(to+1), cost) {
		f.entries[to] = entry
		f.reach(Cell(to+1), 0, cost, cost+s.framesFor(goal-entry.x))
	}
}

func (s *Side) framesFor(distance float64) uint32 {
	if distance != distance { // there is no goal
		return 0
	}
	return uint32(math.Abs(distance) / s.run)
}

// unstarted marks the floor that a search sets out from.
const unstarted = -1

// expand offers the hops from a floor that start within some stretch.
func (f *floorSearch) expand(s *Side, from int32, sofar uint32, keys uint32, goal float64, allowed stretch) {
	entry, first := f.entries[from], s.floors[from].hops[0]
	for i := range s.hopsOf(from) {
		h := &s.hops[first+int32(i)]
		start := geom.Clamp(entry.x, h.Low, h.High)
		if h.link != nil && !h.link.admits(keys) || start < allowed.low || start > allowed.high {
			continue
		}
		next := floorEntry{h.X, entry.first}
		if entry.first == unstarted {
			next.first = first + int32(i)
		}
		f.offer(s, h.to, next, sofar+f.missed.delay(h)+s.framesFor(start-entry.x)+max(uint32(max(h.Frames+hopDelay, 1)), s.framesFor(h.X-start)), goal)
	}
}

var anywhere, nothing = stretch{math.Inf(-1), math.Inf(1)}, stretch{1, 0}

// finish searches on to a floor, and returns what the way there began with.
func (f *floorSearch) finish(s *Side, to int32, x float64, keys uint32) (first int32, ok bool) {
	defer spareFloorSearches.Put(f)
	for c, sofar := f.take(math.MaxUint32); c != 0; c, sofar = f.take(math.MaxUint32) {
		if int32(c-1) == to {
			return f.entries[to].first, true
		}
		f.expand(s, int32(c-1), sofar, keys, x, anywhere)
	}
	return 0, false
}

// Refuge returns a place that a body can get to soon without running into a threat, and that is as far from it as need be.
func (s *Side) Refuge(from, threat Vec2, distance float64, keys uint32) (refuge Vec2, ok bool) {
	const mostCells = 40 // of running
	start, x := s.under(from)
	if start < 0 {
		return from, false
	}
	theirs, theirX := s.under(threat)
	search := s.beginSearch(Misses{})
	defer spareFloorSearches.Put(search)
	search.offer(s, start, floorEntry{x, unstarted}, 0, math.NaN())
	best, limit := geom.Length(geom.Sub(from, threat))+s.grid.options.CellSize/2, s.framesFor(mostCells)
	for c, sofar := search.take(limit); c != 0 && best < distance; c, sofar = search.take(limit) {
		at, allowed := int32(c-1), anywhere
		if entry := search.entries[at].x; at == theirs && entry < theirX {
			allowed.high = max(theirX-1, entry)
		} else if at == theirs {
			allowed.low = min(theirX+1, entry)
		}
		ends := s.floors[at].inside(s.half + landingMargin).within(allowed)
		for _, end := range [...]float64{ends.low, ends.high} {
			if place := s.standingAt(end, s.floors[at].level); geom.Length(geom.Sub(place, threat)) > best && ends.width() >= 0 {
				refuge, best, ok = place, geom.Length(geom.Sub(place, threat)), true
			}
		}
		search.expand(s, at, sofar, keys, math.NaN(), allowed)
	}
	return refuge, ok
}
