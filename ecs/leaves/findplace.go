package leaves

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/internal/base/geom"
	"github.com/thicket/thicket/internal/tree/eval"
)

// FindPlace tries places around the agent, or around a point or an entity, and stores in a variable the best that
// the agent can walk to. It is running while it waits for its share of the budget, and fails if no place will do.
func FindPlace() bt.Leaf[FindPlaceParams] { return findPlace }

// FindPlaceParams are the params of [FindPlace].
type FindPlaceParams struct {
	Var        bt.Var[components.Vec2]   `doc:"The variable to store the place in. It changes only on success."`
	Entity     bt.Param[ecs.Ref]         `doc:"The entity to look around. With no point either, the agent itself."`
	Point      bt.Param[components.Vec2] `doc:"The point to look around, counted from the entity if one is given."`
	Pattern    string                    `enum:"grid,ring" doc:"Whether the places fill the circle, which is the default, or lie on it."`
	Radius     bt.Param[float64]         `default:"8" min:"0" read:"entry" doc:"The size of the circle. The default is in cells."`
	Spacing    bt.Param[float64]         `min:"0" read:"entry" doc:"How far apart the places are. 0 means a sixth of the radius. There are never more than about a thousand."`
	HiddenFrom bt.Param[ecs.Ref]         `doc:"An entity from which a wall must hide the agent's whole body."`
	SeenBy     bt.Param[ecs.Ref]         `doc:"An entity with no wall between it and the place."`
	Score      bt.Param[float64]         `read:"demand" doc:"An expression in which the variable is each place in turn. The highest wins. Omitted, the nearest does."`
	Budget     int                       `min:"0" doc:"How many places are tried in a frame, for each batch of up to 256 agents. 0 means 512."`
}

type placeSearch struct {
	Centre, Best    components.Vec2
	Radius, Spacing float64
	Since           time.Duration
	Tried           int
	Score           float64
	Found           bool
}

var findPlace = ecs.Define(ecs.Leaf[FindPlaceParams, placeSearch]{
	Name: "FindPlace", Doc: "Stores the best of some places that the agent can walk to, such as cover. Fails with none.", Free: true, Parallel: true,
	Needs: needs{components.Position},
	Batch: func(b *ecs.Batch, p *FindPlaceParams, searches []placeSearch) {
		f := finder{locomotion: locomotion{ground: groundOf(b.World()), batch: b, positions: positionsOf(b), movers: optional(b, components.Mover)}, params: p}
		var list rowList
		waiting := f.begin(searches, list[:0])
		slices.SortStableFunc(waiting, func(a, b bt.Row) int { return cmp.Compare(searches[a].Since, searches[b].Since) })
		// Those who have waited longest are served first, as many side by side as the budget would see through.
		for budget := cmp.Or(p.Budget, 512); budget > 0 && len(waiting) > 0; {
			served := 0
			for left := budget; left > 0 && served < len(waiting); served++ {
				left -= searches[waiting[served]].count(f.ring()) - searches[waiting[served]].Tried
			}
			f.tryNext(waiting[:served], searches)
			budget -= served
			waiting = slices.DeleteFunc(waiting, func(row bt.Row) bool { return f.finish(row, &searches[row]) })
		}
	},
})

type finder struct {
	locomotion
	params *FindPlaceParams
}

func (f *finder) ring() bool { return f.params.Pattern == "ring" }

// begin sets up the searches that start, and lists the agents that have one.
func (f *finder) begin(searches []placeSearch, waiting []bt.Row) []bt.Row {
	b, p := f.batch, f.params
	centres, radii, spacings := placesOf(b, &p.Entity, &p.Point), distancesOf(b, &p.Radius), p.Spacing.Of(b)
	b.SetAll(bt.Running)
	for _, row := range b.Rows() {
		if a := b.Agent(row); a.Entering() || a.Edited() {
			s, found := placeSearch{Centre: f.positions.At(row), Radius: radii.At(row), Spacing: spacings.At(row), Since: b.World().Now()}, true
			if p.Entity.Given() || p.Point.Given() {
				s.Centre, found = centres.at(row)
			}
			if !found || !(s.Radius >= 0 && s.Radius < geom.Far) {
				b.Set(row, bt.Failure)
				continue
			}
			if !(s.Spacing > 0 && s.Spacing < geom.Far) {
				s.Spacing = s.Radius / 6
			}
			searches[row] = s
		}
		waiting = append(waiting, row)
	}
	return waiting
}

// across returns how many places there are from the middle of a grid to its edge, and how far apart they are.
func (s *placeSearch) across() (count int, spacing float64) {
	if spacing = max(s.Spacing, s.Radius/16); !(spacing > 0 && s.Radius >= 0) {
		return 0, 0
	}
	return int(math.Ceil(s.Radius / spacing)), spacing
}

func (s *placeSearch) count(ring bool) int {
	if across, _ := s.across(); !ring {
		return (2*across + 1) * (2*across + 1)
	}
	if count := 2 * math.Pi * s.Radius / s.Spacing; count > 1 {
		return int(math.Ceil(min(count, 1024)))
	}
	return 1
}

// next returns false for a corner of the grid that is outside the circle. The grid is fixed to the world,
// so that an agent who asks again on its way gets the same answer.
func (s *placeSearch) next(ring bool) (components.Vec2, bool) {
	across, spacing := s.across()
	if ring || across == 0 {
		return geom.Add(s.Centre, geom.Scale(geom.Around(float64(s.Tried)/float64(s.count(ring))), s.Radius)), true
	}
	line := func(centre float64, i int) float64 {
		return float64((math.Floor(centre/spacing) + float64(i-across) + 0.5) * spacing)
	}
	place := components.Vec2{X: line(s.Centre.X, s.Tried%(2*across+1)), Y: line(s.Centre.Y, s.Tried/(2*across+1))}
	return place, distanceSquared(place, s.Centre) <= s.Radius*s.Radius
}

// tryNext tries one place for each of some agents.
func (f *finder) tryNext(rows []bt.Row, searches []placeSearch) {
	b, p, v := f.batch, f.params, choiceScratches.Get().(*choiceScratch)
	defer choiceScratches.Put(v)
	places, fit := eval.Var[components.Vec2](p.Var).Of(b), eval.Mask{}
	for _, row := range rows {
		s := &searches[row]
		place, ok := s.next(f.ring())
		if s.Tried++; ok {
			place, ok = f.admit(row, place)
		}
		if ok {
			fit, v.best[row].Position, v.scores[row] = fit.With(row), *places.At(row), -distanceSquared(place, f.positions.At(row))
			*places.At(row) = place
		}
	}
	var absent bt.Mask
	if p.Score.Given() && !fit.Empty() {
		absent = bt.Evaluate(&p.Score, b, bt.Mask(fit), &v.scores)
	}
	for _, row := range slices.Backward(rows) {
		if s, score := &searches[row], v.scores[row]; fit.Has(row) {
			if !absent.Has(row) && !math.IsNaN(score) && (!s.Found || score > s.Score) {
				s.Best, s.Score, s.Found = *places.At(row), score, true
			}
			*places.At(row) = v.best[row].Position
		}
	}
}

// admit moves a place to where the body fits, and reports whether it passes the filters.
func (f *finder) admit(row bt.Row, place components.Vec2) (_ components.Vec2, ok bool) {
	w := f.walker(row)
	if f.Paths == nil {
		ok = f.Sees(w.at, place) && finite(distanceSquared(w.at, place))
	} else if way, special := f.special(w, place, 0); special {
		if x, y, _ := f.Grid.Cell(place); f.world.BySteps() {
			place = f.Grid.Center(x, y)
		}
		ok = way != bt.Failure && f.Sees(place, place)
	} else if end, walks := f.End(w.at, place, w.radius, 0); walks {
		place, ok = end, true
	} else {
		ok = f.Sees(place, place) && f.linksLead(w, place, 0)
	}
	if ok && f.params.SeenBy.Given() {
		eye, found := f.whereIs(row, &f.params.SeenBy)
		ok = found && f.Sees(eye, place)
	}
	if ok && f.params.HiddenFrom.Given() {
		eye, found := f.whereIs(row, &f.params.HiddenFrom)
		away, _ := geom.Direction(geom.Sub(place, eye))
		side := geom.Scale(components.Vec2{X: -away.Y, Y: away.X}, max(w.radius, 0)+f.Arrived)
		ok = found && !f.Sees(eye, place) && !f.Sees(eye, geom.Add(place, side)) && !f.Sees(eye, geom.Sub(place, side))
	}
	return place, ok
}

func (f *finder) whereIs(row bt.Row, who *bt.Param[ecs.Ref]) (components.Vec2, bool) {
	e, _ := f.batch.Resolve(who.Of(f.batch).At(row))
	return f.world.PlaceOf(e)
}

func (f *finder) finish(row bt.Row, s *placeSearch) bool {
	if s.Tried < s.count(f.ring()) {
		return false
	}
	if f.batch.Set(row, bt.SuccessIf(s.Found)); s.Found {
		*f.params.Var.Of(f.batch).At(row) = s.Best
	}
	return true
}
