package bench

import (
	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs"
)

// The guard as a game would write it over components of its own. Of the stock ones it has only Brain.

type (
	quarryData struct {
		entity donburi.Entity
		at     vec
	}
	ordersData struct {
		destination vec
		move        bool
	}
)

var (
	ownBody   = donburi.NewComponentType[vec]().SetName("Body")
	ownPost   = donburi.NewComponentType[vec]().SetName("Post")
	ownQuarry = donburi.NewComponentType[quarryData]().SetName("Quarry")
	ownOrders = donburi.NewComponentType[ordersData]().SetName("Orders")
)

func ownLeaf(name string, condition bool, decide func(*ecs.Batch, *ecs.None, []ecs.None)) bt.Node {
	return ecs.Define(ecs.Leaf[ecs.None, ecs.None]{Name: name, Condition: condition, Parallel: true, Batch: decide})
}

func ownQuarryNear(b *ecs.Batch, _ *ecs.None, _ []ecs.None) {
	bodies, quarries := ecs.Need(b, ownBody), ecs.Need(b, ownQuarry)
	for _, row := range b.Rows() {
		quarry := quarries.At(row)
		alive, near := b.Alive(quarry.entity), distanceSquared(*bodies.At(row), quarry.at) < attackRange*attackRange
		b.Set(row, bt.SuccessIf(near && alive))
	}
}

func ownHasQuarry(b *ecs.Batch, _ *ecs.None, _ []ecs.None) {
	quarries := ecs.Need(b, ownQuarry)
	for _, row := range b.Rows() {
		b.Set(row, bt.SuccessIf(b.Alive(quarries.At(row).entity)))
	}
}

func ownStand(b *ecs.Batch, _ *ecs.None, _ []ecs.None) {
	orders := ecs.Need(b, ownOrders)
	for _, row := range b.Rows() {
		*orders.At(row) = ordersData{}
	}
	b.SetAll(bt.Running)
}

func ownChase(b *ecs.Batch, _ *ecs.None, _ []ecs.None) {
	bodies, quarries, orders := ecs.Need(b, ownBody), ecs.Need(b, ownQuarry), ecs.Need(b, ownOrders)
	for _, row := range b.Rows() {
		b.Set(row, orders.At(row).approach(*bodies.At(row), quarries.At(row).at))
	}
}

func ownReturn(b *ecs.Batch, _ *ecs.None, _ []ecs.None) {
	bodies, posts, orders := ecs.Need(b, ownBody), ecs.Need(b, ownPost), ecs.Need(b, ownOrders)
	for _, row := range b.Rows() {
		b.Set(row, orders.At(row).approach(*bodies.At(row), *posts.At(row)))
	}
}

func (o *ordersData) approach(from, goal vec) bt.Status {
	*o = ordersData{destination: goal, move: distanceSquared(from, goal) >= arrived*arrived}
	if o.move {
		return bt.Running
	}
	return bt.Failure
}

type userGuards struct{ thicketGuards }

func newThicketUserGuards(guards []guardStart) guardTicker {
	return newUserGuards(guards, bt.Selector(
		bt.Sequence(ownLeaf("QuarryNear", true, ownQuarryNear), ownLeaf("Attack", false, ownStand)),
		bt.Sequence(ownLeaf("HasQuarry", true, ownHasQuarry), ownLeaf("Chase", false, ownChase)),
		ownLeaf("ReturnHome", false, ownReturn),
		ownLeaf("Idle", false, ownStand),
	))
}

func newUserGuards(guards []guardStart, root bt.Node) guardTicker {
	u := &userGuards{}
	u.world = donburi.NewWorld()
	intruders := u.world.CreateMany(len(guards)/100+1, ownBody)
	u.entities = u.world.CreateMany(len(guards), components.Brain, ownBody, ownQuarry, ownPost, ownOrders)
	for i, g := range guards {
		entry := u.world.Entry(u.entities[i])
		ownBody.SetValue(entry, g.position)
		ownPost.SetValue(entry, g.home)
		if g.hasTarget {
			ownQuarry.SetValue(entry, quarryData{intruders[i%len(intruders)], g.target})
		}
	}
	u.start(bt.MustCompile("guard", root))
	return u
}

func (u *userGuards) decision(agent int) (branch, components.IntentData) {
	e := u.entities[agent]
	orders := ownOrders.Get(u.world.Entry(e))
	return branchOfAction[u.ai.Action(e)], components.IntentData{Move: orders.move, Destination: orders.destination}
}
