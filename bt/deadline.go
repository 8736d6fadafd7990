package bt

import (
	"time"

	"github.com/thicket/thicket/internal/base/clock"
)

const never = clock.Never

// rate is that of the host's clock. Thicket's own hosts tell it.
func (e *Evaluator) rate() clock.Rate {
	if host, ok := e.host.(interface{ Rate() clock.Rate }); ok {
		return host.Rate()
	}
	return clock.Rate{}
}

// deadline returns the clock reading from which d counts as having passed.
// It has the tolerance in it, so that the loops over deadlines only compare.
func deadline(rate clock.Rate, now, d time.Duration) time.Duration {
	return rate.After(now, d) - clock.Tolerance
}
