package bt

import "github.com/thicket/thicket/internal/tree/model"

// Limit fails, without ticking its child, once the child has succeeded so many times; until then it returns the
// child's result. It reads times on entry. It remembers the count as a [Cooldown] does its deadline.
func Limit[N Int](times N, child Node) Node {
	return limitType.node(limitParams{paramOf[int](times)}, child)
}

type limitParams struct {
	Times Param[int] `read:"entry" default:"1" min:"0" doc:"How many times the child may succeed."`
}

var limitType = define("Limit", Decorator, "Fails for good once its child has succeeded so many times.",
	func(c *compiler, _ *instr, p *limitParams) op {
		return &limit{times: p.Times, successes: reserve[int64](c)}
	}).
	reviewed(func(r review) outlook {
		if r.IsZero(0) {
			r.Warn(0, "this child can never run: its Limit is 0")
			return model.Fails
		}
		return r.OrFails()
	})

type limit struct {
	times     Param[int]
	successes memory[int64]
}

func (l *limit) tick(e *Evaluator, n *instr, in Mask) (succeeded, running Mask) {
	successes := l.successes.in(e.chunk)
	if fresh := e.entering(n, in); !fresh.Empty() {
		times := l.times.in(e.chunk)
		for _, row := range e.rows(fresh) {
			e.marks[row] = mark(successes[row] >= int64(times.At(row)))
		}
		in = in.Minus(e.marked(fresh))
	}
	succeeded, running = e.tick(n.children[0], in)
	for _, row := range e.rows(succeeded) {
		successes[row]++
	}
	return succeeded, running
}

func (l *limit) reason(e *Evaluator, _ *instr, row Row, running bool) string {
	if times := l.times.at(e.chunk, row); !running && l.successes.in(e.chunk)[row] >= int64(times) {
		return "it is used up"
	}
	return ""
}
