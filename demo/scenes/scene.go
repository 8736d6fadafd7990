// Package scenes is the demo's worlds, built on the public API alone. It links no Ebitengine,
// so tests and benchmarks run the same scenes as the window.
package scenes

import (
	"cmp"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/demo/internal/stealth"
	btecs "github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/ecs/nav"
	"github.com/thicket/thicket/systems"
)

// TimeStep is the game time of one frame.
const TimeStep = time.Second / 60

// Limits on [Options], which keep a slip of the finger from using up the machine's memory.
const (
	MaxAgents  = 2_000_000
	MaxWorkers = 1024
)

// Options configures [New]. The zero value works.
type Options struct {
	// Agents is the number of guards or soldiers. 0 means the scene's usual number.
	Agents int
	// Seed decides the layout and every agent's random numbers.
	Seed uint64
	// Workers is the most goroutines that a system uses. 0 means GOMAXPROCS.
	Workers int
	// Dense is as in ecs.Options.
	Dense bool
	// Trees is the result of [Trees] or [LoadTrees]. nil means those of [Files].
	Trees map[string]*bt.Tree
	// OnFault is as in ecs.Options.
	OnFault func(*btecs.LeafPanic)
}

// Scene is a world and the systems that run it.
type Scene struct {
	Name    string
	Seed    uint64
	World   donburi.World
	Systems *systems.Systems
	// Trees is the trees that the scene started with, by name.
	Trees map[string]*bt.Tree
	// Stealth is the game of the scene of that name, and nil in the others.
	Stealth *stealth.Game
	// Agents is the number of guards or soldiers.
	Agents int
	// Player is the entity that [Input] moves, or donburi.Null if there is none.
	Player donburi.Entity
	// Size is the width and height of the area, around Center, in which the scene starts.
	Size, Center components.Vec2
	// Frames counts the calls of Step.
	Frames int
	// Stages is the systems in the order that they run.
	Stages []Stage

	// Held says that the last input had a Move.
	Held bool

	// input is that of this frame, for the scenes that read it in a stage.
	input Input
}

// Stage is one system of a frame, and the wall-clock time that it has taken.
type Stage struct {
	Name        string
	Last, Total time.Duration
	// Runs counts the frames in Total, which leaves out those before a load.
	Runs int

	step func(dt time.Duration)
}

type recipe struct {
	name     string
	agents   int
	populate func(s *Scene, random *rand.Rand)
}

var recipes = []recipe{
	{"stealth", stealth.Cast, populateStealth},
	{"guard", 6, populateGuard},
	{"crowd", 10_000, populateCrowd},
	{"battle", 20_000, populateBattle},
	{"boss", 8, populateBoss},
	{"town", 2000, populateTown},
	{"dungeon", 28, populateDungeon},
	{"platforms", 6, populatePlatforms},
}

// Names returns the names that [New] takes.
func Names() (names []string) {
	for _, r := range recipes {
		names = append(names, r.name)
	}
	return names
}

// New builds a scene. Close it when done.
func New(name string, options Options) (*Scene, error) {
	index := slices.Index(Names(), name)
	switch {
	case index < 0:
		return nil, fmt.Errorf("there is no scene %q: choose from %s", name, strings.Join(Names(), ", "))
	case options.Agents < 0 || options.Agents > MaxAgents:
		return nil, fmt.Errorf("agents must be from 1 to %d, not %d", MaxAgents, options.Agents)
	case options.Workers < 0 || options.Workers > MaxWorkers:
		return nil, fmt.Errorf("workers must be from 1 to %d, or 0 for one a core, not %d", MaxWorkers, options.Workers)
	}
	loaded := options.Trees
	if loaded == nil {
		var err error
		if loaded, err = LoadTrees(Files()); err != nil {
			return nil, err
		}
	}
	world := btecs.NewDonburi()
	ai := systems.New(world, systems.Options{World: btecs.Options{
		Seed: options.Seed, Workers: options.Workers, Dense: options.Dense, OnFault: options.OnFault,
	}})
	// Edited trees may disagree about a world-wide variable. This makes that an error now, and not a panic in the first frame.
	for _, name := range slices.Sorted(maps.Keys(options.Trees)) {
		if err := ai.Reload(options.Trees[name]); err != nil {
			ai.Close()
			return nil, err
		}
	}
	s := &Scene{
		Name: name, Seed: options.Seed, World: world, Systems: ai, Trees: loaded, Agents: cmp.Or(options.Agents, recipes[index].agents), Player: donburi.Null,
		Stages: []Stage{
			{Name: "perception", step: ai.Perception.Step},
			{Name: "behaviour", step: ai.Behaviour.Step},
			{Name: "movement", step: ai.Movement.Step},
		},
	}
	recipes[index].populate(s, rand.New(rand.NewPCG(options.Seed, 0)))
	return s, nil
}

// Step runs one frame.
func (s *Scene) Step(input Input) {
	s.steer(input)
	for i := range s.Stages {
		stage, start := &s.Stages[i], time.Now()
		stage.step(TimeStep)
		stage.Last = time.Since(start)
		stage.Total += stage.Last
		stage.Runs++
	}
	s.Frames++
}

// Close halts the scene's agents.
func (s *Scene) Close() { s.Systems.Close() }

// Level returns nil in a scene that has no walls.
func (s *Scene) Level() *nav.Grid {
	level, _ := btecs.Resource[nav.Terrain](s.Systems.World).Paths.(*nav.Grid)
	return level
}

func (s *Scene) setLevel(level *nav.Grid) {
	btecs.SetResource(s.Systems.World, &nav.Terrain{Walls: level, Paths: level})
	_, s.Size = level.Bounds()
	s.Center = s.Size.DivScalar(2)
}

func (s *Scene) spawn(at components.Vec2, speed float64, with ...donburi.IComponentType) *donburi.Entry {
	entry := s.World.Entry(s.World.Create(with...))
	components.Position.SetValue(entry, at)
	components.Mover.Get(entry).Speed = speed
	return entry
}

// spread maps a number in [0, 1) to one in [-width/2, width/2).
// The conversions keep any architecture from fusing a product with a sum.
func spread(unit, width float64) float64 { return float64((float64(unit) - 0.5) * width) }

func scatter(random *rand.Rand, width float64) components.Vec2 {
	return components.Vec2{X: spread(random.Float64(), width), Y: spread(random.Float64(), width)}
}
