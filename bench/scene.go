package bench

import (
	"math"
	"math/rand/v2"
)

// The scenes of BenchmarkFrame, as plain data. Each grows with its number of agents at a constant density,
// and lists them in no spatial order, as a game does after a while.

const (
	sightRange = 10.0
	walkSpeed  = 3.0

	areaPerGuard      = 40
	guardsPerIntruder = 100
	intruderSpeed     = 5.0
	roamWidth         = 60

	areaPerFighter = 4
	armyDepth      = 20
	fullHealth     = 60
)

// simulation is one implementation of a scene. A frame is its four stages, in this order.
type simulation interface {
	respawn()
	perceive()
	decide()
	move()
	// observe returns an agent's position and the index of its target, or -1.
	observe(agent int) (position vec, target int)
	close()
}

func stepFrame(s simulation) {
	s.respawn()
	s.perceive()
	s.decide()
	s.move()
}

// dice is a random stream small enough to keep in each agent, so that all implementations draw the same numbers.
type dice struct{ rand.PCG }

func newDice(seed int) dice { return dice{*rand.NewPCG(uint64(seed), 3)} }

func (d *dice) unit() float64 { return float64(float64(d.Uint64()>>11) * 0x1p-53) }

// point is somewhere in a square around the origin.
func (d *dice) point(side float64) vec {
	return vec{X: float64((d.unit() - 0.5) * side), Y: float64((d.unit() - 0.5) * side)}
}

// crowdScene is the demo's crowd: guards who chase a few wandering intruders, and then go home.
type crowdScene struct {
	side      float64
	guards    []vec
	intruders []wanderer
	turnover  int // guards replaced in each frame
	dice      dice
}

// wanderer walks from one random point near home to the next.
type wanderer struct {
	home, goal vec
	dice       dice
}

func (w *wanderer) destination(position vec) vec {
	if position == w.goal {
		w.goal = w.home.Add(w.dice.point(roamWidth))
	}
	return w.goal
}

func newCrowdScene(agents int) crowdScene {
	return seededCrowd(0, agents, (agents+guardsPerIntruder-1)/guardsPerIntruder)
}

// seededCrowd uses up seed, and one more after it for each intruder.
func seededCrowd(seed, guards, intruders int) crowdScene {
	s := crowdScene{side: math.Sqrt(float64(guards) * areaPerGuard), dice: newDice(seed)}
	for range guards {
		s.guards = append(s.guards, s.dice.point(s.side))
	}
	for i := range intruders {
		home := s.dice.point(s.side)
		s.intruders = append(s.intruders, wanderer{home, home, newDice(seed + i + 1)})
	}
	return s
}

// newChurnScene is the crowd, with 1% of the guards replaced in each frame.
func newChurnScene(agents int) crowdScene {
	s := newCrowdScene(agents)
	s.turnover = agents / 100
	return s
}

// nextRespawn draws a guard to remove and the post of its replacement.
func (s *crowdScene) nextRespawn() (guard int, post vec) {
	return int(s.dice.Uint64() % uint64(len(s.guards))), s.dice.point(s.side)
}

// fighter belongs to one of two armies that face each other across the X axis. It strikes an enemy
// in reach, chases one in sight, or else advances. When it falls, it starts again from the rear.
type fighter struct {
	army                      int
	position, objective, rear vec
	health                    int32
}

func newBattleScene(agents int) []fighter {
	d, front := newDice(0), float64(agents)*areaPerFighter/(2*armyDepth)
	fighters := make([]fighter, agents)
	for i := range fighters {
		army := int(d.Uint64() >> 63)
		x, back := float64(d.unit()*front), float64((2*army-1)*armyDepth)
		fighters[i] = fighter{
			army: army, health: 1 + int32(d.Uint64()%fullHealth),
			position: vec{X: x, Y: float64(d.unit() * back)}, objective: vec{X: x, Y: -back}, rear: vec{X: x, Y: back},
		}
	}
	return fighters
}
