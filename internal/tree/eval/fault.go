package eval

// contain takes what was recovered from a call into a leaf, if anything.
func (e *Evaluator) contain(value any) {
	if b := &e.batch; value != nil {
		e.Host.Caught(b.Info(), b.agents, value)
		b.aborted = b.agents
	}
}

// Abort makes the leaf fail for an agent to which it gave no result, and halts it if it was running.
func (b *Batch) Abort(row Row) {
	b.results[row], b.aborted, b.unserved = 0, b.aborted.With(row), b.unserved.With(row)
}

// Fail is abort for agents whose results stand for who is owed a halt.
func (b *Batch) Fail(agents Mask) { b.aborted = b.aborted.Or(agents) }

// reject deals with results that are not allowed.
func (b *Batch) reject(agents Mask, why string) {
	var list [ChunkSize]Row
	for _, row := range agents.Rows(&list) {
		b.evaluator.Host.Caught(b.Info(), Mask{}.With(row), why)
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
