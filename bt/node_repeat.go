package bt

import "github.com/thicket/thicket/internal/tree/model"

// Repeat succeeds at its child's nth success, and fails if the child fails. It ticks the child once
// a tick and remembers the count. times is read on entry; 0 means for ever.
func Repeat[N Int](times N, child Node) Node {
	return repeatType.node(loopParams{paramOf[int](times)}, child)
}

// Retry fails at its child's nth failure, and succeeds if the child succeeds. It ticks the child once
// a tick and remembers the count. times is read on entry; 0 means for ever.
func Retry[N Int](times N, child Node) Node {
	return retryType.node(loopParams{paramOf[int](times)}, child)
}

type loopParams struct {
	Times Param[int] `read:"entry" min:"0" doc:"How many times. 0 means for ever."`
}

var (
	repeatType = defineLoop("Repeat", Success, "Runs its child until it has succeeded so many times, or fails.")
	retryType  = defineLoop("Retry", Failure, "Runs its child until it has failed so many times, or succeeds.")
)

func defineLoop(name string, counted Status, doc string) nodeType[loopParams] {
	return define(name, Decorator, doc, func(c *compiler, _ *instr, p *loopParams) op {
		return &loop{times: p.Times, counted: counted, left: reserve[int64](c)}
	}).reviewed(func(r review) outlook {
		child := r.Below[0]
		again := &child.Succeeds
		if counted == Failure {
			again = &child.Fails
		}
		if child.Runs = child.Runs || *again != model.NoChance; r.IsZero(0) {
			*again = model.NoChance
		}
		return child
	})
}

type loop struct {
	times   Param[int]
	counted Status
	left    memory[int64] // counts down; from 0 or below it never reaches 0
}

func (l *loop) tick(e *Evaluator, n *instr, in Mask) (succeeded, running Mask) {
	if fresh := e.entering(n, in); !fresh.Empty() {
		left, times := l.left.in(e.chunk), l.times.in(e.chunk)
		for _, row := range e.rows(fresh) {
			left[row] = max(int64(times.At(row)), 0)
		}
	}
	succeeded, running = e.tick(n.children[0], in)
	counted := succeeded
	if l.counted == Failure {
		counted = in.Minus(succeeded).Minus(running)
	}
	if counted.Empty() {
		return succeeded, running
	}
	left := l.left.in(e.chunk)
	for _, row := range e.rows(counted) {
		left[row]--
		e.marks[row] = mark(left[row] != 0)
	}
	again := e.marked(counted)
	return succeeded.Minus(again), running.Or(again)
}

// remeasure keeps the number of rounds that are done. If that is enough already, the present one is the last.
func (l *loop) remeasure(t *transfer, n *instr, agents Mask, old *int64) {
	left, times := l.left.in(t.chunk), l.times.in(t.chunk)
	for _, row := range t.rows(agents.And(t.was[n.index])) {
		switch now := int64(times.At(row)); {
		case now <= 0 && old != nil:
			left[row] = min(left[row]-*old, 0)
		case now <= 0:
			left[row] = 0
		case old != nil:
			left[row] = max(now-(*old-left[row]), 1)
		case left[row] <= 0 || left[row] > now:
			left[row] = now
		}
	}
}

func (l *loop) begin(t *transfer, agents Mask) {
	left, times := l.left.in(t.chunk), l.times.in(t.chunk)
	for _, row := range t.rows(agents) {
		left[row] = max(int64(times.At(row)), 0)
	}
}
