package nav

import "math"

// Pad is components.PadData.
type Pad struct {
	Run, Climb float64
	Jump, Drop bool
}

// Pilot gives a body the inputs that take it to a goal. It sees only where the game has put the body, and plans each frame in the air
// afresh from there, so a miss or a knock is no special case. It is in cells and frames. Saves hold its fields by name.
type Pilot struct {
	// Hop is the one in hand, on the way to the floor at GoalX and GoalLevel. Started says that the body has left its own floor.
	Hop       Hop
	GoalX     float64
	GoalLevel int32
	Started   bool
	// Tries counts the frames for which the body has been ready for it, or that it has been without result.
	Tries int32
	// Seen is where the feet last were. Feet, Speed and Hold are what they should be by now: smoother than whole pixels are.
	Seen, Feet, Speed float64
	Hold              int32
	Known, Climbing   bool
	Jumped            bool // in the last frame
	// Missed is the last few hops that went wrong, as they may in a physics that is not quite as described.
	Missed Misses
}

// Misses is some hops, by their marks.
type Misses [4]uint32

func (h *Hop) mark() uint32 {
	return uint32(h.Level)<<20 ^ uint32(h.ToLevel)<<10 ^ uint32(int32(4*h.X))*0x9e3779b1 ^ uint32(h.Kind)<<29
}

// delay returns how many frames a way without a hop may take longer. One miss may have been a blow.
func (m *Misses) delay(h *Hop) (frames uint32) {
	for _, mark := range m {
		if mark != 0 && mark == h.mark() {
			frames = 30 + 8*frames
		}
	}
	return frames
}

const (
	// grounded is how near to a level the feet must be to stand on it, and astray how far from where they should be to have been hit.
	grounded, astray = 0.05, 0.1
	// pilotPatience is for how many frames a hop is tried that does not start.
	pilotPatience = 45
)

// ride is one frame of a pilot's.
type ride struct {
	*Side
	*Pilot
	x, feet float64
	keys    uint32
	goal    int32 // a floor, or -1
	goalX   float64
	pad     Pad
}

func (s *Side) rideOf(p *Pilot, at Vec2, keys uint32) ride {
	at = s.grid.toCells(at)
	return ride{Side: s, Pilot: p, x: at.X, feet: at.Y + s.height/2, keys: keys, goal: -1}
}

func (r *ride) onTheMap() bool {
	return r.x >= 0 && r.x <= float64(r.width) && r.feet > -MaxSide && r.feet < float64(r.rows)+1
}

// standing returns the floor that the feet are on, or -1.
func (r *ride) standing() int32 {
	level, slack, aside := math.Round(r.feet), grounded, 0.0
	if r.Climbing {
		slack, aside = max(slack, r.climb), 0.5
	}
	if !r.onTheMap() || math.Abs(r.feet-level) > slack {
		return -1
	}
	i := r.floorAt(int(level), r.x, aside)
	if r.Climbing { // a floor beside the ladder is not yet underfoot
		i = r.floorAt(int(level), math.Floor(r.x)+0.5, 0)
	}
	if i >= 0 && r.floors[i].rung && !r.Climbing {
		return -1
	}
	return i
}

// Progress is Found if a body has arrived within stop of a goal, Pending if it is on its way, and otherwise Unreachable.
func (s *Side) Progress(p *Pilot, at, goal Vec2, stop float64, keys uint32) Route {
	r := s.rideOf(p, at, keys)
	to, x := s.under(goal)
	switch from := r.standing(); {
	case to < 0 || !r.onTheMap():
		return Unreachable
	case from < 0 || p.Known && r.feet != p.Seen && !p.Climbing: // it will see when it has landed
		return Pending
	case from == to && r.there(x, stop):
		return Found
	case s.leads(from, to, keys):
		return Pending
	}
	return Unreachable
}

func (r *ride) there(x, stop float64) bool {
	return math.Abs(r.x-x) <= max(stop, 0)/r.grid.options.CellSize+max(0.1, 0.75*r.run)
}

// Steer takes a nil goal for a body that is to stand. One in the air still finishes its hop. link is the one that it is at, or nil.
func (s *Side) Steer(p *Pilot, at Vec2, goal *Vec2, stop, pace float64, keys uint32) (_ Pad, link *Crossing) {
	r := s.rideOf(p, at, keys)
	if !r.onTheMap() {
		*p = Pilot{}
		return Pad{}, nil
	}
	if goal != nil {
		r.goal, r.goalX = s.under(*goal)
	}
	landed := r.feet > r.Seen && math.Abs(r.feet-math.Round(r.feet)) < touching
	still := r.observe()
	if from := r.standing(); r.Climbing && r.Hop.Kind == climbs && !r.climbed() && r.goal >= 0 {
		r.pad.Climb = math.Copysign(1, float64(r.Hop.ToLevel-r.Hop.Level))
		r.wait(still)
	} else if from >= 0 && (still || r.Climbing) {
		link = r.onFloor(from, stop, pace)
	} else if r.Climbing && r.goal >= 0 {
		r.pad.Climb = math.Copysign(1, math.Round(r.feet)-r.feet)
		r.wait(still)
	} else if !r.Climbing && (from < 0 || !landed) {
		r.inTheAir()
	}
	r.Jumped, r.Climbing = r.pad.Jump, r.Climbing || r.pad.Climb != 0
	return r.pad, link
}

// observe brings the pilot's model up to date, and reports whether the feet are where they were.
func (r *ride) observe() (still bool) {
	moved := r.feet - r.Seen
	if !r.Known {
		moved = 0
	}
	a := r.next(airborne{r.Feet, r.Speed, r.Hold})
	if !r.Known || math.Abs(a.feet-r.feet) > astray {
		a.feet, a.speed = r.feet, min(max(moved, -2*r.jump), r.fall)
	}
	if top := floor(r.feet - r.height - 2*touching); a.speed < 0 && a.feet < r.feet-touching && !r.fitsAt(r.x, top, top) { // it has hit its head
		a = airborne{feet: r.feet, hold: -1}
	}
	r.Feet, r.Speed, r.Hold, r.Seen, r.Known = a.feet, a.speed, a.hold, r.feet, true
	column := floor(r.x)
	if r.Climbing && (math.Abs(moved) > r.climb+astray || !r.is(column, floor(r.feet-touching), rungs) && (moved == 0 || !r.is(column, floor(r.feet+r.climb+astray), rungs))) {
		r.Climbing = false
	}
	if r.Climbing {
		r.Feet, r.Speed = r.feet, 0
	}
	return math.Abs(moved) < touching
}

func (r *ride) climbed() bool {
	if r.Hop.ToLevel < r.Hop.Level {
		return r.feet <= float64(r.Hop.ToLevel)+touching
	}
	return r.feet > float64(r.Hop.ToLevel)-r.climb+touching
}

// wait gives up a hop whose inputs have no effect.
func (r *ride) wait(still bool) {
	if r.Tries++; !still {
		r.Tries = 0
	} else if r.Tries > pilotPatience {
		r.Hop, r.Tries, r.Climbing = Hop{}, 0, false
	}
}

func (r *ride) runTo(x float64) {
	if math.Abs(x-r.x) > r.run/2+touching {
		r.pad.Run = math.Copysign(1, x-r.x)
	}
}

func (r *ride) onFloor(from int32, stop, pace float64) (link *Crossing) {
	r.Feet, r.Speed, r.Hold = r.feet, 0, -1
	here, h := &r.floors[from], &r.Hop
	if r.Climbing && r.feet > float64(here.level)+touching { // or else its feet would catch on the floors beside
		r.pad.Climb = -1
	} else if !here.rung && math.Abs(r.feet-float64(here.level)) < touching {
		r.Climbing = false
	}
	if r.goal < 0 || r.goal == from {
		if *h = (Hop{}); r.goal == from && !r.there(r.goalX, stop) {
			r.pad.Run = math.Copysign(pace, r.goalX-r.x)
		}
		return nil
	}
	if h.Kind == noHop || r.Started || h.Level != here.level || r.floorAt(int(h.Level), h.Low, 0.5) != from && !here.rung || r.floorAt(int(r.GoalLevel), r.GoalX, 0) != r.goal ||
		r.hopOf(from) == nil {
		r.chooseHop(from)
	}
	aim := stretch{h.Low, h.High}.aim(r.x, 0.5)
	switch h.Kind {
	case noHop:
	case falls:
		// It runs on until the floor is gone.
		if r.pad.Run = 1; h.Low+h.High < here.low+here.high || !here.rung && !here.cliffs[1] {
			r.pad.Run = -1
		}
	case takesLink:
		if link = r.hopOf(from).link; r.Tries == 0 && !r.there(aim, 0) {
			r.runTo(aim)
			return nil
		} else if r.Tries++; r.Tries > 1 {
			r.runTo(h.X)
		}
		r.Started = r.Tries > 4*pilotPatience
	default:
		r.takeOff(aim)
	}
	return link
}

// hopOf returns the hop in hand as the level now has it, or nil.
func (r *ride) hopOf(from int32) *Hop {
	for i := range r.hopsOf(from) {
		if h := &r.hopsOf(from)[i]; h.Kind == r.Hop.Kind && h.ToLevel == r.Hop.ToLevel && h.X == r.Hop.X && h.Low == r.Hop.Low && (h.link == nil || h.link.admits(r.keys)) {
			return h
		}
	}
	return nil
}

func (r *ride) chooseHop(from int32) {
	r.Hop, r.Started, r.Tries, r.GoalX, r.GoalLevel = Hop{}, false, 0, r.goalX, r.floors[r.goal].level
	if !r.leads(from, r.goal, r.keys) {
		return
	}
	search := r.beginSearch(r.Missed)
	search.offer(r.Side, from, floorEntry{r.x, unstarted}, 0, r.goalX)
	if first, ok := search.finish(r.Side, r.goal, r.goalX, r.keys); ok {
		r.Hop = r.hops[first]
		r.Hop.to, r.Hop.link = 0, nil
	}
}

// takeOff goes to the start of a hop, and makes it as soon as that would work.
func (r *ride) takeOff(aim float64) {
	h := &r.Hop
	if r.runTo(aim); math.Abs(aim-r.x) > max(r.run, 0.1) {
		return
	}
	r.Tries++
	if r.Started = r.Tries > pilotPatience; h.Kind == climbs {
		r.pad.Climb = math.Copysign(1, float64(h.ToLevel-h.Level))
		return
	}
	a := airborne{feet: float64(h.Level), hold: -1}
	if h.Kind == jumps {
		a.speed, a.hold = -r.jump, h.Hold
	}
	if r.Jumped { // a game jumps when the button goes down
		return
	}
	if r.fly(a, h.Kind == dropsThrough, false) || r.Started {
		r.pad.Jump, r.pad.Drop, r.Speed, r.Hold = h.Kind == jumps, h.Kind == dropsThrough, a.speed, a.hold
	} else if r.pad.Run = math.Copysign(1, aim-r.x); aim == r.x {
		r.pad.Run = math.Copysign(1, h.X-r.x)
	}
}

func (r *ride) inTheAir() {
	r.Started, r.pad.Jump = true, r.Hold > 0 && r.Speed < 0
	if r.Hop.Kind == noHop && r.goal < 0 {
		return
	}
	a := airborne{r.Feet, r.Speed, r.Hold}
	if top, bottom := r.rowsOf(a.feet); !r.fitsAt(r.x, top, bottom) { // whole pixels have kept it just short of the model
		a.feet = r.feet
	}
	r.fly(a, false, true)
}

// fly steers for the end of the hop in hand, and reports whether the body can get there. If not, it may choose another landing.
func (r *ride) fly(a airborne, through, mayChoose bool) bool {
	f := spareFlights.Get().(*flight)
	defer func() {
		f.Side = nil
		spareFlights.Put(f)
	}()
	f.Side, f.margin, f.deepest = r.Side, 1e-3, float64(r.rows)+1
	h, best := &r.Hop, -1
	if to := r.floorAt(int(h.ToLevel), h.X, 0); h.Kind != noHop {
		f.start(stretch{r.x, r.x}, a, through, float64(h.ToLevel)+2*touching)
		for i, l := range f.landings {
			if l.floor == to && (best < 0 || l.width() > f.landings[best].width()) {
				best = i
			}
		}
	}
	if best < 0 && mayChoose {
		if h.Kind != noHop && h.Frames > 0 {
			copy(r.Missed[1:], r.Missed[:])
			r.Missed[0] = h.mark()
		}
		f.start(stretch{r.x, r.x}, a, false, f.deepest)
		best = r.chooseLanding(f)
	}
	if best < 0 {
		return false
	}
	l := f.landings[best]
	if r.floors[l.floor].rung && r.is(floor(r.x), floor(r.feet-touching), rungs) && floor(r.feet-touching)+1 == int(h.ToLevel) && floor(r.x) == floor(h.X) {
		r.pad.Climb, r.pad.Jump = -1, false
		return true
	}
	// It makes for the planned place, as far as that leaves it room to err.
	want := l.aim(h.X, 0.4)
	l.stretch = l.within(stretch{want - 0.4, want + 0.4})
	_, next := f.trace(l)
	r.pad.Run = 0
	// A flight from either side shows how much room that leaves, beyond where the body can be by then.
	room := next
	f.start(stretch{r.x, r.x}.widened(3*r.run).within(stretch{r.half, float64(r.width) - r.half}), a, through, float64(h.ToLevel)+2*touching)
	for _, wide := range f.landings {
		if wide.stretch = wide.within(l.widened(0.2)); wide.floor == l.floor && wide.width() >= 0 {
			if _, all := f.trace(wide); all.within(next).width() >= 0 && all.width() > room.width() {
				room = all
			}
		}
	}
	r.runTo(next.aim(room.aim(h.X, 1.5*r.run), 0))
	if r.x < next.low || r.x > next.high {
		r.pad.Run = math.Copysign(1, next.low-r.x)
	}
	return true
}

// chooseLanding returns the one with the best way on to the goal, or else the widest, or -1.
func (r *ride) chooseLanding(f *flight) (best int) {
	if len(f.landings) == 0 {
		return -1
	}
	search := r.beginSearch(r.Missed)
	for i, l := range f.landings {
		if l.width() > f.landings[best].width() {
			best = i
		}
		if r.goal >= 0 && r.leads(l.floor, r.goal, r.keys) {
			search.offer(r.Side, l.floor, floorEntry{l.aim(r.goalX, 0.5), int32(i)}, uint32(f.stages[l.stage].age), r.goalX)
		}
	}
	if first, ok := search.finish(r.Side, r.goal, r.goalX, r.keys); ok {
		best = int(first)
	}
	l := f.landings[best]
	r.Hop = Hop{Kind: falls, ToLevel: r.floors[l.floor].level, X: r.floors[l.floor].inside(0).aim(l.aim(r.x, 0.5), 0)}
	return best
}
