package leaves

import (
	"math"
	"time"

	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/internal/geom"
)

// arrived is how near to its goal an agent must be to count as there.
const arrived = 0.1

func distanceSquared(a, b components.Vec2) float64 { return geom.DistanceSquared(a, b) }

func finite(squared float64) bool { return squared <= math.MaxFloat64 }

// passed has the tolerance of bt's timers, for steps such as time.Second/60 that round down.
func passed(deadline, now time.Duration) bool { return now+time.Microsecond >= deadline }
