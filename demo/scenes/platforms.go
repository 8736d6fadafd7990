package scenes

import (
	"math/rand/v2"
	"time"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/demo/internal/jumping"
	"github.com/thicket/thicket/ecs/leaves"
	"github.com/thicket/thicket/ecs/nav"
)

var platformsPlan = []string{
	"########################################",
	"#......................................#",
	"#......................................#",
	"#......................................#",
	"#.######H....=====....=====....H######.#",
	"#.......H......................H.......#",
	"#.......H......................H.......#",
	"#.......H.........####.........H.......#",
	"#....====H===..............====H===....#",
	"#........H.....................H.......#",
	"#........H....###......###.....H.......#",
	"###......H.....................H.....###",
	"#........H.....................H.......#",
	"#....#########....====....#########....#",
	"#......................................#",
	"#......................................#",
	"#===..........====....====..........===#",
	"#......................................#",
	"#.......##....................##.......#",
	"#....#####.........##.........#####....#",
	"#....#####.........##.........#####....#",
	"########################################",
}

// The player is quicker than the others. One kind of enemy cannot climb, and jumps higher for it.
var (
	playerBody = components.PlatformerData{Width: 0.7, Height: 0.9, RunSpeed: 9, JumpSpeed: 21, Gravity: 60, MaxFall: 28, ClimbSpeed: 7, JumpCut: 0.6, Drops: true}
	foeBodies  = []components.PlatformerData{
		{Width: 0.7, Height: 0.9, RunSpeed: 6, JumpSpeed: 20.5, Gravity: 60, MaxFall: 28, ClimbSpeed: 5, JumpCut: 0.6, Drops: true},
		{Width: 0.8, Height: 0.7, RunSpeed: 5, JumpSpeed: 22, Gravity: 45, MaxFall: 28},
		{Width: 0.5, Height: 0.6, RunSpeed: 7.5, JumpSpeed: 21, Gravity: 60, MaxFall: 28, ClimbSpeed: 7, JumpCut: 0.6, Drops: true},
	}
)

func populatePlatforms(s *Scene, random *rand.Rand) {
	level, err := nav.ParseGrid(platformsPlan, nav.Options{Moves: nav.SideView})
	if err != nil {
		panic(err)
	}
	s.setLevel(level)
	jumper := func(at components.Vec2, body components.PlatformerData, with ...donburi.IComponentType) *donburi.Entry {
		entry := s.spawn(at, 1, append(with, components.Platformer, components.Pad, jumping.Motion)...)
		components.Platformer.SetValue(entry, body)
		return entry
	}
	player := jumper(components.Vec2{X: 20, Y: 6}, playerBody, Health, components.Position, components.Mover, components.Sensed)
	Health.SetValue(player, HealthData{HP: 10, Max: 10})
	s.Player = player.Entity()
	for i := range s.Agents {
		foe := jumper(components.Vec2{X: 20 + spread(random.Float64(), 36), Y: 14.5}, foeBodies[i%3], components.Agent(components.Vision, components.Memory)...)
		components.Brain.SetValue(foe, components.NewBrain(s.Trees[[]string{"hopper", "hopper", "imp"}[i%3]]))
		components.Sensor.Get(foe).Range, components.Vision.Get(foe).ThroughWalls = 22, true
	}
	leaves.Hits.Handle(s.Systems.World, func(_ donburi.Entity, hit leaves.Hit) { s.wound(hit.Target, hit.Damage) })
	s.Stages = append(s.Stages, Stage{Name: "physics", step: func(time.Duration) {
		move := s.input.Move
		components.Pad.SetValue(s.Systems.Entry(s.Player), components.PadData{Run: move.X, Climb: move.Y, Jump: s.input.Jump, Drop: move.Y > 0})
		for entry := range jumping.Motion.Iter(s.World) {
			jumping.Step(s.Level(), entry)
		}
	}})
}
