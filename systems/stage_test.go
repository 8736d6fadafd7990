package systems_test

import (
	"strings"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	btecs "github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/ecs/leaves"
	"github.com/thicket/thicket/ecs/nav"
	"github.com/thicket/thicket/systems"
)

// stage is a small game for tests, which may have a level.
type stage struct {
	*systems.Systems
	world donburi.World
	level *nav.Grid
}

func newStage(t *testing.T, options btecs.Options, rows ...string) *stage {
	t.Helper()
	return newStageOn(t, options, nav.Options{}, rows...)
}

func newStageOn(t *testing.T, options btecs.Options, level nav.Options, rows ...string) *stage {
	t.Helper()
	s := &stage{world: donburi.NewWorld()}
	var terrain nav.Terrain
	if len(rows) > 0 {
		var err error
		if s.level, err = nav.ParseGrid(rows, level); err != nil {
			t.Fatal(err)
		}
		terrain = nav.Terrain{Walls: s.level, Paths: s.level}
	}
	s.Systems = systems.New(s.world, systems.Options{World: options, Terrain: terrain})
	t.Cleanup(s.Close)
	return s
}

// add makes an agent with every extra, a speed of 4 and a sensor range of 10.
func (s *stage) add(tree *bt.Tree, at vec) *donburi.Entry {
	e := s.world.Entry(s.world.Create(components.Agent(components.Vision, components.Hearing, components.Memory, components.Steering)...))
	components.Brain.SetValue(e, components.NewBrain(tree))
	components.Position.SetValue(e, at)
	components.Mover.SetValue(e, components.MoverData{Speed: 4, Radius: 0.3})
	components.Sensor.SetValue(e, components.SensorData{Range: 10})
	return e
}

func (s *stage) run(frames int) {
	for range frames {
		s.Step(step)
	}
}

func treeOf(root bt.Node) *bt.Tree { return bt.MustCompile("test", root) }

func goTo(goal vec) *bt.Tree { return treeOf(leaves.MoveTo(goal, leaves.Approach{})) }

func where(e *donburi.Entry) vec { return *components.Position.Get(e) }

// twoRooms are joined by doors at (5, 1) and (5, 5).
var twoRooms = []string{
	"###########",
	"#.........#",
	"#....#....#",
	"#....#....#",
	"#....#....#",
	"#.........#",
	"###########",
}

// halls returns a square level with walls that have a gap at alternate ends.
func halls(side int) (rows []string) {
	for y := range side {
		switch y % 20 {
		case 9:
			rows = append(rows, strings.Repeat("#", side-4)+"....")
		case 18:
			rows = append(rows, "...."+strings.Repeat("#", side-4))
		default:
			rows = append(rows, strings.Repeat(".", side))
		}
	}
	return rows
}
