package leaves

import (
	"math"
	"time"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/internal/base/clock"
	"github.com/thicket/thicket/internal/base/geom"
	"github.com/thicket/thicket/internal/world"
)

// arrived is how near to its goal an agent must be to count as there.
const arrived = world.Arrived

func distanceSquared(a, b components.Vec2) float64 { return geom.DistanceSquared(a, b) }

func finite(squared float64) bool { return squared <= math.MaxFloat64 }

// clockOf returns the world's time, and the rate by which all its timers go.
func clockOf(b *ecs.Batch) (now time.Duration, rate clock.Rate) {
	return b.World().Now(), stateOf(b.World()).Rate
}

// edited returns the rows whose params have just been tuned, so that no wait outlasts its new length.
func edited(b *ecs.Batch) []bt.Row {
	if agents := b.Edited(); !agents.Empty() {
		return agents.Rows(new([bt.ChunkSize]bt.Row))
	}
	return nil
}
