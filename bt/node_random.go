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
	Weights  []Param[float64] `per:"child" read:"entry" min:"0" default:"1" doc:"How likely each child is. Omitted, all are equally likely."`
	Fallback bool             `doc:"When a child fails, draw another in the same tick. It fails when all have."`
}

var randomType = defineComposite("Random", "Draws one child on entry and keeps it while it runs.",
	func(c *compiler, n *instr, p *randomParams) op {
		possible := func(w Param[float64]) bool { return !w.isLiteral() || w.literal[0] > 0 }
		if len(p.Weights) > 0 && !slices.ContainsFunc(p.Weights, possible) {
			c.fail(n, "param \"weights\": all are zero")
		}
		r := &random{weights: p.Weights}
		n.revisits = p.Fallback
		for i := 0; p.Fallback && i < len(n.children); i += 64 {
			r.failed = append(r.failed, reserve[int64](c))
		}
		return r
	}).reviewed(func(r review) outlook {
	for i, entry := range r.Args[0].List {
		if weight, sure := r.Number(0, entry); sure && weight == 0 && i < len(r.Below) {
			r.Warn(i, "this child can never run: its weight is 0")
		}
	}
	return r.Quorum(1)
})

type random struct {
	weights []Param[float64]
	failed  []memory[int64] // with a fallback: a bit for each child that has failed in this run
}

func (r *random) tick(e *Evaluator, n *instr, in Mask) (succeeded, running Mask) {
	drawing := e.entering(n, in)
	if r.failed != nil {
		r.forgetFailures(e.chunk, e.rows(drawing))
	}
	chosen := e.borrowMasks(len(n.children))
	for i, child := range n.children {
		chosen[i] = in.And(e.resuming(child))
	}
	for again := true; again; again = !drawing.Empty() {
		for _, row := range e.rows(drawing) {
			if i := r.draw(e, row, len(chosen)); i >= 0 {
				chosen[i] = chosen[i].With(row)
			}
		}
		drawing = Mask{}
		for i, child := range n.children {
			ok, busy := e.tick(child, chosen[i])
			if succeeded, running = succeeded.Or(ok), running.Or(busy); r.failed != nil {
				failed := chosen[i].Minus(ok).Minus(busy)
				r.noteFailed(e.chunk, i, e.rows(failed))
				drawing, chosen[i] = drawing.Or(failed), Mask{}
			}
		}
	}
	e.returnMasks(chosen)
	return succeeded, running
}

func (r *random) forgetFailures(c *Chunk, rows []Row) {
	for _, word := range r.failed {
		for _, row := range rows {
			word.in(c)[row] = 0
		}
	}
}

func (r *random) noteFailed(c *Chunk, child int, rows []Row) {
	for _, row := range rows {
		r.failed[child/64].in(c)[row] |= 1 << (child % 64)
	}
}

// draw returns the index of a child, or -1 if none has any weight.
func (r *random) draw(e *Evaluator, row Row, children int) int {
	if len(r.weights) == 0 && r.failed == nil {
		return int(e.random(row) * float64(children))
	}
	total := 0.0
	for i := range children {
		total += r.weight(e, i, row)
	}
	left, last := float64(e.random(row)*total), -1
	for i := range children {
		if w := r.weight(e, i, row); w > 0 {
			if left, last = left-w, i; left < 0 {
				break
			}
		}
	}
	return last
}

func (r *random) weight(e *Evaluator, child int, row Row) float64 {
	if r.failed != nil && r.failed[child/64].in(e.chunk)[row]>>(child%64)&1 != 0 {
		return 0
	}
	if len(r.weights) == 0 {
		return 1
	}
	if w := r.weights[child].at(e.chunk, row); w > 0 && w <= math.MaxFloat64 {
		return w / MaxNodes // scaled down so that the sum cannot overflow
	}
	return 0
}

// share draws again for an agent whose child is gone.
func (r *random) share(t *transfer, n *instr, agents Mask) (restart Mask) {
	restart = t.shareOut(n, agents)
	for _, child := range n.children {
		waiting := restart.And(t.wasNext(t.edited.match[child.index]))
		t.makeNext(child, waiting)
		restart = restart.Minus(waiting)
	}
	if r.failed != nil {
		r.carryFailures(t, n, agents.Minus(restart))
	}
	return restart
}

// carryFailures follows the children that have failed to their new places.
func (r *random) carryFailures(t *transfer, n *instr, agents Mask) {
	failed, old := make([]Mask, len(n.children)), t.edited.match[n.index]
	for i := 0; old != none && i < len(t.old.children[old]); i++ {
		heir, word := t.heirOf(t.old.children[old][i], n.index), t.remembered(old, i/64)
		for _, row := range t.rows(agents.And(t.was[n.index])) {
			if heir != none && word(row)>>(i%64)&1 != 0 {
				place := t.chunk.program.nodes[heir].place
				failed[place] = failed[place].With(row)
			}
		}
	}
	r.forgetFailures(t.chunk, t.rows(agents))
	for i, set := range failed {
		r.noteFailed(t.chunk, i, t.rows(set))
	}
}
