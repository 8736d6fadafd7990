package leaves

import (
	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/internal/base/geom"
	"github.com/thicket/thicket/internal/world/nav"
)

// Flee runs from the agent's target, and goes on running from where it was last sensed, which it remembers.
// Among walls it finds its way round them, but never past the threat. It succeeds once far enough away. It fails if it starts without a target, or walls leave it no way out.
func Flee() bt.Leaf[FleeParams] { return flee }

// FleeParams are the params of [Flee].
type FleeParams struct {
	Distance bt.Param[float64] `default:"10" min:"0" doc:"How far away is safe. The default is in cells."`
	Pace     bt.Param[float64] `min:"0" doc:"The share of its speed that the agent uses. 0 means all."`
}

type fleeState struct {
	Threat, Refuge components.Vec2
	Round          bool // the way to the refuge goes round walls
	// Via is the next point on that way, which keeps at least Berth from the threat.
	Via   components.Vec2
	Berth float64
}

var flee = ecs.Define(ecs.Leaf[FleeParams, fleeState]{
	Name: "Flee", Doc: "Runs from the target until far enough away.", Free: true, Parallel: true,
	Needs: needs{components.Target, components.Intent, components.Position},
	Batch: func(b *ecs.Batch, p *FleeParams, states []fleeState) {
		l, targets, safeties := locomotionOf(b, &p.Pace), need(b, components.Target), distancesOf(b, &p.Distance)
		for _, row := range b.Rows() {
			s, position, safe, entering := &states[row], l.positions.At(row), safeties.At(row), b.Agent(row).Entering()
			if target := targets.At(row); b.Alive(target.Entity) {
				s.Threat = target.Position
			} else if entering {
				b.Set(row, bt.Failure)
				continue
			}
			switch {
			case distanceSquared(position, s.Threat) >= safe*safe:
				b.Set(row, bt.Success)
			case s.findRefuge(&l, row, safe, entering):
				l.head(row, s.next(), 0)
				b.Set(row, bt.Running)
			default:
				b.Set(row, bt.Failure)
			}
		}
	},
})

// swerves are the turns to try, from straight away from the threat to square with it.
var swerves = [...]components.Vec2{{X: 1}, {X: 0.8, Y: 0.6}, {X: 0.8, Y: -0.6}, {X: 0.28, Y: 0.96}, {X: 0.28, Y: -0.96}, {Y: 1}, {Y: -1}}

// findRefuge reports whether there is still somewhere to run. Among walls an agent only trades its
// refuge for one that is further from the threat, or a cornered one would pace to and fro for ever.
func (s *fleeState) findRefuge(l *locomotion, row bt.Row, safe float64, entering bool) bool {
	at := l.positions.At(row)
	if !l.plain {
		if found, ok := s.escape(l, l.walker(row), safe, entering); ok {
			s.Round = false
			return found
		}
	}
	away, gap := geom.Direction(geom.Sub(at, s.Threat))
	if gap == 0 {
		away = components.Vec2{X: 1}
	}
	if l.Walls == nil {
		s.Refuge = geom.Add(at, geom.Scale(away, min(safe, geom.Far)))
		return finite(distanceSquared(s.Refuge, s.Threat))
	}
	if s.Round && distanceSquared(s.Refuge, s.Threat) > max(gap*gap, safe*safe/4) &&
		(s.Via != s.Refuge || l.progress(l.walker(row), s.Refuge, 0, l.Arrived) == bt.Running) && s.goRound(l, row, gap) {
		return true
	}
	found := s.runStraight(l, row, away, safe, entering || s.Round)
	if s.Round = false; l.Grid != nil && (!found || distanceSquared(s.Refuge, s.Threat) < safe*safe) {
		if refuge, ok := l.Grid.Refuge(at, s.Threat, l.walker(row).radius, safe+2*l.Arrived); ok &&
			(!found || distanceSquared(refuge, s.Threat) >= distanceSquared(s.Refuge, s.Threat)) {
			s.Refuge, found = refuge, true
		}
		s.Via, s.Berth = at, l.Grid.Berth(gap)
		found = found && s.goRound(l, row, gap)
		s.Round = found // so that it searches again only when it gets there
	}
	return found
}

func (s *fleeState) next() components.Vec2 {
	if s.Round {
		return s.Via
	}
	return s.Refuge
}

// goRound reports whether there is still a way to the refuge that avoids the threat. The shortest way might not.
func (s *fleeState) goRound(l *locomotion, row bt.Row, gap float64) (ok bool) {
	if l.Grid == nil {
		return false
	}
	w, threat := l.walker(row), nav.Disc{Center: s.Threat, Radius: min(s.Berth, l.Grid.Berth(gap))}
	if s.Berth > 0 && !threat.Cuts(w.at, s.Via) && l.Sees(w.at, s.Via) && l.progress(w, s.Via, 0, min(l.Arrived, l.Grid.CellSize()/4)) == bt.Running {
		return true
	}
	if s.Berth == 0 { // as in a save that has none
		s.Berth = l.Grid.Berth(gap)
	}
	threat.Radius = s.Berth
	// One who is cornered asks in every tick, so the search must give up soon.
	cells := min(geom.Length(geom.Sub(s.Refuge, w.at))/l.Grid.CellSize(), 256)
	s.Via, ok = l.Grid.Detour(w.at, s.Refuge, w.radius, []nav.Disc{threat}, 128+int(cells*cells))
	return ok
}

// runStraight looks for a refuge in sight.
func (s *fleeState) runStraight(l *locomotion, row bt.Row, away components.Vec2, safe float64, afresh bool) bool {
	at := l.positions.At(row)
	gap := geom.Length(geom.Sub(at, s.Threat))
	best, left := geom.Length(geom.Sub(s.Refuge, s.Threat)), geom.Length(geom.Sub(s.Refuge, at))
	keep := !afresh && best > gap && left > l.Arrived && left < best && l.Sees(at, s.Refuge)
	if keep && left > best/4 {
		return true
	}
	if !keep {
		best = gap
	}
	for _, stride := range [...]float64{safe, safe / 2, safe / 4, safe / 8} {
		for _, swerve := range swerves {
			place := geom.Add(at, geom.Scale(geom.Rotate(away, swerve), stride))
			if !l.Sees(at, place) {
				continue
			}
			place = l.Walls.Slide(at, place, l.walker(row).radius) // where the body fits
			if geom.Length(geom.Sub(place, s.Threat)) > best+l.Arrived {
				s.Refuge = place
				return true
			}
		}
	}
	return keep
}
