// Package spatial finds an entity's neighbours. Most games take perception's [Grid] from
// ecs.Resource, and ask it for [Grid.Within] or [Grid.Nearest].
//
// Or fill a Grid of your own once a frame with [Grid.Build], then query it from any number
// of goroutines:
//
//   - [Grid.Nearest] finds the closest item.
//   - [Grid.NearestWhere] finds the closest item that passes a costly test,
//     such as line of sight.
//   - [Grid.Within] lists every item in a circle.
//
// # Results
//
// An item matches when it shares a layer with the query and
//
//	float64(dx*dx) + float64(dy*dy) <= radius*radius
//
// so the radius is inclusive, 0 finds coincident items, and +Inf finds all. A
// NaN or negative radius, or a centre that is not finite, finds nothing. Equal
// distances go to the lowest Serial, then the lowest Entity. Results do not
// depend on the order of the items, the tuning hint or the architecture.
//
// # Cost
//
// Each layer in use is indexed alone, so a query pays nothing for items on
// other layers, and an item on k layers costs k times as much to index. A layer
// whose items are spread evenly becomes one array of cells over its bounding
// box, built in linear time. Any other layer is halved until each part is even,
// so the world needs no bounds, and outliers, distant clusters and piles of
// items on one point stay cheap.
package spatial
