package leaves

import (
	"math"
	"time"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/internal/clock"
)

// Patrol walks round a loop of stops and keeps running. It starts at the nearest, and remembers which is next.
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
}

var patrol = ecs.Define(ecs.Leaf[PatrolParams, patrolState]{
	Name: "Patrol", Doc: "Walks round a loop of points or entities. Keeps running.", Parallel: true,
	Needs: needs{components.Intent, components.Position},
	Batch: func(b *ecs.Batch, p *PatrolParams, states []patrolState) {
		l := legsOf(b, &p.Pace)
		now, rate := clockOf(b)
		points, posts, pauses, stops := p.Points.Of(b), p.Posts.Of(b), p.Pause.Of(b), p.Stop.Of(b)
		b.SetAll(bt.Running)
		for _, row := range edited(b) {
			states[row].Resume = min(states[row].Resume, rate.After(now, pauses.At(row)))
		}
		for _, row := range b.Rows() {
			s, round := &states[row], beat{b, points.At(row), posts.At(row)}
			if b.Agent(row).Entering() {
				s.Next = round.nearest(l.positions.At(row))
			}
			if !clock.Passed(s.Resume, now) {
				continue
			}
			result := bt.Failure
			for tries := round.len(); tries > 0 && result == bt.Failure; tries-- {
				s.Next = max(s.Next, 0) % round.len() // the list is a variable, and may have shrunk
				if stop, ok := round.at(s.Next); ok {
					result = l.goTo(row, stop, stops.At(row))
				}
				if result != bt.Running {
					s.Next++
				}
			}
			switch result {
			case bt.Success:
				s.Resume = rate.After(now, pauses.At(row))
			case bt.Failure:
				b.Set(row, bt.Failure)
			}
		}
	},
})

// beat is one agent's stops.
type beat struct {
	batch  *ecs.Batch
	points []components.Vec2
	posts  []ecs.Ref
}

func (r beat) len() int { return len(r.points) + len(r.posts) }

func (r beat) at(i int) (components.Vec2, bool) {
	if i < len(r.points) {
		return r.points[i], true
	}
	post, _ := r.batch.Resolve(r.posts[i-len(r.points)])
	return r.batch.World().Position(post)
}

func (r beat) nearest(to components.Vec2) (index int) {
	least := math.Inf(1)
	for i := range r.len() {
		if stop, ok := r.at(i); ok && distanceSquared(stop, to) < least {
			index, least = i, distanceSquared(stop, to)
		}
	}
	return index
}
