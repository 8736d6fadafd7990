package scenes

import (
	"cmp"
	"encoding/json"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/demo/internal/doors"
	"github.com/thicket/thicket/demo/internal/dungeon"
	btecs "github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/ecs/leaves"
	"github.com/thicket/thicket/ecs/nav"
)

// Dungeon is the state of the scene of that name. As a resource that marshals itself, it is part of Thicket's save.
type Dungeon struct {
	Plan dungeon.Plan
	// Known is the cells that the player has seen, by row and column.
	Known [][]byte
	// Held counts the frames for which a key has been.
	Held int
}

// MarshalBinary is for saves.
func (d *Dungeon) MarshalBinary() ([]byte, error) { return json.Marshal(d) }

// UnmarshalBinary is for loads.
func (d *Dungeon) UnmarshalBinary(data []byte) error { return json.Unmarshal(data, d) }

// Dungeon returns nil in the other scenes.
func (s *Scene) Dungeon() *Dungeon { return btecs.Resource[Dungeon](s.Systems.World) }

// Torch is how far everyone in the dungeon sees.
const Torch = 8

// breeds are the monsters. Speed is in turns a round, and pack how many share a room.
var breeds = []struct {
	name, tree        string
	speed, hp, damage float64
	keys              uint32
	pack              int
}{
	{"wolf", "wolf", 1, 4, 1, 0, 4}, {"kobold", "kobold", 1, 9, 1, doors.Hands, 2}, {"archer", "bowman", 1, 4, 1, doors.Hands, 1},
	{"bat", "wolf", 2, 2, 0.5, 0, 2}, {"ogre", "wolf", 0.5, 16, 5, doors.Hands, 1},
}

func populateDungeon(s *Scene, random *rand.Rand) {
	side := min(math.Sqrt(float64(s.Agents)/2), 80)
	plan, rooms := dungeon.Dig(max(int(1.3*side), 5), max(int(side), 3), random)
	level, state := nav.NewGrid(len(plan[0]), len(plan), nav.Options{Moves: nav.FourWay}), &Dungeon{Plan: plan}
	var shut []components.Vec2
	for y, row := range plan {
		state.Known = append(state.Known, make([]byte, len(row)))
		for x, mark := range row {
			if level.SetBlocked(x, y, mark == dungeon.Rock); mark == dungeon.Door {
				shut = append(shut, level.Center(x, y))
			}
		}
	}
	for _, at := range shut {
		doors.Set(level, at, false)
	}
	s.setLevel(level)
	btecs.SetResource(s.Systems.World, state)

	player := s.spawn(level.Center(rooms[0].Min.X+1, rooms[0].Min.Y+1), 1, Health, components.Name, components.Position, components.Mover, components.Sensed, components.Occupant)
	components.Name.SetValue(player, "player")
	Health.SetValue(player, HealthData{HP: 50, Max: 50})
	s.Player = player.Entity()
	filled := make([]int, len(rooms))
	for count, turn := 0, 0; count < s.Agents && turn < 3*len(rooms); turn++ {
		breed, in := breeds[turn%len(breeds)], 1+turn%(len(rooms)-1)
		for range min(breed.pack, s.Agents-count) {
			room, place := rooms[in], filled[in]
			monster := s.spawn(level.Center(room.Min.X+place%room.Dx(), room.Min.Y+place/room.Dx()), breed.speed,
				components.Agent(Health, components.Name, components.Occupant, components.Sensed, components.Memory, components.Keys)...)
			components.Brain.SetValue(monster, components.NewBrain(s.Trees[breed.tree].WithOverrides(map[string]any{"damage": &breed.damage})))
			components.Name.SetValue(monster, breed.name)
			components.Keys.SetValue(monster, breed.keys)
			components.Sensor.Get(monster).Range, components.Sensed.Get(monster).Layers = Torch, 2
			Health.SetValue(monster, HealthData{HP: breed.hp, Max: breed.hp})
			count, filled[in] = count+1, place+1
		}
	}
	leaves.Hits.Handle(s.Systems.World, func(_ donburi.Entity, hit leaves.Hit) { s.hurt(s.Systems.Entry(hit.Target), hit.Damage) })
	s.explore()
	s.Stages = []Stage{{Name: "turns", step: func(time.Duration) { s.playRound() }}}
}

func (s *Scene) hurt(victim *donburi.Entry, damage float64) {
	health := Health.Get(victim)
	if health.HP, health.LastHit = max(health.HP-damage, 0), s.Systems.Now()+time.Second; health.HP == 0 && victim.Entity() != s.Player {
		victim.Remove()
	}
}

// Escaped reports whether the player of the dungeon is on the stairs.
func (s *Scene) Escaped() bool {
	at, _ := s.Systems.Position(s.Player)
	return s.Dungeon().Plan[int(at.Y)][int(at.X)] == dungeon.Stairs
}

// playRound waits for the player. A key that is held repeats.
func (s *Scene) playRound() {
	const repeatFrames = 9
	player, move := s.Systems.Entry(s.Player), s.input.Move
	if move == (components.Vec2{}) {
		s.Dungeon().Held = 0
	} else {
		s.Dungeon().Held++
	}
	if Health.Get(player).HP == 0 || s.Escaped() || !s.input.Throw && (s.Dungeon().Held%repeatFrames != 1 || !s.movePlayer(player, move)) {
		return
	}
	monsters := slices.Collect(donburi.NewQuery(enemies).Iter(s.World))
	from := components.Position.GetValue(player)
	slices.SortFunc(monsters, func(a, b *donburi.Entry) int { // the nearest first, so that a queue moves up together
		p, q := components.Position.Get(a), components.Position.Get(b)
		return cmp.Or(cmp.Compare(lengthOf(p.Sub(from)), lengthOf(q.Sub(from))), cmp.Compare(p.X, q.X), cmp.Compare(p.Y, q.Y))
	})
	round := float64(s.Systems.Frame())
	for _, monster := range monsters {
		speed := components.Mover.Get(monster).Speed
		for range int(speed*(round+1)) - int(speed*round) {
			s.Systems.Act(monster.Entity())
		}
	}
	s.Systems.EndRound()
	s.explore()
}

// movePlayer steps, strikes or opens a door. It returns false for a step into rock, which takes no turn.
func (s *Scene) movePlayer(player *donburi.Entry, move components.Vec2) bool {
	at, way := components.Position.Get(player), components.Vec2{Y: math.Copysign(1, move.Y)}
	if move.X != 0 {
		way = components.Vec2{X: math.Copysign(1, move.X)}
	}
	to := at.Add(way)
	for monster := range donburi.NewQuery(enemies).Iter(s.World) {
		if components.Position.GetValue(monster) == to {
			s.hurt(monster, 4)
			return true
		}
	}
	switch x, y, _ := s.Level().Cell(to); {
	case !s.Level().Blocked(x, y):
		*at = to
	case s.Dungeon().Plan[y][x] == dungeon.Door:
		doors.Set(s.Level(), to, true)
	default:
		return false
	}
	return true
}

func (s *Scene) explore() {
	at, _ := s.Systems.Position(s.Player)
	for x, y := range s.Level().FieldOfView(at, Torch) {
		s.Dungeon().Known[y][x] = 1
	}
}
