package leaves

import (
	"cmp"
	"math"
	"time"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/internal/base/clock"
	"github.com/thicket/thicket/internal/base/geom"
	"github.com/thicket/thicket/internal/world/nav"
)

// Patrol walks round a loop of stops and keeps running. It starts at the nearest, and remembers which is next,
// also when it is interrupted.
// It passes over stops that are absent or cannot be reached, and fails if that is all of them.
func Patrol() bt.Leaf[PatrolParams] { return patrol }

// PatrolParams are the params of [Patrol].
type PatrolParams struct {
	Points bt.Param[[]components.Vec2] `doc:"Points to visit, in order."`
	Posts  bt.Param[[]ecs.Ref]         `doc:"Entities to visit, in order, after the points."`
	Pause  bt.Param[time.Duration]     `min:"0s" doc:"How long to stand at each stop."`
	Stop   bt.Param[float64]           `min:"0" doc:"How far short of each stop to turn."`
	Pace   bt.Param[float64]           `min:"0" doc:"The share of its speed that the agent uses. 0 means all."`
}

type patrolState struct {
	Next   int
	Resume time.Duration
	// Aim is what Next stood for, by which it is found again when the list has changed.
	Aim     waypoint
	Started bool
}

// waypoint is a point or a post.
type waypoint struct {
	Point components.Vec2
	Post  ecs.Ref
}

var patrol = ecs.Define(ecs.Leaf[PatrolParams, patrolState]{
	Name: "Patrol", Doc: "Walks round a loop of points or entities. Keeps running.", Free: true, Parallel: true, Lasting: true,
	Needs: needs{components.Intent, components.Position},
	Batch: func(b *ecs.Batch, p *PatrolParams, states []patrolState) {
		r := round{locomotion: locomotionOf(b, &p.Pace)}
		r.now, r.rate = clockOf(b)
		points, posts, pauses, stops := p.Points.Of(b), p.Posts.Of(b), p.Pause.Of(b), p.Stop.Of(b)
		movers, steerings := optional(b, components.Mover), optional(b, components.Steering)
		for _, row := range edited(b) {
			states[row].Resume = min(states[row].Resume, r.rate.After(r.now, pauses.At(row)))
		}
		for _, row := range b.Rows() {
			s := &states[row]
			r.stopList, r.pause, r.stop = stopList{b, points.At(row), posts.At(row)}, pauses.At(row), max(stops.At(row), 0)
			r.speed = r.steadySpeed(row, movers.At(row), steerings.At(row))
			if r.len() == 0 {
				b.Set(row, bt.Failure)
				continue
			}
			s.findPlace(r.stopList, r.positions.At(row), b.Agent(row).Entering())
			b.Set(row, r.walk(s, row))
			s.Aim, s.Started = r.waypoint(s.Next), true
		}
	},
})

// findPlace keeps an agent on its way to the same stop. If that is gone, one who is only starting takes the nearest.
func (s *patrolState) findPlace(stops stopList, at components.Vec2, entering bool) {
	s.Next = max(s.Next, 0) % stops.len()
	for i := 0; s.Started && i < stops.len(); i++ {
		if next := (s.Next + i) % stops.len(); stops.waypoint(next) == s.Aim {
			s.Next = next
			return
		}
	}
	if entering {
		s.Next, s.Resume = stops.nearest(at), 0
	}
}

// round is one agent's patrol, for one tick.
type round struct {
	locomotion
	stopList
	now, pause  time.Duration
	rate        clock.Rate
	stop, speed float64 // speed is 0 if how far the agent gets in a step cannot be foreseen
}

func (r *round) steadySpeed(row bt.Row, mover *components.MoverData, steering *components.SteeringData) float64 {
	carried := (r.world.Moved || r.world.Frame <= 1) && r.plain && !r.Grid.HasLinks() && r.world.Turn.Agent == donburi.Null // by the movement system, and not by a game's own physics
	if mover == nil || !carried || steering != nil && (steering.Acceleration > 0 || steering.TurnRate > 0) {
		return 0
	}
	if speed := float64(mover.Speed * cmp.Or(float64(float32(r.paces.At(row))), 1)); speed > 0 && speed < geom.Far && r.world.Step > 0 {
		return speed
	}
	return 0
}

// mostStops bounds the stops that an agent passes in one step.
const mostStops = 256

// walk plays the coming step through. Where that passes a stop or the end of a pause, the agent heads for the place
// at which it ends, so that the round takes the same time at any length of step.
func (r *round) walk(s *patrolState, row bt.Row) bt.Status {
	w, at, end, slack := r.walker(row), r.now, r.now, r.Arrived
	start := w.at
	if r.speed > 0 {
		at, slack = r.now-r.world.Step, r.standstill()
	}
	failures, begin := 0, at
	for turn, idle := 0, 0; turn < max(mostStops, r.len()) && idle < r.len(); turn, s.Next = turn+1, (s.Next+1)%r.len() {
		if !clock.Passed(s.Resume, at) {
			if at = s.Resume; at >= end-min(2*time.Millisecond, r.world.Step/4) { // timers may end that much early
				break
			}
		}
		goal, found := r.at(s.Next)
		result := bt.Failure
		if idle++; found {
			result = r.progress(w, goal, r.stop, slack)
		}
		if result == bt.Failure {
			failures++
			continue
		}
		if result == bt.Running {
			stride := float64(r.speed * (end - at).Seconds())
			if reach := stride + r.stop; at == begin && distanceSquared(w.at, goal) > reach*reach {
				r.head(row, goal, r.stop)
				return bt.Running
			}
			walked, there := r.trace(&w, goal, stride)
			if !there {
				break
			}
			at, idle, failures = at+time.Duration(walked/r.speed*float64(time.Second)), 0, 0
		}
		s.Resume = r.rate.After(at, r.pause)
	}
	if w.at != start {
		r.head(row, w.at, 0)
	} else if failures >= r.len() {
		explain(r.stopList.batch, row, "all its stops are absent, or have no way to them")
		return bt.Failure
	}
	return bt.Running
}

// trace moves a walker some way along its path, and reports whether that brought it to its stop.
func (r *round) trace(w *walker, goal components.Vec2, stride float64) (walked float64, there bool) {
	end := goal
	if r.Paths != nil {
		end, _ = r.End(w.at, goal, w.radius, r.stop)
	}
	for range mostStops {
		next, route := end, nav.Found
		if r.Paths != nil {
			next, route = r.Paths.Next(w.at, end, w.radius)
		}
		direction, leg := geom.Direction(geom.Sub(next, w.at))
		if route != nav.Found {
			break
		}
		if next == goal {
			leg = max(leg-r.stop, 0)
		}
		if w.at = geom.Add(w.at, geom.Scale(direction, min(leg, stride-walked))); leg > stride-walked {
			break
		}
		if walked += leg; next == end || leg < r.standstill() {
			return walked, true
		}
	}
	return walked, false
}

// stopList is one agent's stops.
type stopList struct {
	batch  *ecs.Batch
	points []components.Vec2
	posts  []ecs.Ref
}

func (r stopList) len() int { return len(r.points) + len(r.posts) }

func (r stopList) waypoint(i int) waypoint {
	if i < len(r.points) {
		return waypoint{Point: r.points[i]}
	}
	return waypoint{Post: r.posts[i-len(r.points)]}
}

func (r stopList) at(i int) (components.Vec2, bool) {
	if i < len(r.points) {
		return r.points[i], true
	}
	post, _ := r.batch.Resolve(r.posts[i-len(r.points)])
	return stateOf(r.batch.World()).PlaceOf(post)
}

func (r stopList) nearest(to components.Vec2) (index int) {
	least := math.Inf(1)
	for i := range r.len() {
		if stop, ok := r.at(i); ok && distanceSquared(stop, to) < least {
			index, least = i, distanceSquared(stop, to)
		}
	}
	return index
}
