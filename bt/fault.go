package bt

// catcher is a [Host] whose ticks go on after a leaf, a hook or a scoring function has panicked or given no valid result.
// The leaf fails for the agents concerned, and is halted for those that were running it.
type catcher interface {
	Host
	// Caught is called on the stack of the panic, if there was one. It is not known which of the agents is at fault.
	Caught(leaf NodeInfo, agents Mask, value any)
}

// contain takes what was recovered from a call into a leaf, if anything.
func (e *Evaluator) contain(value any) {
	if b := &e.batch; value != nil {
		e.catcher.Caught(b.info(), b.agents, value)
		b.aborted = b.agents
	}
}

// abort makes the leaf fail for an agent to which it gave no result, and halts it if it was running.
func (b *Batch) abort(row Row) {
	b.results[row], b.aborted, b.unserved = 0, b.aborted.With(row), b.unserved.With(row)
}

// fail is abort for agents whose results stand for who is owed a halt.
func (b *Batch) fail(agents Mask) { b.aborted = b.aborted.Or(agents) }

// reject deals with results that are not allowed. Without a catcher it panics, such that Interrupted names one of the agents.
func (b *Batch) reject(agents Mask, why string) {
	catcher := b.evaluator.catcher
	if catcher == nil {
		b.agents = agents
		panic(why)
	}
	var list [ChunkSize]Row
	for _, row := range agents.Rows(&list) {
		catcher.Caught(b.info(), Mask{}.With(row), why)
	}
	b.aborted = b.aborted.Or(agents)
}

// finishedBy returns the agents to which the leaf itself gave an end. What SetAll gave may only have been a first guess.
func (b *Batch) finishedBy(bit0, bit1 Mask) (finished Mask) {
	if b.filled != Success {
		finished = bit0.Minus(bit1)
	}
	if b.filled != Failure {
		finished = finished.Or(bit1.Minus(bit0))
	}
	return finished
}
