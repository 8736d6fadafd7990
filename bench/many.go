package bench

import (
	"math/rand/v2"
	"time"
)

const squadSize = 10

// manyArmy gives each squad a tree of its own, which is the worst case for an engine that works in batches.
func manyArmy(agents int) army {
	random := rand.New(rand.NewPCG(7, 8))
	plans := make([]blueprint, agents/squadSize)
	for i := range plans {
		plans[i] = randomTree(random)
	}
	return newArmy(agents, plans...)
}

// randomTree is a Selector of two to four guarded branches and a fallback, which differ in shape and in their numbers.
func randomTree(random *rand.Rand) blueprint {
	duration := func() time.Duration { return time.Duration(200+random.IntN(800)) * time.Millisecond }
	action := func() blueprint {
		point := vec{X: random.Float64() * 1000, Y: random.Float64() * 1000}
		return []blueprint{strike, pursue, goHome, stand, goTo(point)}[random.IntN(5)]
	}
	behaviour := func() blueprint {
		switch random.IntN(6) {
		case 0:
			return memSequence(forAtMost(ownPause, action()), wait(duration()), fatigue.add(1))
		case 1:
			return oneOf(forAtMost(duration(), action()), wait(ownPause))
		case 2:
			return cooldown(duration(), forAtMost(ownPause, action()))
		}
		return action()
	}
	guards := []blueprint{wounded, enemyWithin(2 + random.Float64()), enemyWithin(7 + random.Float64()), seesEnemy}
	var branches []blueprint
	for _, guard := range guards[random.IntN(3):] {
		branches = append(branches, sequence(guard, behaviour()))
	}
	return selector(append(branches, behaviour(), stand)...)
}
