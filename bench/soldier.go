package bench

import (
	"math/rand/v2"
	"time"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/internal/base/rng"
)

// soldier is a tree of the size that games ship. Nothing moves in a tick benchmark, so it is
// the timers, counters and draws that take about one soldier in twenty to another action in each frame.
func soldier() blueprint {
	const ms = time.Millisecond
	sharedPause := pause.From(pause)
	shoot := subtree("shoot", memSequence(wait(ownPause), forAtMost(150*ms, strike), ammo.add(-1)), sharedPause, ammo.shared())
	retreat := subtree("retreat", selector(
		cooldown(2000*ms, memSequence(wait(ownPause), morale.add(1))),
		sequence(morale.above(2), memSequence(forAtMost(400*ms, stand), morale.set(0))),
		memSequence(forAtMost(ownPause, goHome), wait(250*ms)),
	), sharedPause, morale.shared())
	fight := selector(
		sequence(ammo.below(1), memSequence(forAtMost(ownPause, goHome), wait(400*ms), ammo.set(6))),
		sequence(enemyWithin(attackRange), oneOf(
			memSequence(forAtMost(ownPause, strike), fatigue.add(1)),
			memSequence(wait(200*ms), forAtMost(300*ms, strike)),
			shoot,
		)),
		sequence(enemyWithin(8), selector(
			cooldown(3000*ms, memSequence(wait(ownPause), morale.add(1))),
			parallel(2, repeat(3, shoot), forAtMost(500*ms, pursue)),
		)),
		memSequence(parallel(1, pursue, wait(ownPause)), fatigue.add(1), wait(250*ms)),
	)
	patrol := subtree("patrol", memSequence(
		oneOf(forAtMost(ownPause, goTo(vec{X: 250, Y: 250})), forAtMost(ownPause, goTo(vec{X: 750, Y: 750})), wait(300*ms)),
		forAtMost(350*ms, stand),
		fatigue.add(1),
	), sharedPause, fatigue.shared())
	return selector(
		sequence(wounded, retreat),
		sequence(seesEnemy, fight),
		sequence(fatigue.above(3), memSequence(forAtMost(ownPause, goHome), wait(500*ms), fatigue.set(0))),
		patrol,
	)
}

// army is a population and its trees. Neighbours in the list share a tree, as a squad that spawns together does.
type army struct {
	soldiers []soldierStart
	plans    []blueprint
}

type soldierStart struct {
	guardStart
	hitPoints float64
	counters  [counterSlots]int
	pause     time.Duration
}

var counters = [counterSlots]counter{ammo, fatigue, morale}

// newArmy wounds a tenth at random, and gives half an enemy: at arm's length, in range or far off.
func newArmy(agents int, plans ...blueprint) army {
	random := rand.New(rand.NewPCG(3, 4))
	a := army{soldiers: make([]soldierStart, agents), plans: plans}
	for i := range a.soldiers {
		s := &a.soldiers[i]
		s.position = vec{X: 1 + random.Float64()*1000, Y: random.Float64() * 1000}
		s.home = vec{X: s.position.X + 3, Y: s.position.Y}
		if s.hasTarget = random.IntN(2) == 0; s.hasTarget {
			s.target = vec{X: s.position.X, Y: s.position.Y + [...]float64{1, 6, 20}[random.IntN(3)]}
		}
		s.hitPoints = woundedBelow - 10 + 100*random.Float64()
		s.counters = [counterSlots]int{random.IntN(7), random.IntN(5), random.IntN(4)}
		s.pause = time.Duration(100+random.IntN(600)) * time.Millisecond
	}
	return a
}

func (a army) planOf(agent int) int { return agent * len(a.plans) / len(a.soldiers) }

func (a army) spawn() (donburi.World, []donburi.Entity) {
	world := donburi.NewWorld()
	enemies := world.CreateMany(len(a.soldiers)/100+1, components.Position)
	entities := world.CreateMany(len(a.soldiers),
		components.Brain, components.Position, components.Target, components.Home, components.Intent, hitPoints)
	for i, s := range a.soldiers {
		entry := world.Entry(entities[i])
		components.Position.SetValue(entry, s.position)
		components.Home.SetValue(entry, components.HomeData{Position: s.home, Set: true})
		hitPoints.SetValue(entry, s.hitPoints)
		if s.hasTarget {
			components.Target.SetValue(entry, components.TargetData{Entity: enemies[i%len(enemies)], Position: s.target})
		}
	}
	return world, entities
}

const armySeed = 7

type thicketArmy struct {
	ai       *ecs.World
	entities []donburi.Entity
}

func newThicketArmy(a army, dense bool) *thicketArmy {
	world, entities := a.spawn()
	t := &thicketArmy{ecs.NewWorld(world, ecs.Options{Seed: armySeed, Workers: 1, Dense: dense}), entities}
	trees := make([]*bt.Tree, len(a.plans))
	for i, plan := range a.plans {
		trees[i] = bt.MustCompile("soldier", plan.node)
	}
	for i, s := range a.soldiers {
		components.Brain.SetValue(world.Entry(entities[i]), components.NewBrain(trees[a.planOf(i)]))
		agent := t.ai.Agent(entities[i])
		for _, c := range counters {
			if cell, ok := c.Lookup(agent); ok {
				*cell = s.counters[c.slot]
			}
		}
		if cell, ok := pause.Lookup(agent); ok {
			*cell = s.pause
		}
	}
	return t
}

func (t *thicketArmy) tick() { t.ai.Tick(timeStep) }

// sleep puts a share of the soldiers, picked at random, to sleep for longer than any benchmark runs.
func (t *thicketArmy) sleep(share float64) {
	order := rand.New(rand.NewPCG(5, 6)).Perm(len(t.entities))
	for _, i := range order[:int(share*float64(len(order)))] {
		t.ai.Sleep(t.entities[i], 100_000*time.Hour)
	}
}

type pointerArmy struct {
	clock    pointerClock
	soldiers []pointerSoldier
}

type pointerSoldier struct {
	pointerAgent
	mind pointerMind
}

func newPointerArmy(a army) *pointerArmy {
	world, entities := a.spawn()
	p := &pointerArmy{soldiers: make([]pointerSoldier, len(entities))}
	for i, s := range a.soldiers {
		seed := rng.Mix(rng.Mix(armySeed, 1), uint64(i+1))
		p.soldiers[i] = pointerSoldier{
			pointerAgent{world.Entry(entities[i]), a.plans[a.planOf(i)].build()},
			pointerMind{pointerClock: &p.clock, counters: s.counters, pause: s.pause, seed: seed},
		}
	}
	return p
}

func (p *pointerArmy) tick() {
	p.clock.now += timeStep
	p.clock.frame++
	for i := range p.soldiers {
		s := &p.soldiers[i]
		s.mind.draws, *components.Intent.Get(s.entry) = 0, components.IntentData{}
		s.root.tick(s.entry, &s.mind)
	}
}
