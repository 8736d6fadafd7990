package eval

type Failing struct{}

func (Failing) Tick(*Evaluator, *Instr, Mask) (succeeded, running Mask) { return Mask{}, Mask{} }

// Instant is an op that finishes at once. It returns the agents that succeeded.
type Instant func(e *Evaluator, in Mask) Mask

func (f Instant) Tick(e *Evaluator, _ *Instr, in Mask) (succeeded, running Mask) {
	return f(e, in.Minus(e.dropped)), in.And(e.dropped)
}
