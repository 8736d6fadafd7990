// Package stealth is the rules of the demo's game: take the gems and get out. What the enemies do is in their tree files.
package stealth

import (
	"math"
	"math/rand/v2"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/filter"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/demo/internal/doors"
	btecs "github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/ecs/leaves"
	"github.com/thicket/thicket/ecs/nav"
)

// Radius is that of every character.
const Radius = 0.35

const (
	playerLayer components.Layers = 1 << iota
	enemyLayer
)

const (
	walkSpeed, runSpeed = 3.4, 5.6
	footstepFrames      = 18
	footstepRadius      = 3.5
	pickUpReach         = 0.7
	// After a hit the player cannot be hit for this long, so that a pack does not end the game in one frame.
	graceFrames = 40
)

// Game is a level in play.
type Game struct {
	State
	Grid   *nav.Grid
	Player donburi.Entity

	ai      *btecs.World
	enemies *donburi.Query
}

// New builds the level in an empty world. trees holds the enemies' trees by name, and random places those beyond [Cast].
func New(ai *btecs.World, trees map[string]*bt.Tree, enemies int, random *rand.Rand) *Game {
	g := &Game{ai: ai, Grid: nav.NewGrid(len(Plan[0]), len(Plan), nav.Options{}), enemies: donburi.NewQuery(filter.Contains(Body, components.Brain))}
	for y, row := range Plan {
		for x, mark := range row {
			g.Grid.SetBlocked(x, y, mark == Wall || mark == Crate)
		}
	}
	for _, at := range Doors {
		doors.Set(g.Grid, at, false)
	}
	*btecs.Resource[nav.Terrain](ai) = nav.Terrain{Walls: g.Grid, Paths: g.Grid}
	btecs.SetResource(ai, &g.State)
	leaves.Hits.Handle(ai, g.hitPlayer)
	g.spawnLandmarks()
	g.spawnPlayer()
	g.spawnEnemies(trees, enemies, random)
	return g
}

// Update applies the rules, once a frame after movement.
func (g *Game) Update() {
	g.Frame++
	g.flyStones()
	for i, at := range Doors { // guards open them too
		g.Open[i] = !g.Grid.Blocked(int(at.X), int(at.Y))
	}
	if g.Outcome != Playing {
		return
	}
	player := g.player()
	at := components.Position.GetValue(player)
	if g.Frame%footstepFrames == 0 && distance(components.Velocity.GetValue(player), vec{}) > (walkSpeed+runSpeed)/2 {
		g.makeNoise(at, footstepRadius)
	}
	for i, place := range Gems {
		g.Taken[i] = g.Taken[i] || distance(at, place) < pickUpReach
	}
	for i, stone := range g.Stones {
		if stone.Thrown && stone.Left == 0 && distance(at, stone.At) < pickUpReach {
			g.Stones[i] = Stone{}
		}
	}
	for enemy := range g.enemies.Iter(g.ai.Donburi()) {
		g.Seen = g.Seen || g.MoodOf(enemy.Entity()) == Alert
	}
	if g.GemsTaken() == len(Gems) && distance(at, Exit) < pickUpReach {
		g.end(Escaped)
	}
}

// MoodOf returns an enemy's [Mood].
func (g *Game) MoodOf(enemy donburi.Entity) string {
	if g.Frame > 0 { // before that, asking would start its tree out of turn
		if mood, ok := Mood.Lookup(g.ai.Agent(enemy)); ok {
			return *mood
		}
	}
	return Calm
}

// SetRunning chooses between a silent walk and a run that enemies can hear.
func (g *Game) SetRunning(running bool) {
	mover := components.Mover.Get(g.player())
	if mover.Speed = walkSpeed; running {
		mover.Speed = runSpeed
	}
}

func (g *Game) player() *donburi.Entry { return g.ai.Entry(g.Player) }

func (g *Game) hitPlayer(_ donburi.Entity, hit leaves.Hit) {
	body := Body.Get(g.player())
	if hit.Target != g.Player || g.Outcome != Playing || body.HitAt > 0 && g.Frame-body.HitAt < graceFrames {
		return
	}
	if body.Health, body.HitAt = min(max(body.Health-hit.Damage, 0), body.MaxHealth), g.Frame; body.Health == 0 {
		g.end(Caught)
	}
}

func (g *Game) end(outcome Outcome) {
	g.Outcome, g.Ended = outcome, g.Frame
	components.Sensed.Get(g.player()).Hidden = true
	components.Intent.SetValue(g.player(), components.IntentData{})
}

func (g *Game) makeNoise(at vec, radius float64) {
	g.ai.MakeNoise(components.Noise{Position: at, Radius: radius})
	g.ring(at, radius, false)
}

// distance rounds its products, so that no architecture fuses them with the sum.
func distance(a, b vec) float64 {
	d := a.Sub(b)
	return math.Sqrt(float64(d.X*d.X) + float64(d.Y*d.Y))
}
