package think

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/internal/base/clock"
	"github.com/thicket/thicket/internal/tree/eval"
	"github.com/thicket/thicket/internal/tree/expr"
)

func (w *World) SignalWith(to donburi.Entity, event string, value any) {
	if w.inTrees { // the agent may be half way through its tick
		signals.Send(w.self(), signal{to, event, value})
		return
	}
	c, row, ok := w.start(to)
	if !ok {
		return
	}
	switch err := c.State.SignalWith(row, event, value); {
	case errors.Is(err, eval.ErrTooManyEvents):
		w.refuse(to, c.Tree, fmt.Errorf("event %q: %w", event, err))
	case err != nil:
		w.state.NoteMisfit(err.Error())
	}
}

func (a *Agent) SignalWith(to donburi.Entity, event string, value any) {
	signals.Send(a, signal{to, event, value})
}

// Signal delivers the events of bt.Signal nodes.
func (wk *worker) Signal(from *eval.Batch, row eval.Row, to expr.ID, event string, value any) {
	a := BatchOf(from).Agent(row)
	a.SignalWith(cmp.Or(donburi.Entity(to), a.entity), event, value)
}

type signal struct {
	to    donburi.Entity
	event string
	value any
}

var signals Command[signal]

func init() { // not in the declaration, which would depend on itself
	signals = NewCommand(func(w *World, _ donburi.Entity, s signal) { w.SignalWith(s.to, s.event, s.value) })
}

// self is a sender for commands that come from no agent. They run before the agents' own.
func (w *World) self() *Agent { return &Agent{world: w, state: w.state, worker: w.worker(0)} }

func (w *World) Sleep(e donburi.Entity, d time.Duration) {
	if c, row, ok := w.start(e); ok {
		c.State.Sleep(row, clock.RateOf(w.state.Step).After(w.state.Now, d), 0)
	}
}

func (w *World) MakeNoise(noise components.Noise) {
	if !w.state.Closed {
		w.state.Noises = append(w.state.Noises, noise)
	}
}
