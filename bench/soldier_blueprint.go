package bench

import (
	"time"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/ecs/leaves"
)

// blueprint is a tree for both engines, so that a large one is written once.
type blueprint struct {
	node  bt.Node
	build func() pointerNode // one agent's copy
}

// counter is an integer variable, and its slot in a pointerMind.
type counter struct {
	bt.Var[int]
	slot int
}

const counterSlots = 3

var (
	ammo    = counter{bt.NewVar("ammo", 0), 0}
	fatigue = counter{bt.NewVar("fatigue", 0), 1}
	morale  = counter{bt.NewVar("morale", 0), 2}
	pause   = bt.NewVar("pause", time.Second)
)

// ownPause stands for the variable pause where a blueprint takes a duration.
const ownPause time.Duration = 0

func durationParam(d time.Duration) bt.Param[time.Duration] {
	if d == ownPause {
		return pause.Param()
	}
	return bt.Lit(d)
}

func composite(children []blueprint, node func(...bt.Node) bt.Node, build func(...pointerNode) pointerNode) blueprint {
	nodes := make([]bt.Node, len(children))
	for i, child := range children {
		nodes[i] = child.node
	}
	return blueprint{node(nodes...), func() pointerNode {
		built := make([]pointerNode, len(children))
		for i, child := range children {
			built[i] = child.build()
		}
		return build(built...)
	}}
}

func sequence(children ...blueprint) blueprint {
	return composite(children, bt.Sequence, pointerSequence)
}
func selector(children ...blueprint) blueprint {
	return composite(children, bt.Selector, pointerSelector)
}

func memSequence(children ...blueprint) blueprint {
	return composite(children, bt.MemSequence, func(c ...pointerNode) pointerNode { return &pointerSteps{children: c} })
}

func oneOf(children ...blueprint) blueprint {
	return composite(children, bt.Random, func(c ...pointerNode) pointerNode { return &pointerRandom{c, -1} })
}

func parallel(successes int16, children ...blueprint) blueprint {
	return composite(children,
		func(c ...bt.Node) bt.Node { return bt.Parallel(bt.Thresholds{Success: int(successes)}, c...) },
		func(c ...pointerNode) pointerNode { return &pointerParallel{children: c, need: successes} })
}

func wait(d time.Duration) blueprint {
	return blueprint{bt.Wait(durationParam(d)), func() pointerNode { return &pointerWait{duration: d} }}
}

func forAtMost(d time.Duration, child blueprint) blueprint {
	return blueprint{bt.ForceSuccess(bt.Timeout(durationParam(d), child.node)), func() pointerNode {
		return &pointerFor{pointerWait{duration: d}, child.build()}
	}}
}

func cooldown(d time.Duration, child blueprint) blueprint {
	return blueprint{bt.Cooldown(d, child.node), func() pointerNode { return &pointerCooldown{child: child.build(), duration: d} }}
}

func repeat(times int32, child blueprint) blueprint {
	return blueprint{bt.Repeat(int(times), child.node), func() pointerNode { return &pointerRepeat{child: child.build(), times: times} }}
}

// subtree shares the caller's variables with body. The pointer engine inlines it.
func subtree(name string, body blueprint, shared ...bt.Setting) blueprint {
	return blueprint{bt.Subtree(bt.MustCompile(name, body.node), shared...), body.build}
}

// stateless is a leaf that all pointer trees share.
func stateless(node bt.Node, leaf pointerNode) blueprint {
	return blueprint{node, func() pointerNode { return leaf }}
}

func (c counter) shared() bt.Setting { return c.From(c.Var) }

func (c counter) set(to int) blueprint {
	return stateless(bt.SetVar(c.Var, bt.Lit(to)), pointerStep(func(m *pointerMind) bt.Status {
		m.counters[c.slot] = to
		return bt.Success
	}))
}

func (c counter) add(amount int) blueprint {
	return stateless(bt.AddVar(c.Var, bt.Lit(amount)), pointerStep(func(m *pointerMind) bt.Status {
		m.counters[c.slot] += amount
		return bt.Success
	}))
}

func (c counter) below(limit int) blueprint {
	return stateless(bt.CompareVar(c.Var, "<", bt.Lit(limit)), pointerStep(func(m *pointerMind) bt.Status {
		return bt.SuccessIf(m.counters[c.slot] < limit)
	}))
}

func (c counter) above(limit int) blueprint {
	return stateless(bt.CompareVar(c.Var, ">", bt.Lit(limit)), pointerStep(func(m *pointerMind) bt.Status {
		return bt.SuccessIf(m.counters[c.slot] > limit)
	}))
}

// hitPoints is a game's own component.
var hitPoints = donburi.NewComponentType[float64]().SetName("HitPoints")

const woundedBelow = 30

var (
	wounded = stateless(ecs.Define(ecs.Leaf[ecs.None, ecs.None]{
		Name: "Wounded", Condition: true, Parallel: true,
		Batch: func(b *ecs.Batch, _ *ecs.None, _ []ecs.None) {
			points := ecs.Need(b, hitPoints)
			for _, row := range b.Rows() {
				b.Set(row, bt.SuccessIf(*points.At(row) < woundedBelow))
			}
		},
	}), pointerCondition(func(entry *donburi.Entry) bool { return *hitPoints.Get(entry) < woundedBelow }))

	seesEnemy = stateless(leaves.HasTarget(), pointerCondition(hasTarget))
	strike    = stateless(leaves.Attack(), pointerAction(keepRunning))
	stand     = stateless(leaves.Idle(), pointerAction(keepRunning))
	pursue    = stateless(leaves.Chase(), pointerAction(func(entry *donburi.Entry) bt.Status {
		if target := components.Target.Get(entry); target.Entity != donburi.Null {
			return headFor(entry, target.Position, bt.Failure)
		}
		return bt.Failure
	}))
	goHome = stateless(leaves.ReturnHome(), pointerAction(func(entry *donburi.Entry) bt.Status {
		return headFor(entry, components.Home.Get(entry).Position, bt.Failure)
	}))
)

func enemyWithin(reach float64) blueprint {
	return stateless(leaves.TargetWithin(reach), pointerCondition(func(entry *donburi.Entry) bool {
		target := components.Target.Get(entry)
		return target.Entity != donburi.Null && distanceSquared(*components.Position.Get(entry), target.Position) < reach*reach
	}))
}

func goTo(point vec) blueprint {
	return stateless(leaves.MoveTo(point, leaves.Approach{}), pointerAction(func(entry *donburi.Entry) bt.Status {
		return headFor(entry, point, bt.Success)
	}))
}

func keepRunning(*donburi.Entry) bt.Status { return bt.Running }

func headFor(entry *donburi.Entry, goal vec, onArrival bt.Status) bt.Status {
	if distanceSquared(*components.Position.Get(entry), goal) < arrived*arrived {
		return onArrival
	}
	*components.Intent.Get(entry) = moveTo(goal)
	return bt.Running
}
