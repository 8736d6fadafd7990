package leaves

import (
	"math"
	"time"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/internal/base/clock"
	"github.com/thicket/thicket/internal/base/geom"
)

// distances is a param whose default is in the world's unit: cells, where there is a grid.
type distances struct {
	values bt.Values[float64]
	scale  float64
}

func distancesOf(b *ecs.Batch, p *bt.Param[float64]) distances {
	if p.Given() {
		return distances{p.Of(b), 1}
	}
	return distances{p.Of(b), stateOf(b.World()).Ground.Unit}
}

func (d distances) At(row bt.Row) float64 { return float64(d.values.At(row) * d.scale) }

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
