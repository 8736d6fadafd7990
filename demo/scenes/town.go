package scenes

import (
	"math"
	"math/rand/v2"
	"time"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	btecs "github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/ecs/leaves"
	"github.com/thicket/thicket/ecs/nav"
)

// A town is wards between wide roads. A ward is four houses with alleys between them, or a market with stalls. All in cells.
const (
	roadWidth, houseSide, alleyWidth = 7, 9, 2

	wardSide  = 2*houseSide + alleyWidth
	wardPitch = wardSide + roadWidth
	mostWards = 28 // along the shorter side
)

// The bodies' radii. A cart is too wide for an alley.
const personRadius, cartRadius = 0.3, 1.2

// Town returns the level of scene town, and nil in the others.
func (s *Scene) Town() *nav.Grid {
	if s.Name != "town" {
		return nil
	}
	return townOf(s.Systems.World).Grid
}

type town struct {
	*nav.Grid
	columns, rows int // of wards
}

func townOf(w *btecs.World) town {
	t := town{}
	if t.Grid, _ = btecs.Resource[nav.Terrain](w).Paths.(*nav.Grid); t.Grid != nil {
		width, height := t.Size()
		t.columns, t.rows = width/wardPitch, height/wardPitch
	}
	return t
}

// ward returns the least cell of one.
func (t town) ward(i int) (x, y int) {
	return roadWidth + i%t.columns*wardPitch, roadWidth + i/t.columns*wardPitch
}

func isMarket(ward int) bool { return ward%7 == 3 }

// house returns the least cell of one. Each ward has four numbers, whether or not it is a market.
func (t town) house(i int) (x, y int) {
	x, y = t.ward(i / 4)
	return x + i%2*(houseSide+alleyWidth), y + i/2%2*(houseSide+alleyWidth)
}

func (t town) houses() int { return 4 * t.columns * t.rows }

func (t town) fill(x, y, width, height int, set func(x, y int)) {
	for i := range width * height {
		set(x+i%width, y+i/width)
	}
}

func (t town) shut(x, y int) { t.SetBlocked(x, y, true) }

func (t town) open(x, y int) { t.SetBlocked(x, y, false) }

func newTown(people int) town {
	rows := min(max(int(math.Sqrt(float64(people)/80)), 2), mostWards)
	t := town{columns: rows * 8 / 5, rows: rows}
	t.Grid = nav.NewGrid(t.columns*wardPitch+roadWidth, rows*wardPitch+roadWidth, nav.Options{})
	width, height := t.Size()
	t.fill(0, 0, width, height, func(x, y int) {
		if x%wardPitch < roadWidth || y%wardPitch < roadWidth {
			t.SetCost(x, y, 0.8)
		}
	})
	for i := range t.houses() {
		x, y := t.house(i)
		if isMarket(i / 4) {
			t.fill(x+1, y+2, 4, 2, t.shut)
			t.fill(x+5, y+6, 3, 3, func(x, y int) { t.SetCost(x, y, 4) })
			continue
		}
		t.fill(x, y, houseSide, houseSide, t.shut)
		t.fill(x+1, y+1, houseSide-2, houseSide-2, t.open)
		t.fill(x+3, y+i/2%2*(houseSide-1), 2, 1, t.open) // the front door, which stays open
	}
	return t
}

// workDoors opens or shuts a side door in every third frame, unless somebody is in it.
func (s *Scene) workDoors(time.Duration) {
	t := townOf(s.Systems.World)
	house := s.Frames / 3 * 37 % t.houses()
	if s.Frames%3 != 0 || isMarket(house/4) {
		return
	}
	x, y := t.house(house)
	x, y = x+house%2*(houseSide-1), y+4
	for entry := range everything().Iter(s.World) {
		if at, radius := components.Position.Get(entry), components.Mover.Get(entry).Radius; math.Abs(at.X-float64(x)-0.5) < 1+radius && math.Abs(at.Y-float64(y+1)) < 1+radius {
			return
		}
	}
	if t.Blocked(x, y) {
		t.fill(x, y, 1, 2, t.open)
	} else {
		t.fill(x, y, 1, 2, t.shut)
	}
}

func populateTown(s *Scene, random *rand.Rand) {
	s.ignoreHits()
	t := newTown(s.Agents)
	*btecs.Resource[nav.Terrain](s.Systems.World) = nav.Terrain{Walls: t.Grid, Paths: t.Grid}
	s.Stages = append(s.Stages, Stage{Name: "doors", step: s.workDoors})
	_, s.Size = t.Bounds()
	s.Center = s.Size.DivScalar(2)
	taken := map[components.Vec2]bool{}
	add := func(tree string, x, y int, speed, radius float64) {
		entry := s.spawn(t.Center(x, y), speed, components.Agent(components.Avoidance, components.Sensed, components.Vision)...)
		components.Brain.SetValue(entry, components.NewBrain(s.Trees[tree]))
		components.Mover.Get(entry).Radius = radius
		components.Sensed.Get(entry).Hidden = tree != "cart"
		if tree == "archer" {
			components.Sensor.Get(entry).Range, components.Vision.Get(entry).ThroughWalls, components.Vision.Get(entry).Hold = 24, true, 5
		}
		reach := int(2 * radius)
		t.fill(x-reach, y-reach, 2*reach+1, 2*reach+1, func(x, y int) { taken[t.Center(x, y)] = true })
	}
	left := s.Agents
	for ward := 0; ward < t.houses()/4 && left > 6; ward++ {
		x, y := t.ward(ward)
		if ward%2 == 0 {
			add("cart", x-4, y+8, 2.5, cartRadius)
			left--
		}
		for i := 0; i < 5 && isMarket(ward); i, left = i+1, left-1 {
			add("archer", x+3+3*i, y+10, 4, personRadius)
		}
	}
	width, height := t.Size()
	for tries := 0; left > 0; tries++ {
		if x, y := random.IntN(width), random.IntN(height); !t.Blocked(x, y) && (!taken[t.Center(x, y)] || tries > 4*width*height) {
			add("townsman", x, y, 2.5+random.Float64(), personRadius)
			left--
		}
	}
}

type errandParams struct {
	Indoors bool `doc:"Whether it leads into a house or a market, and not to a road."`
}

type errandState struct{ Goal components.Vec2 }

var errand = btecs.Define(btecs.Leaf[errandParams, errandState]{
	Name: "Errand", Doc: "Walks to a random place in the town, and succeeds.", Parallel: true,
	Needs: []donburi.IComponentType{components.Intent, components.Position},
	Tick: func(a *btecs.Agent, p *errandParams, s *errandState) bt.Status {
		t := townOf(a.World())
		if t.houses() == 0 {
			return bt.Failure
		}
		if a.Entering() {
			house := int(a.Random() * float64(t.houses()))
			x, y := t.ward(house / 4)
			if s.Goal = t.Center(x-4, y+int(a.Random()*wardSide)); p.Indoors {
				x, y = t.house(house)
				s.Goal = t.Center(x+1+int(a.Random()*(houseSide-2)), y+2+int(a.Random()*(houseSide-4)))
			}
		}
		return leaves.WalkTo(a, s.Goal, 0.6, 0)
	},
})
