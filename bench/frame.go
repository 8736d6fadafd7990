package bench

import (
	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/ecs/leaves"
	"github.com/thicket/thicket/systems"
)

// thicketScene is a scene as a user would write it, on the public API.
type thicketScene struct {
	world   donburi.World
	ai      *systems.Systems
	agents  []donburi.Entity
	indexOf func(target donburi.Entity) int
}

func newThicketScene(options ecs.Options) thicketScene {
	world := donburi.NewWorld()
	return thicketScene{world: world, ai: systems.New(world, systems.Options{World: options})}
}

func (t *thicketScene) spawn(tree *bt.Tree, at vec, speed float64, layout []donburi.IComponentType) *donburi.Entry {
	entry := t.world.Entry(t.world.Create(layout...))
	components.Brain.SetValue(entry, components.NewBrain(tree))
	components.Position.SetValue(entry, at)
	components.Mover.Get(entry).Speed = speed
	return entry
}

func (t *thicketScene) respawn()  {}
func (t *thicketScene) perceive() { t.ai.Perception.Step(timeStep) }
func (t *thicketScene) decide()   { t.ai.Behaviour.Step(timeStep) }
func (t *thicketScene) move()     { t.ai.Movement.Step(timeStep) }
func (t *thicketScene) close()    { t.ai.Close() }

func (t *thicketScene) observe(agent int) (vec, int) {
	entry, target := t.world.Entry(t.agents[agent]), noTarget
	if entry.HasComponent(components.Target) && components.Target.Get(entry).Entity != donburi.Null {
		target = t.indexOf(components.Target.Get(entry).Entity)
	}
	return components.Position.GetValue(entry), target
}

// countFrom numbers entities that were created one after another.
func countFrom(first donburi.Entity) func(donburi.Entity) int {
	return func(e donburi.Entity) int { return int(e.Id() - first.Id()) }
}

var (
	wanderers = donburi.NewComponentType[wanderer]()

	crowdGuardLayout = components.Agent()
	intruderLayout   = []donburi.IComponentType{components.Brain, components.Position, components.Velocity,
		components.Facing, components.Mover, components.Intent, components.Sensed, wanderers}

	intruderTree = bt.MustCompile("intruder", ecs.Define(ecs.Leaf[ecs.None, ecs.None]{
		Name: "Wander", Parallel: true,
		Batch: func(b *ecs.Batch, _ *ecs.None, _ []ecs.None) {
			positions, walkers, intents := b.Positions(), ecs.Need(b, wanderers), ecs.Need(b, components.Intent)
			for _, row := range b.Rows() {
				*intents.At(row) = components.IntentData{Move: true, Destination: walkers.At(row).destination(positions.At(row))}
			}
			b.SetAll(bt.Running)
		},
	}))
)

type thicketCrowd struct {
	thicketScene
	scene    crowdScene
	nextKind func() guardKind
}

type guardKind struct {
	tree   *bt.Tree
	layout []donburi.IComponentType
	sight  float64
}

func plainGuard() guardKind { return guardKind{guardTree, crowdGuardLayout, sightRange} }

func newThicketCrowd(scene crowdScene, options ecs.Options) simulation {
	t := &thicketCrowd{newThicketScene(options), scene, plainGuard}
	t.populate()
	return t
}

func (t *thicketCrowd) populate() {
	for _, post := range t.scene.guards {
		t.agents = append(t.agents, t.spawnGuard(post))
	}
	for i, w := range t.scene.intruders {
		intruder := t.spawn(intruderTree, w.home, intruderSpeed, intruderLayout)
		wanderers.SetValue(intruder, w)
		if i == 0 {
			t.indexOf = countFrom(intruder.Entity())
		}
	}
}

func (t *thicketCrowd) spawnGuard(post vec) donburi.Entity {
	kind := t.nextKind()
	guard := t.spawn(kind.tree, post, walkSpeed, kind.layout)
	components.Sensor.Get(guard).Range = kind.sight
	return guard.Entity()
}

func (t *thicketCrowd) respawn() {
	for range t.scene.turnover {
		i, post := t.scene.nextRespawn()
		t.world.Remove(t.agents[i])
		t.agents[i] = t.spawnGuard(post)
	}
}

type vitalsData struct {
	health int32
	rear   vec
}

var (
	fighterVitals = donburi.NewComponentType[vitalsData]()
	blows         = ecs.NewCommand[donburi.Entity]()

	strikeTarget = ecs.Define(ecs.Leaf[ecs.None, ecs.None]{
		Name: "Strike", Parallel: true,
		Batch: func(b *ecs.Batch, _ *ecs.None, _ []ecs.None) {
			targets := ecs.Need(b, components.Target)
			for _, row := range b.Rows() {
				blows.Send(b.Agent(row), targets.At(row).Entity)
			}
			b.SetAll(bt.Running)
		},
	})

	// A fighter's Home is its objective, behind the enemy.
	fighterTree = bt.MustCompile("fighter", bt.Selector(
		bt.Sequence(leaves.TargetWithin(attackRange), strikeTarget),
		bt.Sequence(leaves.HasTarget(), leaves.Chase()),
		leaves.ReturnHome(),
		leaves.Idle(),
	))
)

func newThicketBattle(fighters []fighter, options ecs.Options) simulation {
	t, layout := newThicketScene(options), components.Agent(components.Sensed, fighterVitals)
	for _, f := range fighters {
		entry := t.spawn(fighterTree, f.position, walkSpeed, layout)
		components.Sensor.SetValue(entry, components.SensorData{Range: sightRange, Mask: 2 >> f.army})
		components.Sensed.Get(entry).Layers = 1 << f.army
		components.Home.SetValue(entry, components.HomeData{Position: f.objective, Set: true})
		fighterVitals.SetValue(entry, vitalsData{f.health, f.rear})
		t.agents = append(t.agents, entry.Entity())
	}
	t.indexOf = countFrom(t.agents[0])
	blows.Handle(t.ai.World, func(_, victim donburi.Entity) {
		entry := t.ai.Entry(victim)
		vitals := fighterVitals.Get(entry)
		if vitals.health--; vitals.health == 0 {
			vitals.health = fullHealth
			components.Position.SetValue(entry, vitals.rear)
		}
	})
	return &t
}
