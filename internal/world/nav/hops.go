package nav

import (
	"math"
	"slices"

	"github.com/thicket/thicket/internal/base/pool"
)

// HopKind is a way to get from one floor to another.
type HopKind uint8

const (
	noHop HopKind = iota
	falls
	dropsThrough
	jumps
	climbs
	takesLink
)

// Hop leads from one floor to another. Saves hold its fields by name.
type Hop struct {
	Kind HopKind
	// Hold is for how many frames a jump's button is held, and Frames how long the hop takes.
	Hold, Frames int32
	// It starts on one Level, from Low to High, and ends on another at about X.
	Level, ToLevel int32
	Low, High, X   float64

	to   int32     `save:"-"` // a floor
	link *Crossing `save:"-"`
}

const (
	// A hop is offered only if it works with jumps that are weaker and stronger by a share, as whole pixels make them, and lands so many cells inside its floor.
	jumpMargin, landingMargin = 0.01, 1.0 / 16
	// shortFall is how many cells below its start a flight is followed, if it has been cut short by a ceiling or the button.
	shortFall = 6
	// longFall is the same for a full jump, unless its floor has few hops. Among many floors, a longer one leads nowhere new.
	longFall, fewHops = 14, 6
	// hopDelay is what any hop costs besides its own frames.
	hopDelay = 8
	held     = math.MaxInt32
)

// holds lists for how long a jump's button can be held, so that its tops are about a cell apart.
func (s *Side) holds() []int32 {
	holds, last := []int32{held}, 0.0
	top := func(hold int32) float64 {
		a := airborne{speed: -s.jump, hold: hold}
		for ; a.speed < 0; a = s.next(a) {
		}
		return -a.feet
	}
	for hold, full := int32(1), top(held); s.kept < 1 && len(holds) < 8 && top(hold) < full-0.5; hold++ {
		if top(hold) >= last+0.9 || hold == 1 {
			holds, last = append(holds, hold), top(hold)
		}
	}
	return holds
}

// hopFinder finds the hops of one floor after another.
type hopFinder struct {
	flight
	// trials are the same jump, weaker and stronger. They are flown when they are first needed.
	trials [2]flight
	flown  [2]bool
	retry  flight
	found  []Hop
}

// floorsEach is how many floors are worth a goroutine.
const floorsEach = 128

func (s *Side) findHops() {
	holds, links, found := s.holds(), s.linkHops(), make([][]Hop, len(s.floors))
	workers := pool.New(0)
	finders := make([]*hopFinder, workers.Workers())
	workers.RunFunc(len(found), floorsEach, func(worker, i int) {
		if finders[worker] == nil {
			finders[worker] = &hopFinder{flight: flight{Side: s, margin: landingMargin}, trials: [2]flight{{Side: s}, {Side: s}}, retry: flight{Side: s}}
		}
		v := finders[worker]
		v.leave(int32(i), holds, links[int32(i)])
		found[i] = slices.Clone(v.found)
	})
	s.hops = slices.Concat(found...)
	first := int32(0)
	for i, hops := range found {
		s.floors[i].hops = [2]int32{first, first + int32(len(hops))}
		first += int32(len(hops))
	}
}

// leave finds the hops from one floor.
func (v *hopFinder) leave(i int32, holds []int32, links []Hop) {
	s, from := v.Side, &v.floors[i]
	level, bottom := float64(from.level), float64(s.rows)+1
	v.found, v.deepest = v.found[:0], level+shortFall
	standing := airborne{feet: level, hold: -1}
	v.addClimbs(from)
	if v.found = append(v.found, links...); from.rung {
		top, bottomRow := s.rowsOf(level)
		for _, x := range [...]float64{from.low - 0.5, from.low + 0.5} {
			if beside := 2*x - from.low; s.is(floor(beside), bottomRow, rungs) && s.floorAt(int(level), beside, 0) >= 0 { // it steps across to another ladder
				v.found = append(v.found, Hop{Kind: falls, Frames: int32(1 / s.run), Level: from.level, ToLevel: from.level, Low: x, High: x, X: beside, to: s.floorAt(int(level), beside, 0)})
			} else if s.fitsAt(x, top, bottomRow) {
				v.try(i, falls, stretch{x, x}, standing, bottom)
			}
		}
	} else {
		// It cannot be sure to get nearer to a cliff than one step.
		start := from.inside(0.95 * s.run)
		if v.try(i, falls, start, standing, bottom); s.drops {
			v.try(i, dropsThrough, start, standing, bottom)
		}
		for k := 0; k < len(holds) && s.jump > 0; k++ {
			v.try(i, jumps, start, airborne{level, -s.jump, holds[k]}, level+[...]float64{longFall, shortFall}[min(k, 1)])
		}
		if s.jump > 0 && len(v.found) < fewHops {
			v.try(i, jumps, start, airborne{level, -s.jump, held}, bottom)
		}
	}
}

// try takes a flight's landings, but for those that an earlier and so plainer hop comes near to.
func (v *hopFinder) try(from int32, kind HopKind, start stretch, a airborne, deepest float64) {
	const near = 3 // cells
	s := v.Side
	v.start(start, a, kind == dropsThrough, deepest)
	v.flown = [2]bool{}
	for _, l := range v.landings {
		if l.floor == from || slices.ContainsFunc(v.found, func(h Hop) bool { return h.to == l.floor && h.X > l.low-near && h.X < l.high+near }) {
			continue
		}
		works, _ := v.trace(l)
		if kind == jumps {
			works = v.confirm(l, works, start, a)
		}
		if works.width() >= 0 {
			v.found = append(v.found, Hop{Kind: kind, Hold: a.hold, Frames: v.stages[l.stage].age, Level: s.floors[from].level, ToLevel: s.floors[l.floor].level,
				Low: works.low, High: works.high, X: l.aim((works.low+works.high)/2, 0.5), to: l.floor})
		}
	}
}

// confirm returns the part of a stretch from which a jump works in the trials too.
func (v *hopFinder) confirm(l landing, works, start stretch, a airborne) stretch {
	if float64(v.floors[l.floor].level) >= v.deepest { // a long fall needs only some frames to spare
		return [...]stretch{nothing, works}[flag(l.width() >= 2*v.run)]
	}
	for k := 0; k < len(v.trials) && works.width() >= 0; k++ {
		trial, changed := &v.trials[k], airborne{a.feet, float64(a.speed * (1 + float64(float64(2*k-1)*jumpMargin))), a.hold}
		if trial.deepest, v.retry.deepest = v.deepest, v.deepest; !v.flown[k] {
			trial.start(start, changed, false, v.deepest)
			v.flown[k] = true
		}
		both := trial.alsoFrom(works, l.floor)
		if both.width() < 0 { // it may have gone round the other side of something
			v.retry.start(works, changed, false, v.deepest)
			both = v.retry.alsoFrom(works, l.floor)
		}
		works = both
	}
	return works
}

// alsoFrom returns the widest part of a stretch from which the flight gets to a floor.
func (f *flight) alsoFrom(s stretch, floor int32) stretch {
	best := nothing
	for _, l := range f.landings {
		if l.floor == floor {
			if start, _ := f.trace(l); start.within(s).width() > best.width() {
				best = start.within(s)
			}
		}
	}
	return best
}

func (s *Side) fitsAt(x float64, top, bottom int) bool {
	for column := floor(x - s.half + touching); column <= floor(x+s.half-touching); column++ {
		if column < 0 || column >= s.width || s.blocks(column, top, bottom) {
			return false
		}
	}
	return true
}

func (v *hopFinder) addClimbs(from *ledge) {
	s := v.Side
	for x := max(floor(from.low), 0); s.climb > 0 && x <= floor(from.high); x++ {
		middle := float64(x) + 0.5
		for _, to := range [...]int32{from.level - 1, from.level + 1} {
			if !s.is(x, int(min(to, from.level)), rungs) || middle < from.low-touching || middle > from.high+touching {
				continue
			}
			if end := s.floorAt(int(to), middle, 0); end >= 0 {
				v.found = append(v.found, Hop{Kind: climbs, Frames: int32(1/s.climb) - hopDelay, Level: from.level, ToLevel: to, Low: middle, High: middle, X: middle, to: end})
			}
		}
	}
}

// linkHops returns the game's own links, by the floor that they start on.
func (s *Side) linkHops() map[int32][]Hop {
	if !s.grid.HasLinks() {
		return nil
	}
	hops, arcs := map[int32][]Hop{}, s.grid.indexed().arcs
	for i := range arcs {
		from, start := s.under(arcs[i].From)
		if to, end := s.under(arcs[i].To); from >= 0 && to >= 0 && s.grid.Offers(arcs[i], math.MaxUint32) {
			hops[from] = append(hops[from], Hop{Kind: takesLink, Frames: int32(s.grid.cellsFor(&arcs[i]) / s.run), Level: s.floors[from].level, ToLevel: s.floors[to].level,
				Low: start, High: start, X: end, to: to, link: &arcs[i]})
		}
	}
	return hops
}

// Crossings lists the hops, between the places of a body's middle.
func (s *Side) Crossings() []Crossing { return s.crossingsOf(s.hops) }

// CrossingsFrom lists those from the floor under a place.
func (s *Side) CrossingsFrom(at Vec2) []Crossing {
	if from, _ := s.under(at); from >= 0 {
		return s.crossingsOf(s.hopsOf(from))
	}
	return nil
}

// Ahead appends the ends of a pilot's hop, as far as they are still to come.
func (s *Side) Ahead(path []Vec2, p *Pilot) []Vec2 {
	if h := &p.Hop; h.Kind != noHop {
		if !p.Started {
			path = append(path, s.standingAt((h.Low+h.High)/2, h.Level))
		}
		path = append(path, s.standingAt(h.X, h.ToLevel))
	}
	return path
}

func (s *Side) crossingsOf(hops []Hop) []Crossing {
	all := make([]Crossing, 0, len(hops))
	for _, h := range hops {
		kind := [...]string{falls: "drop", dropsThrough: "drop", jumps: "jump", climbs: "ladder", takesLink: ""}[h.Kind]
		if start := (stretch{h.Low, h.High}).aim(h.X, 0.5); kind != "" {
			all = append(all, Crossing{s.standingAt(start, h.Level), s.standingAt(h.X, h.ToLevel), Link{Kind: kind, OneWay: true}})
		}
	}
	return all
}

func (s *Side) standingAt(x float64, level int32) Vec2 {
	return s.grid.toWorld(Vec2{X: x, Y: float64(level) - s.height/2})
}
