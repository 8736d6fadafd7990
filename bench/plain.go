package bench

import (
	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/ecs/leaves"
	"github.com/thicket/thicket/plain"
)

// plainScene is a scene as a game with no ECS would write it.
type plainScene struct {
	ai     *plain.AI
	agents []*person
}

type person struct {
	vec
	errandData
}

type prowler struct {
	vec
	wanderer
	index int
}

var (
	persons  = plain.NewKind("Person", func(p *person) (x, y *float64) { return &p.X, &p.Y })
	prowlers = plain.NewKind("Prowler", func(p *prowler) (x, y *float64) { return &p.X, &p.Y })

	prowlerTree = bt.MustCompile("prowler", ecs.Define(ecs.Leaf[ecs.None, ecs.None]{
		Name: "Wander", Parallel: true,
		Batch: func(b *ecs.Batch, _ *ecs.None, _ []ecs.None) {
			all, intents := prowlers.In(b), ecs.Need(b, components.Intent)
			for _, row := range b.Rows() {
				*intents.At(row) = components.IntentData{Move: true, Destination: all.At(row).destination(all.At(row).vec)}
			}
			b.SetAll(bt.Running)
		},
	}))

	plainErrand = ecs.Define(ecs.Leaf[ecs.None, vec]{
		Name: "Errand", Parallel: true,
		Tick: func(a *ecs.Agent, _ *ecs.None, goal *vec) bt.Status {
			if a.Entering() {
				p := persons.Of(a)
				*goal = ecs.Resource[levelScene](a.World()).nextErrand(&p.dice, p.vec)
			}
			result := leaves.WalkTo(a, *goal, errandStop, 0)
			if result == bt.Success {
				persons.Of(a).done++
			}
			return result
		},
	})
	plainErrandTree = bt.MustCompile("errands", plainErrand)
	plainThiefTree  = bt.MustCompile("thief", bt.Selector(leaves.Flee(), plainErrand))
)

func (s *plainScene) add(p *person, spec plain.Spec) {
	persons.Add(s.ai, p, spec)
	s.agents = append(s.agents, p)
}

func newPlainCrowd(scene crowdScene, options ecs.Options) simulation {
	s := &plainScene{ai: plain.New(plain.Options{World: options})}
	for _, post := range scene.guards {
		s.add(&person{vec: post}, plain.Spec{Tree: guardTree, Speed: walkSpeed, Range: sightRange})
	}
	for i, w := range scene.intruders {
		prowlers.Add(s.ai, &prowler{w.home, w, i}, plain.Spec{Tree: prowlerTree, Speed: intruderSpeed, Range: -1, Team: 1})
	}
	return s
}

func newPlainLevel(scene *levelScene, options ecs.Options) simulation {
	s := &plainScene{ai: plain.New(plain.Options{World: options, Level: scene.grid()})}
	ecs.SetResource(s.ai.World, scene)
	for _, c := range scene.citizens {
		spec := plain.Spec{Tree: plainErrandTree, Speed: c.speed, Radius: bodyRadius, Avoid: true, Range: -1}
		switch c.role {
		case patroller:
			spec.Tree, spec.Range, spec.Team, spec.Sees = patrollerTree.With(rounds.Is(c.posts)), guardSight, guardLayer, thiefLayer
			spec.Vision.FieldOfView = guardCone
		case thief:
			spec.Tree, spec.Range, spec.Team, spec.Sees = plainThiefTree, thiefSight, thiefLayer, guardLayer
		}
		s.add(&person{c.start, errandData{dice: c.dice}}, spec)
	}
	return s
}

func (s *plainScene) respawn()  {}
func (s *plainScene) perceive() { s.ai.Perception.Step(timeStep) }
func (s *plainScene) decide()   { s.ai.Behaviour.Step(timeStep) }
func (s *plainScene) move()     { s.ai.Movement.Step(timeStep) }
func (s *plainScene) close()    { s.ai.Close() }

func (s *plainScene) observe(agent int) (vec, int) {
	if target, ok := s.ai.Target(s.agents[agent]).(*prowler); ok {
		return s.agents[agent].vec, target.index
	}
	return s.agents[agent].vec, noTarget
}

func (s *plainScene) errandsDone() (done int) {
	for _, p := range s.agents {
		done += p.done
	}
	return done
}
