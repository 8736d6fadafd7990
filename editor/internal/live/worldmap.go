package live

import (
	"crypto/rand"
	"math"
	"slices"
	"time"

	engine "github.com/thicket/thicket/internal/world/nav"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/ecs/nav"
	"github.com/thicket/thicket/internal/base/rng"
	"github.com/thicket/thicket/internal/world"
)

const (
	maxDots    = 2000
	maxCorners = 256         // of a path
	wallsAge   = time.Second // before changed walls are read again, for that looks at every cell
	farthest   = 1e15        // keeps what JSON cannot hold off the map
)

type point [2]float64

// area is the least and the greatest corner.
type area [2]point

type mapRequest struct {
	// View is the part of the world that is wanted. Without one, all is.
	View *area `json:"view"`
	// Walls is the stamp of those that the page has.
	Walls string `json:"walls"`
}

type mapFrame struct {
	Bounds area `json:"bounds"`
	// InView counts the agents, of which Dots is an even sample that stays the same from one answer to the next.
	InView  int      `json:"inView"`
	Dots    []dot    `json:"dots"`
	Actions []string `json:"actions"`
	Watched *focus   `json:"watched"`
	// Walls is nil if the page has them already, or there are none and the stamp is "".
	Walls *walls `json:"walls"`
	Stamp string `json:"stamp"`
}

type dot struct {
	Key    string     `json:"key"`
	At     [2]float32 `json:"at"`
	Action int        `json:"action"` // in Actions
}

type focus struct {
	At     point   `json:"at"`
	Range  float64 `json:"range"`
	Facing float64 `json:"facing"` // in radians, as is the whole of the Cone
	Cone   float64 `json:"cone"`
	Target *point  `json:"target"`
	Path   []point `json:"path"`
	// Jumps is those from the floor that a platformer is over.
	Jumps []link `json:"jumps"`
}

type link struct {
	From   point  `json:"from"`
	To     point  `json:"to"`
	Kind   string `json:"kind"`
	OneWay bool   `json:"oneWay"`
}

type walls struct {
	Bounds area   `json:"bounds"`
	Width  int    `json:"width"`
	Height int    `json:"height"`
	Bits   []byte `json:"bits"` // by rows, the lowest bit first
	// Ledges is the one-way platforms and ladders of a side view, likewise.
	Ledges []byte `json:"ledges"`
	Links  []link `json:"links"`
}

type wallCache struct {
	*walls
	grid    *nav.Grid
	version uint64
	read    time.Time
	stamp   string
}

func pointOf(v components.Vec2) point { return point{finite(v.X), finite(v.Y)} }

func finite(n float64) float64 {
	if math.IsNaN(n) {
		return 0
	}
	return min(max(n, -farthest), farthest)
}

func (a *area) holds(v *components.Vec2) bool {
	return v.X >= a[0][0] && v.X <= a[1][0] && v.Y >= a[0][1] && v.Y <= a[1][1]
}

func (a *area) grow(p point) {
	*a = area{{min(a[0][0], p[0]), min(a[0][1], p[1])}, {max(a[1][0], p[0]), max(a[1][1], p[1])}}
}

var everywhere = area{{-farthest, -farthest}, {farthest, farthest}}

func (s *session) worldMap(r mapRequest) (mapFrame, error) {
	c, view := mapFrame{Bounds: area{everywhere[1], everywhere[0]}}, everywhere
	if r.View != nil {
		view = *r.View
	}
	var terrain nav.Terrain
	if t := ecs.Resource[nav.Terrain](s.game); t != nil {
		terrain = *t
	}
	s.plot(&c, &view)
	if grid, ok := terrain.Walls.(*nav.Grid); ok {
		s.walls.refresh(grid)
		if c.Stamp = s.walls.stamp; c.Stamp != r.Walls {
			c.Walls = s.walls.walls
		}
		c.Bounds.grow(s.walls.Bounds[0])
		c.Bounds.grow(s.walls.Bounds[1])
	}
	if c.Bounds[0][0] > c.Bounds[1][0] {
		c.Bounds = area{}
	}
	c.Watched = s.focusOn(s.world.Selected)
	return c, nil
}

// plot takes the agents whose hashes are least, halving the limit whenever it has too many.
func (s *session) plot(c *mapFrame, view *area) {
	type candidate struct {
		entity donburi.Entity
		at     components.Vec2
	}
	w, limit, found := s.world, uint64(math.MaxUint64), make([]candidate, 0, maxDots+1)
	for v := range w.Each(components.Brain, w.Positions.Component) {
		positions := v.Positions()
		for _, row := range v.Rows {
			at := positions.At(row)
			if !c.Bounds.holds(at) && everywhere.holds(at) {
				c.Bounds.grow(pointOf(*at))
			}
			if !view.holds(at) || !everywhere.holds(at) {
				continue
			}
			if c.InView++; rng.Mix(1, uint64(v.Entities[row])) <= limit {
				found = append(found, candidate{v.Entities[row], *at})
			}
			for len(found) > maxDots {
				limit /= 2
				found = slices.DeleteFunc(found, func(f candidate) bool { return rng.Mix(1, uint64(f.entity)) > limit })
			}
		}
	}
	for _, f := range found {
		action := s.game.Action(f.entity)
		at := slices.Index(c.Actions, action)
		if at < 0 {
			at, c.Actions = len(c.Actions), append(c.Actions, action)
		}
		c.Dots = append(c.Dots, dot{keyOf(f.entity), [2]float32{float32(f.at.X), float32(f.at.Y)}, at})
	}
}

func (s *session) focusOn(e donburi.Entity) *focus {
	w := s.world
	at, placed := w.PositionOf(e)
	if !placed {
		return nil
	}
	f := &focus{At: pointOf(at), Cone: 2 * math.Pi}
	if sensor := world.Find(w, e, components.Sensor); sensor != nil {
		f.Range = max(finite(sensor.Range), 0)
	}
	if vision, facing := world.Find(w, e, components.Vision), world.Find(w, e, components.Facing); vision != nil && facing != nil && vision.FieldOfView > 0 {
		f.Facing, f.Cone = finite(math.Atan2(facing.Y, facing.X)), min(vision.FieldOfView*math.Pi/180, f.Cone)
	}
	if target := world.Find(w, e, components.Target); target != nil && w.Alive(target.Entity) {
		place := pointOf(target.Position)
		f.Target = &place
	}
	way := w.PathAhead(nil, e)
	for i, corner := range way {
		if i%(len(way)/maxCorners+1) == 0 || i == len(way)-1 {
			f.Path = append(f.Path, pointOf(corner))
		}
	}
	f.Jumps = linksOf(w.JumpsNear(e))
	return f
}

func linksOf(crossings []engine.Crossing) (links []link) {
	for _, c := range crossings {
		links = append(links, link{pointOf(c.From), pointOf(c.To), c.Kind, c.OneWay})
	}
	return links
}

func (c *wallCache) refresh(grid *nav.Grid) {
	if c.grid == grid && (c.version == grid.Version() || time.Since(c.read) < wallsAge) {
		return
	}
	least, greatest := grid.Bounds()
	width, height := grid.Size()
	bits, ledges := make([]byte, (width*height+7)/8), make([]byte, (width*height+7)/8)
	for y := range height {
		for x := range width {
			if i := y*width + x; grid.Blocked(x, y) {
				bits[i/8] |= 1 << (i % 8)
			} else if tile := grid.Tile(x, y); tile == nav.Platform || tile == nav.Ladder {
				ledges[i/8] |= 1 << (i % 8)
			}
		}
	}
	*c = wallCache{&walls{area{pointOf(least), pointOf(greatest)}, width, height, bits, ledges, linksOf((*engine.Grid)(grid).Links())}, grid, grid.Version(), time.Now(), rand.Text()}
}
