package bench

import (
	"github.com/anaseto/gruid"
	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/ecs/leaves"
	"github.com/thicket/thicket/ecs/nav"
	"github.com/thicket/thicket/systems"
)

// hunt is a roguelike in which every monster smells the player, and closes in by four-way steps. In each round the player takes a step
// and slays those who have bitten it, and as many come back at the monsters' lairs.
type hunt struct {
	width, height int
	walls         []bool
	taken         []bool
	player        gruid.Point
	monsters      []gruid.Point
	lairs         []gruid.Point
	biters        []int
	dice          dice
	bites, steps  int
}

var fourWays = [...]gruid.Point{{X: 1}, {Y: 1}, {X: -1}, {Y: -1}}

// newHunt digs rooms of up to 8 by 8 cells, each joined to its neighbours. There are 20 cells for each monster.
func newHunt(width, height int) *hunt {
	h := &hunt{width: width, height: height, walls: make([]bool, width*height), taken: make([]bool, width*height)}
	for cell := range h.walls {
		h.walls[cell] = true
	}
	dig := func(area gruid.Range) {
		area.Iter(func(p gruid.Point) { h.walls[h.index(p)] = false })
	}
	for y := 5; y < height; y += 10 {
		for x := 5; x < width; x += 10 {
			dig(gruid.NewRange(x-2-h.dice.below(3), y-2-h.dice.below(3), x+3+h.dice.below(2), y+3+h.dice.below(2)))
			dig(gruid.NewRange(max(x-10, 5), y, x+1, y+1))
			dig(gruid.NewRange(x, max(y-10, 5), x+1, y+1))
		}
	}
	h.player = gruid.Point{X: 35, Y: 25}
	for h.taken[h.index(h.player)] = true; len(h.monsters) < width*height/20; {
		if p := (gruid.Point{X: h.dice.below(width), Y: h.dice.below(height)}); h.free(p) {
			h.monsters, h.lairs, h.taken[h.index(p)] = append(h.monsters, p), append(h.lairs, p), true
		}
	}
	return h
}

func (h *hunt) index(p gruid.Point) int { return p.Y*h.width + p.X }

func (h *hunt) free(p gruid.Point) bool { return !h.walls[h.index(p)] && !h.taken[h.index(p)] }

func (h *hunt) move(who *gruid.Point, to gruid.Point) {
	h.taken[h.index(*who)], h.taken[h.index(to)], *who = false, true, to
}

// playersTurn calls moved for each monster that comes back.
func (h *hunt) playersTurn(moved func(monster int)) {
	for _, i := range h.biters {
		lair := h.lairs[h.dice.below(len(h.lairs))]
		for !h.free(lair) {
			lair = h.lairs[h.dice.below(len(h.lairs))]
		}
		h.move(&h.monsters[i], lair)
		moved(i)
	}
	h.bites, h.biters = h.bites+len(h.biters), h.biters[:0]
	if to := h.player.Add(fourWays[h.dice.below(4)]); h.free(to) {
		h.move(&h.player, to)
	}
}

type thicketHunt struct {
	*hunt
	ai       *systems.Systems
	level    *nav.Grid
	prey     *components.Vec2
	entities []donburi.Entity
	places   []*components.Vec2
	acting   int
}

func newThicketHunt(h *hunt) *thicketHunt {
	t := &thicketHunt{hunt: h, level: nav.NewGrid(h.width, h.height, nav.Options{Moves: nav.FourWay})}
	for cell, wall := range h.walls {
		t.level.SetBlocked(cell%h.width, cell/h.width, wall)
	}
	world := donburi.NewWorld()
	t.ai = systems.New(world, systems.Options{Terrain: nav.Terrain{Walls: t.level, Paths: t.level}})
	t.prey = components.Position.Get(world.Entry(world.Create(components.Position, components.Sensed, components.Occupant)))
	bite := ecs.Action("Bite", func(*ecs.Agent) bt.Status {
		h.biters = append(h.biters, t.acting)
		return bt.Success
	})
	tree := bt.MustCompile("hunter", bt.Selector(bt.Sequence(leaves.TargetAdjacent(), bite), leaves.StepToward()))
	for _, p := range h.monsters {
		monster := world.Entry(world.Create(components.Agent(components.Occupant, components.Vision)...))
		components.Brain.SetValue(monster, components.NewBrain(tree))
		components.Position.SetValue(monster, t.level.Center(p.X, p.Y))
		components.Sensor.Get(monster).Range, components.Vision.Get(monster).ThroughWalls = 2000, true
		t.entities, t.places = append(t.entities, monster.Entity()), append(t.places, components.Position.Get(monster))
	}
	return t
}

func (t *thicketHunt) round() {
	t.playersTurn(func(i int) { *t.places[i] = t.level.Center(t.monsters[i].X, t.monsters[i].Y) })
	*t.prey = t.level.Center(t.player.X, t.player.Y)
	t.ai.EndRound()
	for i, e := range t.entities {
		t.acting = i
		t.ai.Act(e)
		if to := (gruid.Point{X: int(t.places[i].X), Y: int(t.places[i].Y)}); to != t.monsters[i] {
			t.move(&t.monsters[i], to)
			t.steps++
		}
	}
}
