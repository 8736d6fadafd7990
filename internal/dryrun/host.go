package dryrun

import (
	"time"

	"github.com/thicket/thicket/internal/base/clock"
	"github.com/thicket/thicket/internal/base/rng"
	"github.com/thicket/thicket/internal/tree/eval"
	"github.com/thicket/thicket/internal/tree/expr"
	"github.com/thicket/thicket/internal/world/record"
)

// host is a run as its evaluator's host and observer.
type host struct {
	*Run
	eval.Unobservant
}

type posting struct {
	name  string
	value any
}

func (h host) Now() time.Duration { return h.current.Time }

func (host) Rate() clock.Rate { return clock.Rate{} }

func (host) CaughtUp(agents eval.Mask) eval.Mask { return agents }

// Caught cannot happen, since a script that gives a leaf an invalid result is refused.
func (host) Caught(_ eval.NodeInfo, _ eval.Mask, value any) { panic(value) }

func (h host) Seed(eval.Row) uint64 {
	return rng.Mix(rng.Mix(h.options.Seed, 1), uint64(h.current.Number))
}

func (h host) Ticked(node int, _, succeeded, running eval.Mask) {
	tick := NodeTick{h.Tree.Node(node), statusFrom(succeeded, running), !h.running[node]}
	h.current.Ticks, h.running[node] = append(h.current.Ticks, tick), !running.Empty()
	h.current.Events = append(h.current.Events, record.EventOf(node, record.OutcomeOf(0, succeeded, running), tick.Started))
}

func (h host) Halted(node int, _ eval.Mask) {
	h.current.Halted, h.running[node] = append(h.current.Halted, h.Tree.Node(node)), false
	h.current.Events = append(h.current.Events, record.EventOf(node, record.Halted, false))
}

func (h host) ExprWorld() expr.World { return h.stage }

func (h host) Signal(_ *eval.Batch, _ eval.Row, to expr.ID, event string, value any) {
	if h.current.Signalled = append(h.current.Signalled, event); to == 0 || to == self {
		h.posted = append(h.posted, posting{event, value})
	}
}
