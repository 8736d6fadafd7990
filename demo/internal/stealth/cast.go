package stealth

import (
	"math/rand/v2"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/demo/internal/doors"
	btecs "github.com/thicket/thicket/ecs"
)

// breed is what enemies of one kind share.
type breed struct {
	tree                string
	speed, turn         float64
	sight, field, reach float64 // reach is how far it follows what it has seen
}

var breeds = [...]breed{
	Sentry:    {tree: "sentry", speed: 3.6, turn: 130, sight: 8, field: 55, reach: 10},
	Patroller: {tree: "patroller", speed: 4.2, turn: 300, sight: 5.5, field: 85, reach: 8},
	Dog:       {tree: "dog", speed: 5.2, turn: 540, sight: 3.8, field: 200, reach: 6},
}

type role struct {
	name string
	kind Kind
	at   vec
	// settings give enemies that share a tree their own landmarks. They are by name, since an edited tree may lack one.
	settings map[string]any
}

// Cast is the usual number of enemies.
const Cast = len(cast)

var cast = [...]role{
	{"gate sentry", Sentry, Cell(17, 13), nil},
	{"hall patroller", Patroller, Cell(27, 1), nil},
	{"dog", Dog, Cell(31, 18), nil},
	{"vault sentry", Sentry, Cell(33, 8), map[string]any{"left": &btecs.Ref{Name: "hall arch"}, "right": &btecs.Ref{Name: "yard steps"}}},
	{"librarian", Patroller, Cell(8, 1), walking("library north-east", "library south-east", "library south-west", "library north-west")},
	{"fountain patroller", Patroller, Cell(17, 8), walking("fountain west", "fountain east", "fountain north")},
}

func walking(names ...string) map[string]any {
	var posts []btecs.Ref
	for _, name := range names {
		posts = append(posts, btecs.Ref{Name: name})
	}
	return map[string]any{"beat": &posts}
}

func (g *Game) create(name string, at vec, with ...donburi.IComponentType) *donburi.Entry {
	world := g.ai.Donburi()
	entry := world.Entry(world.Create(append(with, components.Name)...))
	components.Name.SetValue(entry, name)
	components.Position.SetValue(entry, at)
	return entry
}

func (g *Game) spawnLandmarks() {
	for _, l := range landmarks {
		g.create(l.name, l.at, components.Position)
	}
}

func (g *Game) spawnPlayer() {
	player := g.create("player", Start, Body, components.Position, components.Velocity, components.Facing,
		components.Mover, components.Intent, components.Sensed)
	Body.SetValue(player, BodyData{Kind: Thief, Health: 5, MaxHealth: 5})
	components.Mover.SetValue(player, components.MoverData{Speed: walkSpeed, Radius: Radius})
	components.Facing.SetValue(player, vec{X: -1})
	components.Sensed.Get(player).Layers = playerLayer
	g.Player = player.Entity()
}

// spawnEnemies fills the cast's roles, and scatters any more over the side of the level that is far from the start.
func (g *Game) spawnEnemies(trees map[string]*bt.Tree, count int, random *rand.Rand) {
	for _, r := range cast[:min(count, Cast)] {
		g.spawnEnemy(r, trees)
	}
	floor := slices.DeleteFunc(append(marked('.'), marked(Grass)...), func(at vec) bool { return at.X < 11 || at.Y > 12 && at.X < 23 })
	for i := Cast; i < count; i++ {
		nudge := vec{X: float64(random.Int32N(257)-128) / 1024, Y: float64(random.Int32N(257)-128) / 1024}
		extra := g.spawnEnemy(role{kind: Sentry + Kind(i%3), at: floor[random.Uint64()%uint64(len(floor))].Add(nudge)}, trees)
		if count > len(floor) { // there is no room to keep apart
			components.Steering.Get(extra).Separation = 0
		}
	}
}

func (g *Game) spawnEnemy(r role, trees map[string]*bt.Tree) *donburi.Entry {
	b := breeds[r.kind]
	enemy := g.create(r.name, r.at, components.Agent(Body, components.Sensed, components.Steering,
		components.Vision, components.Hearing, components.Memory, components.Keys)...)
	if r.kind != Dog {
		components.Keys.SetValue(enemy, doors.Hands)
	}
	components.Brain.SetValue(enemy, components.NewBrain(trees[b.tree].WithOverrides(r.settings)))
	Body.SetValue(enemy, BodyData{Kind: r.kind, Health: 2, MaxHealth: 2})
	components.Facing.SetValue(enemy, vec{Y: 1})
	components.Mover.SetValue(enemy, components.MoverData{Speed: b.speed, Radius: Radius})
	components.Steering.SetValue(enemy, components.SteeringData{Acceleration: 24, TurnRate: b.turn, Separation: 2 * Radius})
	components.Sensor.SetValue(enemy, components.SensorData{Range: b.sight, Mask: playerLayer})
	components.Vision.SetValue(enemy, components.VisionData{FieldOfView: b.field, LoseRange: b.reach})
	components.Sensed.Get(enemy).Layers = enemyLayer
	return enemy
}
