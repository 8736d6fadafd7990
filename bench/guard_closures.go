package bench

import (
	gobt "github.com/joeycumines/go-behaviortree"
	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
)

// The guard's leaves, one entry at a time. The pointer tree, go-behaviortree and thicket-entry all call these.

func targetNear(entry *donburi.Entry) bool {
	target := components.Target.Get(entry)
	return target.Entity != donburi.Null && distanceSquared(*components.Position.Get(entry), target.Position) < attackRange*attackRange
}

func hasTarget(entry *donburi.Entry) bool { return components.Target.Get(entry).Entity != donburi.Null }

func (w *guardWorld) attack(entry *donburi.Entry) bt.Status {
	w.branches[entry.Id()], *components.Intent.Get(entry) = attacking, components.IntentData{}
	return bt.Running
}

func (w *guardWorld) chase(entry *donburi.Entry) bt.Status {
	return w.approach(entry, components.Target.Get(entry).Position, chasing)
}

func (w *guardWorld) returnHome(entry *donburi.Entry) bt.Status {
	return w.approach(entry, components.Home.Get(entry).Position, returning)
}

func (w *guardWorld) approach(entry *donburi.Entry, goal vec, choice branch) bt.Status {
	if distanceSquared(*components.Position.Get(entry), goal) < arrived*arrived {
		return bt.Failure
	}
	w.branches[entry.Id()], *components.Intent.Get(entry) = choice, moveTo(goal)
	return bt.Running
}

func (w *guardWorld) idle(entry *donburi.Entry) bt.Status {
	w.branches[entry.Id()], *components.Intent.Get(entry) = idling, components.IntentData{}
	return bt.Running
}

// pointerGuards gives each agent a tree of its own, as most engines do.
type pointerGuards struct {
	guardWorld
	pointerAgents
}

func newPointerGuards(guards []guardStart) guardTicker {
	p := &pointerGuards{guardWorld: newGuardWorld(guards)}
	attack, chase, returnHome, idle := pointerAction(p.attack), pointerAction(p.chase), pointerAction(p.returnHome), pointerAction(p.idle)
	for _, e := range p.entities {
		p.add(p.world.Entry(e), pointerSelector(
			pointerSequence(pointerCondition(targetNear), attack),
			pointerSequence(pointerCondition(hasTarget), chase),
			returnHome,
			idle,
		))
	}
	return p
}

// gobtGuards uses go-behaviortree, whose leaves take no argument and so close over their agent.
type gobtGuards struct {
	guardWorld
	trees []gobt.Node
}

func newGobtGuards(guards []guardStart) guardTicker {
	g := &gobtGuards{guardWorld: newGuardWorld(guards)}
	statuses := [...]gobt.Status{bt.Success: gobt.Success, bt.Failure: gobt.Failure, bt.Running: gobt.Running}
	attack, chase, returnHome, idle := g.attack, g.chase, g.returnHome, g.idle
	for _, e := range g.entities {
		entry := g.world.Entry(e)
		action := func(do func(*donburi.Entry) bt.Status) gobt.Node {
			return gobt.New(func([]gobt.Node) (gobt.Status, error) { return statuses[do(entry)], nil })
		}
		condition := func(test func(*donburi.Entry) bool) gobt.Node {
			return gobt.New(func([]gobt.Node) (gobt.Status, error) { return statuses[bt.SuccessIf(test(entry))], nil })
		}
		g.trees = append(g.trees, gobt.New(gobt.Selector,
			gobt.New(gobt.Sequence, condition(targetNear), action(attack)),
			gobt.New(gobt.Sequence, condition(hasTarget), action(chase)),
			action(returnHome),
			action(idle),
		))
	}
	return g
}

func (g *gobtGuards) tick() {
	for _, tree := range g.trees {
		if _, err := tree.Tick(); err != nil {
			panic(err)
		}
	}
}
