package bench

import (
	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/ecs/leaves"
)

var guardTree = bt.MustCompile("guard", bt.Selector(guardBranches()...))

func guardBranches() []bt.Node {
	return []bt.Node{
		bt.Sequence(leaves.TargetWithin(attackRange), leaves.Attack()),
		bt.Sequence(leaves.HasTarget(), leaves.Chase()),
		leaves.ReturnHome(),
		leaves.Idle(),
	}
}

var branchOfAction = map[string]branch{"Attack": attacking, "Chase": chasing, "ReturnHome": returning, "Idle": idling}

type thicketGuards struct {
	guardWorld
	ai    *ecs.World
	dense bool
}

func (t *thicketGuards) start(tree *bt.Tree) guardTicker {
	t.ai = ecs.NewWorld(t.world, ecs.Options{Workers: 1, Dense: t.dense})
	for _, e := range t.entities {
		components.Brain.SetValue(t.world.Entry(e), components.NewBrain(tree))
	}
	return t
}

func newThicketGuards(guards []guardStart) guardTicker {
	return (&thicketGuards{guardWorld: newGuardWorld(guards)}).start(guardTree)
}

func newThicketDenseGuards(guards []guardStart) guardTicker {
	return (&thicketGuards{guardWorld: newGuardWorld(guards), dense: true}).start(guardTree)
}

func newThicketEntryGuards(guards []guardStart) guardTicker {
	t := &thicketGuards{guardWorld: newGuardWorld(guards)}
	return t.start(bt.MustCompile("guard", bt.Selector(
		bt.Sequence(
			ecs.Condition("TargetNear", func(a *ecs.Agent) bool { return targetNear(a.Entry()) }),
			ecs.Action("Attack", func(a *ecs.Agent) bt.Status { return t.attack(a.Entry()) })),
		bt.Sequence(
			ecs.Condition("HasTarget", func(a *ecs.Agent) bool { return hasTarget(a.Entry()) }),
			ecs.Action("Chase", func(a *ecs.Agent) bt.Status { return t.chase(a.Entry()) })),
		ecs.Action("ReturnHome", func(a *ecs.Agent) bt.Status { return t.returnHome(a.Entry()) }),
		ecs.Action("Idle", func(a *ecs.Agent) bt.Status { return t.idle(a.Entry()) }),
	)))
}

func (t *thicketGuards) tick() { t.ai.Tick(timeStep) }

func (t *thicketGuards) decision(agent int) (branch, components.IntentData) {
	_, intent := t.guardWorld.decision(agent)
	return branchOfAction[t.ai.Action(t.entities[agent])], intent
}

// newThicketExprGuards is the guard with its conditions as expressions.
func newThicketExprGuards(guards []guardStart) guardTicker {
	check := func(text string) bt.Node {
		return bt.Check(bt.Expr[bool](text, ecs.Fields("Target", components.Target)))
	}
	return (&thicketGuards{guardWorld: newGuardWorld(guards)}).start(bt.MustCompile("guard", bt.Selector(
		bt.Sequence(check("target != nil && distance(Target.Position) < 2"), leaves.Attack()),
		bt.Sequence(check("target != nil"), leaves.Chase()),
		leaves.ReturnHome(),
		leaves.Idle(),
	)))
}
