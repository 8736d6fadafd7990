// Package leaves is the stock conditions and actions. They are written on the public API, so each
// is also an example of a batch leaf. None moves anything: they write the agent's own Intent.
package leaves

import "github.com/thicket/thicket/components"

// arrived is how near to its goal an agent must be to count as there.
const arrived = 0.1

// distanceSquared rounds each product, so that no architecture fuses it with the sum and gets other bits.
func distanceSquared(a, b components.Vec2) float64 {
	x, y := a.X-b.X, a.Y-b.Y
	return float64(x*x) + float64(y*y)
}
