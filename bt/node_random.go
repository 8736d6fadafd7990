package bt

import (
	"math"
	"slices"
)

// Random draws one of its children on entry, each as likely as the others, keeps it while it runs,
// and returns its result. Each agent draws from its own stream.
func Random(children ...Node) Node { return randomType.node(randomParams{}, children...) }

// WeightedRandom is [Random] with a weight for each child; in files the two are one type.
// Literal weights may not be negative or all zero. Variables are read on entry: one that is
// not a positive finite number counts as 0, and if that leaves nothing to draw, the node fails.
func WeightedRandom[N Number](weights []N, children ...Node) Node {
	var p randomParams
	for _, weight := range weights {
		p.Weights = append(p.Weights, NumberParam(weight))
	}
	return randomType.node(p, children...)
}

type randomParams struct {
	Weights []Param[float64] `per:"child" min:"0" default:"1" doc:"How likely each child is. Omitted, all are equally likely."`
}

var randomType = defineComposite("Random", "Draws one child on entry and keeps it while it runs.",
	func(c *compiler, n *instr, p *randomParams) op {
		possible := func(w Param[float64]) bool { return !w.isLiteral() || w.literal[0] > 0 }
		if len(p.Weights) > 0 && !slices.ContainsFunc(p.Weights, possible) {
			c.fail(n, "param \"weights\": all are zero")
		}
		return &random{weights: p.Weights}
	}).reviewed(func(r review) outlook {
	for i, entry := range r.Args[0].List {
		if weight, sure := r.Number(0, entry); sure && weight == 0 && i < len(r.Below) {
			r.Warn(i, "this child can never run: its weight is 0")
		}
	}
	return r.Quorum(1)
})

type random struct{ weights []Param[float64] }

func (r *random) tick(e *Evaluator, n *instr, in Mask) (succeeded, running Mask) {
	fresh := e.entering(n, in)
	chosen := e.borrowMasks(len(n.children))
	for _, row := range e.rows(fresh) {
		if i := r.draw(e, row, len(chosen)); i >= 0 {
			chosen[i] = chosen[i].With(row)
		}
	}
	for i, child := range n.children {
		ok, busy := e.tick(child, chosen[i].Or(in.And(e.resuming(child))))
		succeeded, running = succeeded.Or(ok), running.Or(busy)
	}
	e.returnMasks(chosen)
	return succeeded, running
}

// draw returns the index of a child, or -1 if none has any weight.
func (r *random) draw(e *Evaluator, row Row, children int) int {
	if len(r.weights) == 0 {
		return int(e.random(row) * float64(children))
	}
	total := 0.0
	for i := range r.weights {
		total += r.weight(e, i, row)
	}
	left, last := float64(e.random(row)*total), -1
	for i := range r.weights {
		if w := r.weight(e, i, row); w > 0 {
			if left, last = left-w, i; left < 0 {
				break
			}
		}
	}
	return last
}

func (r *random) weight(e *Evaluator, child int, row Row) float64 {
	if w := r.weights[child].in(e.chunk).At(row); w > 0 && w <= math.MaxFloat64 {
		return w / MaxNodes // scaled down so that the sum cannot overflow
	}
	return 0
}

// share draws again for an agent whose child is gone.
func (*random) share(t *transfer, n *instr, agents Mask) (restart Mask) {
	restart = t.shareOut(n, agents)
	for _, child := range n.children {
		waiting := restart.And(t.wasNext(t.edited.match[child.index]))
		t.makeNext(child, waiting)
		restart = restart.Minus(waiting)
	}
	return restart
}
