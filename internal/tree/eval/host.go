package eval

import (
	"time"

	"github.com/thicket/thicket/internal/base/clock"
	"github.com/thicket/thicket/internal/tree/evidence"
	"github.com/thicket/thicket/internal/tree/expr"
)

// Host is what drives an [Evaluator].
type Host interface {
	// Now returns the world's clock, and Rate what timers must know of its step.
	Now() time.Duration
	Rate() clock.Rate
	// Seed returns the seed of an agent's random numbers. It differs from agent to agent and from frame to frame.
	Seed(row Row) uint64
	// ExprWorld returns the entities that expressions read.
	ExprWorld() expr.World
	// Signal delivers an event once all trees have been ticked. to is 0 for the agent itself, and value nil if there is none.
	Signal(from *Batch, row Row, to expr.ID, event string, value any)
	// CaughtUp follows the tick for each but the last of some agents' events, so that what it asked of their bodies can be forgotten.
	// It returns the agents that still have this tree.
	CaughtUp(agents Mask) Mask
	// Caught is told of a panic or an invalid result in a leaf, a hook or a scoring function, on the stack of the panic.
	// The leaf fails for the agents, of which it is not known which is at fault, and the tick goes on.
	Caught(leaf NodeInfo, agents Mask, value any)
}

// Observer is told what an [Evaluator] does, children before parents. A chunk's agents may come in several reports,
// and a node may be ticked again in one frame: after a halt, or for another event.
type Observer interface {
	// Ticking comes before the root is ticked, and Reached before any node is.
	Ticking(agents Mask)
	Reached(node int)
	// Ticked reports the agents that reached a node. Those that neither succeeded nor are running failed.
	Ticked(node int, agents, succeeded, running Mask)
	// Halted reports the agents for which a running node was interrupted.
	Halted(node int, agents Mask)
	// Subjects returns the agents about which it wants facts, and Note takes one.
	Subjects() Mask
	Note(row Row, fact evidence.Fact)
}

// Unobservant is an [Observer] that does nothing, for embedding.
type Unobservant struct{}

func (Unobservant) Ticking(Mask)                 {}
func (Unobservant) Reached(int)                  {}
func (Unobservant) Ticked(int, Mask, Mask, Mask) {}
func (Unobservant) Halted(int, Mask)             {}
func (Unobservant) Subjects() Mask               { return Mask{} }
func (Unobservant) Note(Row, evidence.Fact)      {}
