package systems_test

import (
	"encoding/json"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	btecs "github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/ecs/leaves"
	"github.com/thicket/thicket/ecs/nav"
	"github.com/thicket/thicket/internal/tests/long"
	"github.com/thicket/thicket/systems"
)

const tile = 16

// jumper is the state of a body in a game's own physics. X is of its middle and Y of its feet.
type jumper struct {
	X, Y, Fall, RestY  float64
	Held, Up, Climbing bool // the button; it is off the ground
}

// physics is a game's. In whole pixels it keeps the remainder, as most do.
type physics struct {
	components.PlatformerData
	pixels bool
	level  *nav.Grid
}

var bothPhysics = map[string]physics{
	"fixed jumps":            {PlatformerData: components.PlatformerData{Width: 10, Height: 14, RunSpeed: 105, JumpSpeed: 330, Gravity: 900, ClimbSpeed: 120, Drops: true}},
	"variable, whole pixels": {PlatformerData: components.PlatformerData{Width: 12, Height: 22, RunSpeed: 120, JumpSpeed: 480, Gravity: 1800, MaxFall: 420, JumpCut: 1}, pixels: true},
}

func cellOf(v float64) int { return int(math.Floor(v / tile)) }

func (p *physics) any(x, top, bottom float64, is func(x, y int) bool) bool {
	for row := cellOf(top); row <= cellOf(bottom); row++ {
		for column := cellOf(x - p.Width/2 + 1e-6); column <= cellOf(x+p.Width/2-1e-6); column++ {
			if is(column, row) {
				return true
			}
		}
	}
	return false
}

func (p *physics) wall(x, y int) bool { return p.level.Blocked(x, max(y, 0)) }

func (p *physics) bears(x, y int) bool {
	return p.wall(x, y) || p.level.Tile(x, y) == nav.Platform || p.level.Tile(x, y) == nav.Ladder && p.level.Tile(x, y-1) != nav.Ladder
}

func (p *physics) step(j jumper, pad components.PadData) jumper {
	ladderAt := func(y float64) bool { return p.ClimbSpeed > 0 && p.level.Tile(cellOf(j.X), cellOf(y)) == nav.Ladder }
	if pad.Climb < 0 && ladderAt(j.Y-1e-6) || pad.Climb > 0 && ladderAt(j.Y+1e-6) {
		j.Climbing = true
	}
	if pad.Jump && !j.Held && !j.Up {
		j.Fall, j.Climbing = -p.JumpSpeed, false
	} else if !pad.Jump && j.Held && j.Fall < 0 {
		j.Fall *= 1 - p.JumpCut
	}
	j.Held = pad.Jump
	if x := j.X + pad.Run*p.RunSpeed/60; !p.any(x, j.Y-p.Height+1e-6, j.Y-1e-6, p.wall) {
		j.X = x
	} else {
		j.X = math.Round((x+pad.Run*p.Width/2)/tile)*tile - pad.Run*p.Width/2
	}
	if j.Fall += p.Gravity / 60; p.MaxFall > 0 {
		j.Fall = min(j.Fall, p.MaxFall)
	}
	if j.Climbing = j.Climbing && (ladderAt(j.Y-1e-6) || ladderAt(j.Y+1e-6) && pad.Climb > 0); j.Climbing {
		j.Fall = pad.Climb * p.ClimbSpeed
	}
	by := j.Fall/60 + j.RestY
	if p.pixels {
		by, j.RestY = math.Round(by), by-math.Round(by)
	}
	stops, edge := p.bears, math.Ceil(j.Y/tile-1e-9)*tile
	if j.Climbing || pad.Drop && p.Drops && !j.Up {
		stops = p.wall
	}
	switch top := j.Y - p.Height + by; {
	case j.Fall > 0 && j.Y+by >= edge && p.any(j.X, edge, edge, stops):
		j.Y, j.Fall, j.RestY, j.Up, j.Climbing = edge, 0, 0, false, false
	case by < 0 && p.any(j.X, top+1e-6, top+1e-6, p.wall):
		j.Y, j.Fall, j.RestY, j.Up = math.Ceil(top/tile)*tile+p.Height, 0, 0, true
	default:
		j.Y, j.Up = j.Y+by, true
	}
	return j
}

// reachable searches over real inputs, and returns the middle of the body in each cell that it can come to stand in the middle of.
func (p *physics) reachable(start jumper) (goals []vec) {
	key := func(j jumper) [4]int32 {
		flags := int32(0)
		for _, flag := range []bool{j.Held && (j.Fall < 0 || !j.Up), j.Up, j.Climbing} {
			if flags <<= 1; flag {
				flags++
			}
		}
		return [4]int32{int32(j.X*60/p.RunSpeed + 1e-6), int32(j.Y), int32(j.Fall), flags}
	}
	seen, found := map[[4]int32]bool{}, map[vec]bool{}
	for queue := []jumper{start}; len(queue) > 0; queue = queue[1:] {
		j := queue[0]
		if goal := (vec{X: float64(cellOf(j.X))*tile + tile/2, Y: j.Y - p.Height/2}); !j.Up && math.Abs(goal.X-j.X) < 2 && !found[goal] && p.bears(cellOf(j.X), cellOf(j.Y)) {
			found[goal], goals = true, append(goals, goal)
		}
		for run := -1.0; run <= 1; run++ {
			for i, pad := range []components.PadData{{}, {Jump: true}, {Drop: true}, {Climb: -1}, {Climb: 1}} {
				if pad.Run = run; i > 1 && p.ClimbSpeed == 0 || i == 1 && j.Up && (!j.Held || p.JumpCut == 0) {
					continue
				}
				if next := p.step(j, pad); !seen[key(next)] {
					seen[key(next)], queue = true, append(queue, next)
				}
			}
		}
	}
	return goals
}

func randomPlatforms(seed uint64, width, height int) []string {
	random, cells := rand.New(rand.NewPCG(seed, 5)), make([][]byte, height)
	for y := range cells {
		if cells[y] = []byte("#" + strings.Repeat(".", width-2) + "#"); y == 0 || y == height-1 {
			cells[y] = []byte(strings.Repeat("#", width))
		}
	}
	for range width * height / 26 {
		x, y, kind := 3+random.IntN(width-4), 2+random.IntN(height-3), random.IntN(10)
		for i := range 1 + random.IntN(5) {
			switch {
			case kind < 8 && x+i < width-1:
				cells[y][x+i] = "#####==="[kind]
			case kind >= 8 && y+i < height-1:
				cells[y+i][x] = "#H"[kind-8]
			}
		}
	}
	rows := make([]string, height)
	for y := range rows {
		rows[y] = string(cells[y])
	}
	return rows
}

// sideView is a game whose physics moves its agents by their pads.
type sideView struct {
	*stage
	physics
	agents []*donburi.Entry
}

var jumpers = donburi.NewComponentType[jumper]()

func newSideView(t *testing.T, p physics, rows ...string) *sideView {
	t.Helper()
	g := &sideView{stage: newStageOn(t, btecs.Options{}, nav.Options{Moves: nav.SideView, CellSize: tile}, rows...), physics: p}
	g.physics.level = g.stage.level
	return g
}

func (g *sideView) put(tree *bt.Tree, at vec) *donburi.Entry {
	e := g.world.Entry(g.world.Create(components.Agent(components.Platformer, components.Pad, components.Vision, jumpers)...))
	components.Brain.SetValue(e, components.NewBrain(tree))
	components.Position.SetValue(e, at)
	components.Platformer.SetValue(e, g.PlatformerData)
	components.Sensor.SetValue(e, components.SensorData{Range: 1000})
	components.Vision.SetValue(e, components.VisionData{ThroughWalls: true})
	jumpers.SetValue(e, jumper{X: at.X, Y: at.Y + g.Height/2})
	g.agents = append(g.agents, e)
	return e
}

func (g *sideView) play(frames int) {
	for range frames {
		g.Step(step)
		for _, e := range g.agents {
			j := jumpers.Get(e)
			*j = g.step(*j, *components.Pad.Get(e))
			components.Position.SetValue(e, vec{X: j.X, Y: j.Y - g.Height/2})
		}
	}
}

func (g *sideView) standing(x, y int) vec {
	return vec{X: float64(x)*tile + tile/2, Y: float64(y+1)*tile - g.Height/2}
}

func TestPlatformersReachWhatRealInputsCan(t *testing.T) {
	for name, p := range bothPhysics {
		tried, missed := 0, 0
		for seed := range uint64(long.Size(24, 4)) {
			g := newSideView(t, p, randomPlatforms(seed, 26, 16)...)
			start := g.standing(1, 14)
			goals := g.reachable(jumper{X: start.X, Y: start.Y + p.Height/2})
			for _, goal := range goals {
				g.put(goTo(goal), start)
			}
			g.play(1000)
			for i, e := range g.agents {
				if tried++; where(e).Distance(goals[i]) > 6 {
					result, _ := g.Result(e.Entity())
					missed++
					t.Logf("%s, seed %d: bound for %v, it is at %v: %v", name, seed, goals[i], where(e), result)
				}
			}
		}
		if t.Logf("%s: %d of %d missed", name, missed, tried); missed*100 > tried || tried < 60 {
			t.Fail()
		}
	}
}

func TestEveryJumpThatIsOfferedCanBeMade(t *testing.T) {
	for name, p := range bothPhysics {
		for seed := range uint64(long.Size(12, 2)) {
			g := newSideView(t, p, randomPlatforms(100+seed, 30, 18)...)
			var jumps []nav.PlacedLink
			for _, jump := range g.stage.level.Jumps(p.PlatformerData) {
				if feet := jump.From.Y + p.Height/2 + 1; jump.Kind != "ladder" && g.any(jump.From.X, feet, feet, g.bears) {
					if p.pixels {
						jump.From.X = math.Round(jump.From.X)
					}
					jumps = append(jumps, jump)
					g.put(goTo(jump.To), jump.From)
				}
			}
			g.play(600)
			for i, e := range g.agents {
				if result, _ := g.Result(e.Entity()); result != bt.Success || math.Abs(where(e).Y-jumps[i].To.Y) > 2 {
					t.Errorf("%s, seed %d: for %v it ends at %v: %v", name, seed, jumps[i], where(e), result)
				}
			}
			if len(jumps) < 30 {
				t.Errorf("%s, seed %d: only %d jumps", name, seed, len(jumps))
			}
		}
	}
}

var terraces = []string{
	"####################",
	"#..................#",
	"#..................#",
	"#..................#",
	"#.............####.#",
	"#..................#",
	"#.......====.......#",
	"#..................#",
	"#...##.............#",
	"#...##.............#",
	"####################",
}

func TestStockLeavesWorkInASideView(t *testing.T) {
	for name, p := range bothPhysics {
		g := newSideView(t, p, terraces...)
		top, ground := g.standing(16, 3), g.standing(1, 9)
		player := g.world.Entry(addIntruder(g.world, top))
		chaser := g.put(treeOf(leaves.Chase()), ground)
		coward := g.put(treeOf(leaves.Flee().With(leaves.FleeParams{Distance: bt.Lit(13.0 * tile)})), g.standing(15, 3))
		patroller := g.put(treeOf(leaves.Patrol().With(leaves.PatrolParams{Points: bt.Lit([]vec{ground, top})})), ground)
		turns, next := 0, [2]vec{top, ground}
		for frame := range 1500 {
			if g.play(1); where(patroller).Distance(next[turns%2]) < 4 {
				turns++
			}
			if frame%50 == 0 && frame < 300 { // it is knocked back
				j := jumpers.Get(chaser)
				j.Fall, j.Up = 200, true
			}
		}
		if where(chaser).Distance(where(player)) > 4 || where(coward).Distance(top) < 13*tile-4 || turns < 6 {
			t.Errorf("%s: the chaser is at %v, the coward at %v, and the patrol has turned %d times", name, where(chaser), where(coward), turns)
		}
	}
}

func TestJumpsGoOnAlikeAfterALoadOrARollback(t *testing.T) {
	goesOnAlike(t, 25, func() (*systems.Systems, []*bt.Tree, func()) {
		g := newSideView(t, bothPhysics["variable, whole pixels"], terraces...)
		tree := goTo(g.standing(16, 3))
		e := g.put(tree, g.standing(1, 9))
		btecs.SetResource(g.World, &savedJumper{e})
		return g.Systems, []*bt.Tree{tree}, func() { g.play(7) }
	})
}

// savedJumper is the game's own part of a save.
type savedJumper struct {
	entry *donburi.Entry `rewind:"-"`
}

func (s *savedJumper) MarshalBinary() ([]byte, error) { return json.Marshal(jumpers.Get(s.entry)) }
func (s *savedJumper) UnmarshalBinary(data []byte) error {
	return json.Unmarshal(data, jumpers.Get(s.entry))
}
