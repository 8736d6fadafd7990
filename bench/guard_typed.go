package bench

import (
	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/ecs"
)

// newThicketTypedGuards is the guard in one-line leaves that name a game's own components.
// Like the hand-written switch, they take any quarry but Null to be there.
func newThicketTypedGuards(guards []guardStart) guardTicker {
	stand := func(orders *ordersData) bt.Status {
		*orders = ordersData{}
		return bt.Running
	}
	return newUserGuards(guards, bt.Selector(
		bt.Sequence(
			ecs.Test2("QuarryNear", ownBody, ownQuarry, func(body *vec, quarry *quarryData) bool {
				return quarry.entity != donburi.Null && distanceSquared(*body, quarry.at) < attackRange*attackRange
			}),
			ecs.Do("Attack", ownOrders, stand)),
		bt.Sequence(
			ecs.Test("HasQuarry", ownQuarry, func(quarry *quarryData) bool { return quarry.entity != donburi.Null }),
			ecs.Do3("Chase", ownBody, ownQuarry, ownOrders, func(body *vec, quarry *quarryData, orders *ordersData) bt.Status {
				return orders.approach(*body, quarry.at)
			})),
		ecs.Do3("ReturnHome", ownBody, ownPost, ownOrders, func(body, post *vec, orders *ordersData) bt.Status {
			return orders.approach(*body, *post)
		}),
		ecs.Do("Idle", ownOrders, stand),
	))
}
