package nav

import (
	"cmp"
	"slices"
	"sync"
	"time"
)

// Tile is ecs/nav's.
type Tile uint8

const (
	Air Tile = iota
	Platform
	Ladder
)

var tileMarks = map[rune]Tile{'=': Platform, 'H': Ladder}

type placedTile struct {
	cell Cell
	tile Tile
}

func (g *Grid) SetTile(x, y int, tile Tile) {
	if g.mustHave(x, y); tile > Ladder {
		panic("nav: a tile is Air, Platform or Ladder")
	}
	if g.Tile(x, y) != tile {
		links, tiles := g.fixtures.lists()
		if tiles = tiles.without(func(t placedTile) bool { return t.cell == g.CellOf(x, y) }); tile != Air {
			tiles = tiles.with(placedTile{g.CellOf(x, y), tile})
		}
		g.setFixtures(links, tiles)
	}
}

func (g *Grid) Tile(x, y int) Tile {
	_, tiles := g.fixtures.lists()
	if i := slices.IndexFunc(tiles.items, func(t placedTile) bool { return t.cell == g.CellOf(x, y) }); i >= 0 && g.has(x, y) {
		return tiles.items[i].tile
	}
	return Air
}

// Tiles yields each cell that is a Platform or a Ladder.
func (g *Grid) Tiles(yield func(x, y int, tile Tile)) {
	_, tiles := g.fixtures.lists()
	for _, t := range tiles.items {
		x, y := g.coordinates(int32(t.cell))
		yield(x, y, t.tile)
	}
}

// Body is components.PlatformerData.
type Body struct {
	Width, Height                                              float64
	RunSpeed, JumpSpeed, Gravity, MaxFall, ClimbSpeed, JumpCut float64
	Drops                                                      bool
	TimeStep                                                   time.Duration
}

// physics is a Body in cells and frames.
type physics struct {
	half, height                          float64
	run, jump, gravity, fall, climb, kept float64
	drops                                 bool
}

// Side is a side view as one body finds it: the floors that it can stand on, and the hops between them. It follows from the grid,
// and never changes. X is of a body's middle, and Y of its feet. A level is the Y of the top of a row.
type Side struct {
	physics
	grid        *Grid
	version     uint64
	fixtures    *fixtures
	width, rows int
	cells       []uint8 // of the bits below, with a margin of sideMargin all round
	floors      []ledge
	firstFloor  []int32 // by level, and one more
	hops        []Hop
	reached     sync.Map // by reachQuestion: a bit for each floor
}

const (
	solid = 1 << iota
	bears // it stops a fall
	rungs

	sideMargin = 2
	// touching is how far a body may be in a wall and not count as that, for the sake of rounding.
	touching = 1e-6
)

// ledge is a floor: a stretch that a body can run along, or else a place on a ladder.
type ledge struct {
	low, high float64
	cliffs    [2]bool // at either end, and not a wall
	rung      bool
	level     int32
	hops      [2]int32 // a range of Side.hops
}

// Usable reports whether a body's numbers make sense on this grid.
func (g *Grid) Usable(b Body) bool { _, ok := g.physicsOf(b); return ok }

func (g *Grid) physicsOf(b Body) (p physics, ok bool) {
	cell, frame := g.options.CellSize, cmp.Or(b.TimeStep, time.Second/60).Seconds()
	speed := func(v float64) float64 { return float64(v*frame) / cell }
	p = physics{b.Width / 2 / cell, b.Height / cell, speed(b.RunSpeed), speed(b.JumpSpeed), speed(float64(b.Gravity * frame)),
		cmp.Or(speed(b.MaxFall), MaxSide), speed(b.ClimbSpeed), 1 - b.JumpCut, b.Drops}
	within := func(v, low, high float64) bool { return v >= low && v <= high }
	return p, frame > 0 && within(p.half, 1e-3, 16) && within(p.height, 1e-3, 32) && within(p.run, 1e-4, 4) && within(p.jump, 0, 8) &&
		within(p.gravity, 1e-5, 8) && p.fall >= 1e-3 && within(p.climb, 0, 1) && within(p.kept, 0, 1)
}

// SideFor returns nil for a body that is not Usable. Any goroutine may call it.
func (g *Grid) SideFor(b Body) *Side {
	current := func() *Side {
		if s, _ := g.sideViews.Load(b); s != nil && s.(*Side).version == g.version && s.(*Side).fixtures == g.fixtures {
			return s.(*Side)
		}
		return nil
	}
	if s := current(); s != nil {
		return s
	}
	p, ok := g.physicsOf(b)
	if !ok {
		return nil
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	s := current()
	if s == nil {
		if g.sidesMade++; g.sidesMade%keptSides == 0 { // a game may change a body all the time
			g.sideViews.Clear()
		}
		s = newSide(g, p)
		g.sideViews.Store(b, s)
	}
	return s
}

const keptSides = 256

func newSide(g *Grid, p physics) *Side {
	s := &Side{physics: p, grid: g, version: g.version, fixtures: g.fixtures, width: g.width, rows: g.height}
	s.cells = make([]uint8, (s.width+2*sideMargin)*(s.rows+2*sideMargin))
	for y := -sideMargin; y < s.rows+sideMargin; y++ {
		for x := -sideMargin; x < s.width+sideMargin; x++ {
			// The sky is open, and a fall off the bottom ends nowhere.
			if x < 0 || x >= s.width || g.has(x, y) && g.blocked(x, y) {
				s.row(y)[x+sideMargin] = solid | bears
			}
		}
	}
	g.Tiles(func(x, y int, tile Tile) {
		if cell := &s.row(y)[x+sideMargin]; *cell == 0 {
			*cell = [...]uint8{Platform: bears, Ladder: rungs}[tile]
		}
	})
	g.Tiles(func(x, y int, _ Tile) {
		if s.is(x, y, rungs) && !s.is(x, y-1, rungs) {
			s.row(y)[x+sideMargin] |= bears
		}
	})
	for level := range s.rows + 1 {
		s.firstFloor = append(s.firstFloor, int32(len(s.floors)))
		s.findFloors(level)
	}
	s.firstFloor = append(s.firstFloor, int32(len(s.floors)))
	s.findHops()
	return s
}

func (s *Side) row(y int) []uint8 {
	stride := s.width + 2*sideMargin
	return s.cells[(min(max(y, -1), s.rows)+sideMargin)*stride:][:stride]
}

func (s *Side) is(x, y int, bit uint8) bool {
	return x >= -1 && x <= s.width && s.row(y)[x+sideMargin]&bit != 0
}

// rowsOf returns those that a body is in, by its feet.
func (s *Side) rowsOf(feet float64) (top, bottom int) {
	return floor(feet - s.height + touching), floor(feet - touching)
}

func (s *Side) blocks(x, top, bottom int) bool {
	for y := top; y <= bottom; y++ {
		if s.row(y)[x+sideMargin]&solid != 0 {
			return true
		}
	}
	return false
}

func (s *Side) findFloors(level int) {
	top, bottom := s.rowsOf(float64(level))
	first := len(s.floors)
	for left, right := 0, 0; left < s.width; left = right + 1 {
		for right = left; !s.blocks(right, top, bottom); {
			right++
		}
		low, high, own := float64(left)+s.half, float64(right)-s.half, len(s.floors)
		for x := left; x < right && low <= high+touching; x++ {
			f := ledge{low: max(float64(x)-s.half, low), high: min(float64(x+1)+s.half, high), level: int32(level)}
			f.cliffs = [2]bool{f.low > low, f.high < high}
			switch last := len(s.floors) - 1; {
			case !s.is(x, level, bears):
			case last >= own && s.floors[last].high > f.low+s.run/2: // it runs over a gap that is no wider than itself
				s.floors[last].high, s.floors[last].cliffs[1] = f.high, f.cliffs[1]
			default:
				s.floors = append(s.floors, f)
			}
		}
		for x, floors := left, s.floors[own:]; x < right && s.climb > 0; x++ {
			middle := float64(x) + 0.5
			if s.is(x, level-1, rungs) && middle >= low-touching && middle <= high+touching &&
				!slices.ContainsFunc(floors, func(f ledge) bool { return f.low <= middle && middle <= f.high }) {
				s.floors = append(s.floors, ledge{low: middle, high: middle, rung: true, level: int32(level)})
			}
		}
	}
	slices.SortFunc(s.floors[first:], func(a, b ledge) int { return cmp.Compare(a.low, b.low) })
}

// floorAt returns the floor of a level that is within some distance of x, or -1.
func (s *Side) floorAt(level int, x, distance float64) int32 {
	if level < 0 || level > s.rows {
		return -1
	}
	first, floors := s.firstFloor[level], s.floors[s.firstFloor[level]:s.firstFloor[level+1]]
	i, _ := slices.BinarySearchFunc(floors, x, func(f ledge, x float64) int { return cmp.Compare(f.high, x) })
	if i > 0 && (i == len(floors) || x-floors[i-1].high < floors[i].low-x) {
		i--
	}
	if i < len(floors) && max(floors[i].low-x, x-floors[i].high) <= distance+touching {
		return first + int32(i)
	}
	return -1
}
