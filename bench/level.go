package bench

import (
	"math"
	"slices"
)

// The level scene is a game's frame: walls, paths, bodies that avoid each other, and view cones.
// Of ten agents, six run errands, three are guards and one is a thief.

const (
	cellsPerCitizen = 24
	bodyRadius      = 0.35
	errandReach     = 60 // cells
	errandStop      = 0.5
	patrolReach     = 20
	patrolPosts     = 3
	guardSight      = 12.0
	guardCone       = 110 // degrees
	thiefSight      = 8.0

	cityBlock   = 20 // with its street
	dungeonRoom = 14 // with its wall
)

type role int

const (
	errandRunner role = iota
	patroller
	thief
)

type citizen struct {
	role  role
	start vec
	speed float64
	posts []vec // of a patroller
	dice  dice
}

// levelScene is a map, on which every open cell can be reached, and who is on it.
type levelScene struct {
	width, height int
	walls         []bool // by rows
	citizens      []citizen
}

// newLevelScene makes a square map, of which the left half is a city and the right a dungeon.
func newLevelScene(agents int) *levelScene {
	side := int(math.Sqrt(float64(agents * cellsPerCitizen)))
	s, d := &levelScene{width: side, height: side, walls: make([]bool, side*side)}, newDice(agents)
	s.buildCity(&d, side/2)
	s.buildDungeon(&d, side/2)
	s.fillPockets(0)
	s.settle(agents)
	return s
}

func (d *dice) below(n int) int { return int(d.unit() * float64(n)) }

func (s *levelScene) fill(left, top, width, height int, wall bool) {
	for y := top; y < min(top+height, s.height); y++ {
		for x := left; x < min(left+width, s.width); x++ {
			s.walls[y*s.width+x] = wall
		}
	}
}

// buildCity puts a few overlapping houses in each block, and leaves some blocks as squares.
func (s *levelScene) buildCity(d *dice, width int) {
	const street = 4
	for top := street; top < s.height; top += cityBlock {
		for left := street; left < width-street; left += cityBlock {
			for range d.below(6) {
				w, h := 3+d.below(8), 3+d.below(8)
				x := left + d.below(cityBlock-street-w+1)
				s.fill(x, top+d.below(cityBlock-street-h+1), min(w, width-1-x), h, true)
			}
		}
	}
}

// buildDungeon makes rooms with a pillar each, and a door of one to three cells in most of their walls.
func (s *levelScene) buildDungeon(d *dice, first int) {
	for top := 0; top < s.height; top += dungeonRoom {
		for left := first; left < s.width; left += dungeonRoom {
			s.fill(left, top, dungeonRoom, 1, true)
			s.fill(left, top, 1, dungeonRoom, true)
			s.fill(left+3+d.below(dungeonRoom-6), top+3+d.below(dungeonRoom-6), 2, 2, true)
			s.fill(left, top+1+d.below(dungeonRoom-4), 1, 1+d.below(3), false)
			if d.below(5) > 0 {
				s.fill(left+1+d.below(dungeonRoom-4), top, 1+d.below(3), 1, false)
			}
		}
	}
}

func (s *levelScene) open(x, y int) bool {
	return x >= 0 && y >= 0 && x < s.width && y < s.height && !s.walls[y*s.width+x]
}

// fillPockets walls up all that cannot be reached from one cell.
func (s *levelScene) fillPockets(from int) {
	cutOff := slices.Repeat([]bool{true}, len(s.walls))
	cutOff[from] = false
	for queue := []int{from}; len(queue) > 0; queue = queue[1:] {
		x, y := queue[0]%s.width, queue[0]/s.width
		for _, to := range [...][2]int{{x + 1, y}, {x - 1, y}, {x, y + 1}, {x, y - 1}} {
			if cell := to[1]*s.width + to[0]; s.open(to[0], to[1]) && cutOff[cell] {
				cutOff[cell], queue = false, append(queue, cell)
			}
		}
	}
	s.walls = cutOff
}

// placeNear returns the middle of an open cell within some cells of a point, along each axis.
func (s *levelScene) placeNear(d *dice, centre vec, reach int) vec {
	for {
		if x, y := int(centre.X)-reach+d.below(2*reach+1), int(centre.Y)-reach+d.below(2*reach+1); s.open(x, y) {
			return vec{X: float64(x) + 0.5, Y: float64(y) + 0.5}
		}
	}
}

// nextErrand returns a goal of up to errandReach cells away.
func (s *levelScene) nextErrand(d *dice, from vec) vec {
	for {
		if goal := s.placeNear(d, from, errandReach); goal.Distance(from) <= errandReach {
			return goal
		}
	}
}

func (s *levelScene) settle(agents int) {
	taken := map[vec]bool{}
	for i := range agents {
		c := citizen{role: [10]role{6: patroller, patroller, patroller, thief}[i%10], dice: newDice(i)}
		for c.start == (vec{}) || taken[c.start] {
			c.start = s.placeNear(&c.dice, vec{X: float64(s.width / 2), Y: float64(s.height / 2)}, max(s.width, s.height)/2)
		}
		taken[c.start], c.speed = true, 3+float64(2*c.dice.unit())
		for c.role == patroller && len(c.posts) < patrolPosts {
			c.posts = append(c.posts, s.placeNear(&c.dice, c.start, patrolReach))
		}
		s.citizens = append(s.citizens, c)
	}
}
