package nav

import (
	"cmp"
	"math"
	"slices"
)

// Stepper is one who moves by steps.
type Stepper struct {
	At    Cell
	Keys  uint32
	Crowd Crowd
}

// Crowd is those who may be in a stepper's way.
type Crowd interface{ Taken(Cell) bool }

// Wait is how a stepper is getting on with those in its way. Saves hold its fields by name.
type Wait struct {
	// Blocked is where it was held up, while it goes round. Far says that this is a long way.
	Blocked Cell
	Far     bool
	Turns   uint32 // for which it has stood
}

// A way round is sought among so many cells, and may be so many steps longer: at once, and after waiting a little.
const (
	nearCells, nearSteps = 48, 12
	farCells, farSteps   = 1024, 200
	farAfter, farEvery   = 2, 16 // turns
)

// FreeSteps appends those that a stepper can take now.
func (g *Grid) FreeSteps(list []Step, s *Stepper) []Step {
	return slices.DeleteFunc(g.Steps(list, s.At, s.Keys, false), func(step Step) bool { return s.Crowd.Taken(step.To) })
}

// StepsLeadTo reports whether a way leads to a cell, or up to it if it is a wall.
func (g *Grid) StepsLeadTo(s *Stepper, goal Cell) bool {
	if s.At == 0 || goal == 0 {
		return false
	}
	if g.wall[s.At] { // it has been built over
		return slices.ContainsFunc(g.Steps(nil, s.At, 0, false), func(out Step) bool { return g.StepsLeadTo(&Stepper{At: out.To, Keys: s.Keys}, goal) })
	}
	if !g.HasLinks() && g.options.Moves != EightWayBetweenWalls && !g.wall[goal] {
		l := g.layer(1)
		return l.island(l.numbered(s.At)) == l.island(l.numbered(goal))
	}
	return g.distancesTo(goal, s.Keys, s.At).from(s.At, nowhere) < nowhere
}

// StepToward returns the next step to a goal that steps lead to, or false if the stepper has to wait.
func (g *Grid) StepToward(s *Stepper, goal Cell, wait *Wait) (_ Step, ok bool) {
	var buffer [12]Step
	steps, d := g.Steps(buffer[:0], s.At, s.Keys, false), g.distancesTo(goal, s.Keys, s.At)
	to := d.choose(s, steps, wait)
	if to == 0 {
		*wait = Wait{Turns: wait.Turns + 1}
		return Step{}, false
	}
	wait.Turns = 0
	return StepTo(steps, to)
}

// InTheWay returns the cell that a stepper would go to next, if it were alone.
func (g *Grid) InTheWay(s *Stepper, goal Cell) (best Cell) {
	var buffer [12]Step
	d, least := g.distancesTo(goal, s.Keys, s.At), uint32(nowhere)
	here := d.from(s.At, nowhere)
	for _, step := range g.Steps(buffer[:0], s.At, s.Keys, false) {
		if cost := step.cost + d.from(step.To, here); cost < least {
			best, least = step.To, cost
		}
	}
	return best
}

// Cheapest keeps those of some steps that cost no more than plain ground, or else the least.
func Cheapest(steps []Step) []Step {
	least := uint32(nowhere)
	for _, step := range steps {
		least = min(least, step.cost)
	}
	return slices.DeleteFunc(steps, func(step Step) bool { return step.cost > max(least, plainWeight) })
}

// StepTo returns the cheapest of some steps that leads to a cell.
func StepTo(steps []Step, to Cell) (best Step, ok bool) {
	for _, step := range steps {
		if step.To == to && (!ok || step.cost < best.cost) {
			best, ok = step, true
		}
	}
	return best, ok
}

func (d *distances) choose(s *Stepper, steps []Step, wait *Wait) Cell {
	if d.grid.wall[s.At] {
		free := d.grid.FreeSteps(nil, s)
		if len(free) == 0 {
			return 0
		}
		return slices.MinFunc(free, func(a, b Step) int { return cmp.Compare(d.from(a.To, nowhere), d.from(b.To, nowhere)) }).To
	}
	here := d.from(s.At, nowhere)
	// One who goes round keeps to that until it is past, or else it would step straight back.
	if wait.Blocked > 0 && int(wait.Blocked) < len(d.grid.wall) {
		if bar := d.from(wait.Blocked, here); bar < nowhere {
			if to := d.around(s, bar, here, wait.Far); to != 0 {
				return to
			}
		}
	}
	wait.Blocked, wait.Far = 0, false
	best, least := Cell(0), math.MaxInt
	goalX, goalY := d.grid.coordinates(int32(d.goal))
	for _, step := range steps { // of equally good ones, the one that looks straightest
		if step.cost <= here && d.from(step.To, here-step.cost) < nowhere {
			if x, y := d.grid.coordinates(int32(step.To)); (x-goalX)*(x-goalX)+(y-goalY)*(y-goalY) < least && !s.Crowd.Taken(step.To) {
				best, least = step.To, (x-goalX)*(x-goalX)+(y-goalY)*(y-goalY)
			}
		}
	}
	if best == 0 {
		wait.Blocked, wait.Far = s.At, wait.Turns%farEvery == farAfter
		best = d.around(s, here, here, wait.Far)
	}
	return best
}

// around returns the first step to a free cell that is nearer to the goal than bar, or 0.
func (d *distances) around(s *Stepper, bar, here uint32, far bool) Cell {
	cells, limit := nearCells, here+nearSteps*plainWeight
	if far {
		cells, limit = farCells, here+farSteps*plainWeight
	}
	search := beginCellSearch(s.At)
	defer search.end()
	var buffer [12]Step
	for ; cells > 0; cells-- {
		c, sofar := search.take(limit)
		if c == 0 {
			break
		}
		if d.from(c, limit) < bar {
			return search.firstStep(c)
		}
		for _, step := range d.grid.Steps(buffer[:0], c, s.Keys, false) {
			if cost := sofar + step.cost; cost < limit && search.gains(step.To, cost) && !s.Crowd.Taken(step.To) {
				search.reach(step.To, c, cost, cost+d.from(step.To, limit-cost))
			}
		}
	}
	return 0
}

// One who flees weighs so many cells, up to so many steps away. A step of distance from the threat is worth escapeGain steps of running,
// so it gives up a corner for a door, even past the threat. A step to within the threat's reach counts for escapeRisk more.
const (
	escapeCells, escapeSteps = 600, 48
	escapeGain, escapeRisk   = 3, 4
)

// StepAway returns the first step of the best escape from a threat, or 0 if the stepper is best off where it is.
func (g *Grid) StepAway(s *Stepper, threat Cell) Cell {
	if s.At == 0 || threat == 0 {
		return 0
	}
	d := g.distancesTo(threat, s.Keys, s.At)
	threatX, threatY := g.coordinates(int32(threat))
	joined := g.StepsLeadTo(s, threat) && !g.wall[s.At]
	gap := func(c Cell) int64 {
		if joined {
			return int64(min(d.from(c, nowhere), nowhere/8))
		}
		x, y := g.coordinates(int32(c))
		return int64(g.leastSteps(x-threatX, y-threatY))
	}
	search := beginCellSearch(s.At)
	defer search.end()
	var buffer [12]Step
	best, most := s.At, int64(math.MinInt64)
	for range escapeCells {
		c, sofar := search.take(escapeSteps * plainWeight)
		if c == 0 {
			break
		}
		if worth := escapeGain*gap(c) - int64(sofar); worth > most {
			best, most = c, worth
		}
		for _, step := range g.Steps(buffer[:0], c, s.Keys, false) {
			cost := sofar + step.cost
			if g.Adjacent(threat, step.To) {
				cost += escapeRisk * plainWeight
			}
			if step.To != threat && search.gains(step.To, cost) && !s.Crowd.Taken(step.To) {
				search.reach(step.To, c, cost, cost)
			}
		}
	}
	if best == s.At {
		return 0
	}
	return search.firstStep(best)
}
