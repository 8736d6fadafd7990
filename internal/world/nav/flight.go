package nav

import "sync"

// A body in the air can steer, so where it may be is not a point but some stretches of X. Its Y is the same for all of them,
// until a ceiling stops some. A flight follows those stretches from row to row, and so finds every landing at once.
// In a frame, a body moves along X, gains speed downwards, and moves along Y.

type stretch struct{ low, high float64 }

func (s stretch) within(other stretch) stretch {
	if other.low > s.low {
		s.low = other.low
	}
	if other.high < s.high {
		s.high = other.high
	}
	return s
}

func (s stretch) widened(by float64) stretch { return stretch{s.low - by, s.high + by} }

func (s stretch) width() float64 { return s.high - s.low }

// aim returns the point nearest to x that is some way from both ends, or else the middle.
func (s stretch) aim(x, margin float64) float64 {
	margin = min(margin, s.width()/2)
	return min(max(x, s.low+margin), s.high-margin)
}

// airborne is the vertical part of a body's state.
type airborne struct {
	feet, speed float64
	hold        int32 // frames until the jump button is let go; negative once it has been
}

func (p *physics) next(a airborne) airborne {
	if a.hold == 0 && a.speed < 0 {
		a.speed = float64(a.speed * p.kept)
	}
	if a.hold, a.speed = max(a.hold-1, -1), a.speed+p.gravity; a.speed > p.fall {
		a.speed = p.fall
	}
	a.feet += a.speed
	return a
}

// stage is the frames of a flight in which the body is in the same rows.
type stage struct {
	before      int32 // or -1
	first, end  int32 // of pieces
	frames, age int32 // age counts all frames up to its end
}

// piece is a stretch as a stage begins, and as it ends.
type piece struct{ start, end stretch }

// landing is a part of a floor that a stage ends on.
type landing struct {
	stretch
	floor, stage int32
}

type flight struct {
	*Side
	margin   float64 // by which a landing must be on its floor
	deepest  float64 // that a body falls after a bump
	stages   []stage
	pieces   []piece
	landings []landing
	lists    [][]stretch // spare
}

var spareFlights = sync.Pool{New: func() any { return new(flight) }}

// mostFrames bounds a stage, for a body that hardly falls.
const mostFrames = 4096

// start forgets the last flight. through lets the body fall through the platform that it stands on.
func (f *flight) start(from stretch, a airborne, through bool, deepest float64) {
	f.stages, f.pieces, f.landings = f.stages[:0], f.pieces[:0], f.landings[:0]
	f.fly(append(f.list(), from), a, -1, through, deepest)
}

func (f *flight) list() (spare []stretch) {
	if last := len(f.lists) - 1; last >= 0 {
		spare, f.lists = f.lists[last][:0], f.lists[:last]
	}
	return spare
}

func (f *flight) fly(at []stretch, a airborne, before int32, through bool, deepest float64) {
	next, age := f.list(), int32(0)
	if before >= 0 {
		age = f.stages[before].age
	}
	for len(at) > 0 && (a.feet < deepest || a.speed < 0) {
		top, bottom := f.rowsOf(a.feet)
		// These are the least and the greatest Y of the feet that keep the body in those rows.
		highest, lowest := max(float64(top)+f.height-touching, float64(bottom)+touching), min(float64(top+1)+f.height-touching, float64(bottom+1)+touching)
		frames := int32(1)
		for a = f.next(a); a.feet >= highest && a.feet <= lowest && frames < mostFrames; frames++ {
			a = f.next(a)
		}
		age += frames
		at = f.widen(at, top, bottom, stage{before: before, frames: frames, age: age})
		before = int32(len(f.stages) - 1)
		newTop, newBottom := f.rowsOf(a.feet)
		for row := bottom + 1; row <= newBottom; row++ {
			stops := uint8(bears)
			if through {
				stops, through = solid, false
			}
			f.catchRungs(at, row, before)
			at, next = f.split(at, next[:0], row, stops, func(part stretch) { f.land(part, row, before) }), at
		}
		for row := top - 1; row >= newTop; row-- {
			bumped := f.list()
			at, next = f.split(at, next[:0], row, solid, func(part stretch) { bumped = append(bumped, part) }), at
			f.fly(bumped, airborne{feet: float64(row+1) + f.height, hold: -1}, before, false, min(deepest, f.deepest))
		}
	}
	f.lists = append(f.lists, at, next)
}

// widen grows stretches by a stage's frames, as far as the walls in some rows allow, and joins those that meet.
func (f *flight) widen(at []stretch, top, bottom int, s stage) []stretch {
	s.first = int32(len(f.pieces))
	joined, reach := at[:0], float64(float64(s.frames)*f.run)
	for _, start := range at {
		end := start.widened(reach)
		for x := floor(start.high + f.half - touching); float64(x)+1 < end.high+f.half; x++ {
			if x+1 >= f.width || f.blocks(x+1, top, bottom) {
				end.high = max(float64(x+1)-f.half, start.high)
			}
		}
		for x := floor(start.low - f.half + touching); float64(x) > end.low-f.half; x-- {
			if x <= 0 || f.blocks(x-1, top, bottom) {
				end.low = min(float64(x)+f.half, start.low)
			}
		}
		f.pieces = append(f.pieces, piece{start, end})
		if last := len(joined) - 1; last >= 0 && joined[last].high >= end.low {
			joined[last].high = max(joined[last].high, end.high)
		} else {
			joined = append(joined, end)
		}
	}
	s.end = int32(len(f.pieces))
	f.stages = append(f.stages, s)
	return joined
}

// split gives the parts of some stretches that a row stops to a function, and appends the others to passed.
func (f *flight) split(at, passed []stretch, row int, stops uint8, stopped func(stretch)) []stretch {
	cells := f.row(row)
	for _, s := range at {
		from, hemmed := s.low, false
		for x, last := max(floor(s.low-f.half+touching), 0), min(floor(s.high+f.half-touching), f.width-1); x <= last; x++ {
			if cells[x+sideMargin]&stops == 0 {
				continue
			}
			block := stretch{low: float64(x) - f.half}
			for x < last && cells[x+1+sideMargin]&stops != 0 {
				x++
			}
			// A body moves in steps, so it cannot hit a gap that is narrower than one.
			if gap := block.low - from; gap >= -touching && (!hemmed || gap >= f.run-touching) {
				passed = append(passed, stretch{from, max(block.low, from)})
			}
			block.high = float64(x+1) + f.half
			stopped(block.within(s))
			from, hemmed = block.high, true
		}
		if from <= s.high+touching {
			passed = append(passed, stretch{min(from, s.high), s.high})
		}
	}
	return passed
}

func (f *flight) land(part stretch, level int, stage int32) {
	if i := f.floorAt(level, (part.low+part.high)/2, 0); i >= 0 {
		if part = part.within(f.floors[i].inside(f.margin)); part.width() >= 0 {
			f.landings = append(f.landings, landing{part, i, stage})
		}
	}
}

// inside keeps some way from a floor's cliffs.
func (l *ledge) inside(margin float64) stretch {
	margin = min(margin, (l.high-l.low)/2)
	return stretch{l.low + float64(flag(l.cliffs[0]))*margin, l.high - float64(flag(l.cliffs[1]))*margin}
}

// grip is how far from a ladder's middle a body still takes hold of it.
const grip = 0.3

// catchRungs notes the places on ladders that a body can stop at as its feet come down to a level.
func (f *flight) catchRungs(at []stretch, level int, stage int32) {
	for i := 0; f.climb > 0 && i < len(at); i++ {
		for x, cells := max(floor(at[i].low), 0), f.row(level-1); x <= min(floor(at[i].high), f.width-1); x++ {
			if cells[x+sideMargin]&rungs == 0 {
				continue
			}
			middle := float64(x) + 0.5
			if part, rung := at[i].within(stretch{middle - grip, middle + grip}), f.floorAt(level, middle, 0); part.width() >= 0 && rung >= 0 && f.floors[rung].rung {
				f.landings = append(f.landings, landing{part, rung, stage})
			}
		}
	}
}

// trace goes back from a landing. It returns where the body must be as the flight begins, and as its first stage ends.
func (f *flight) trace(l landing) (start, next stretch) {
	start = l.stretch
	for i := l.stage; i >= 0; i = f.stages[i].before {
		s := &f.stages[i]
		pieces := f.pieces[s.first:s.end]
		best := &pieces[0]
		for k := 1; k < len(pieces); k++ {
			if pieces[k].end.within(start).width() > best.end.within(start).width() {
				best = &pieces[k]
			}
		}
		next = best.end.within(start)
		start = best.start.within(next.widened(float64(float64(s.frames)*f.run) + touching))
	}
	return start, next
}
