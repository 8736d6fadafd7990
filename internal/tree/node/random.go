package node

import (
	"math"
	"slices"

	"github.com/thicket/thicket/internal/tree/eval"
	"github.com/thicket/thicket/internal/tree/migrate"
	"github.com/thicket/thicket/internal/tree/model"
)

type RandomParams struct {
	Weights  []eval.Param[float64] `per:"child" read:"entry" min:"0" default:"1" doc:"How likely each child is. Omitted, all are equally likely."`
	Fallback bool                  `doc:"When a child fails, draw another in the same tick. It fails when all have."`
}

var Random = builtIn("Random", model.Composite, "Draws one child on entry and keeps it while it runs.",
	func(c *eval.Compiler, n *eval.Instr, p *RandomParams) eval.Op {
		possible := func(w eval.Param[float64]) bool { return !w.IsLiteral() || w.Literal() > 0 }
		if len(p.Weights) > 0 && !slices.ContainsFunc(p.Weights, possible) {
			c.Fail(n, "param \"weights\": all are zero")
		}
		r := &random{weights: p.Weights}
		n.Revisits = p.Fallback
		for i := 0; p.Fallback && i < len(n.Children); i += 64 {
			r.failed = append(r.failed, eval.Reserve[int64](c))
		}
		return r
	}).Reviewed(func(r model.Review) model.Outlook {
	for i, entry := range r.Args[0].List {
		if weight, sure := r.Number(0, entry); sure && weight == 0 && i < len(r.Below) {
			r.Warn(i, "this child can never run: its weight is 0")
		}
	}
	return r.Quorum(1)
})

type random struct {
	weights []eval.Param[float64]
	failed  []eval.Memory[int64] // with a fallback: a bit for each child that has failed in this run
}

func (r *random) Tick(e *eval.Evaluator, n *eval.Instr, in eval.Mask) (succeeded, running eval.Mask) {
	drawing := e.Entering(n, in)
	if r.failed != nil {
		r.forgetFailures(e.Chunk, e.Rows(drawing))
	}
	chosen := e.BorrowMasks(len(n.Children))
	for i, child := range n.Children {
		chosen[i] = in.And(e.Resuming(child))
	}
	for again := true; again; again = !drawing.Empty() {
		for _, row := range e.Rows(drawing) {
			if i := r.draw(e, row, len(chosen)); i >= 0 {
				chosen[i] = chosen[i].With(row)
			}
		}
		drawing = eval.Mask{}
		for i, child := range n.Children {
			ok, busy := e.TickNode(child, chosen[i])
			if succeeded, running = succeeded.Or(ok), running.Or(busy); r.failed != nil {
				failed := chosen[i].Minus(ok).Minus(busy)
				r.noteFailed(e.Chunk, i, e.Rows(failed))
				drawing, chosen[i] = drawing.Or(failed), eval.Mask{}
			}
		}
	}
	e.ReturnMasks(chosen)
	return succeeded, running
}

func (r *random) forgetFailures(c *eval.Chunk, rows []eval.Row) {
	for _, word := range r.failed {
		for _, row := range rows {
			word.In(c)[row] = 0
		}
	}
}

func (r *random) noteFailed(c *eval.Chunk, child int, rows []eval.Row) {
	for _, row := range rows {
		r.failed[child/64].In(c)[row] |= 1 << (child % 64)
	}
}

// draw returns the index of a child, or -1 if none has any weight.
func (r *random) draw(e *eval.Evaluator, row eval.Row, children int) int {
	if len(r.weights) == 0 && r.failed == nil {
		return int(e.Random(row) * float64(children))
	}
	total := 0.0
	for i := range children {
		total += r.weight(e, i, row)
	}
	left, last := float64(e.Random(row)*total), -1
	for i := range children {
		if w := r.weight(e, i, row); w > 0 {
			if left, last = left-w, i; left < 0 {
				break
			}
		}
	}
	return last
}

func (r *random) weight(e *eval.Evaluator, child int, row eval.Row) float64 {
	if r.failed != nil && r.failed[child/64].In(e.Chunk)[row]>>(child%64)&1 != 0 {
		return 0
	}
	if len(r.weights) == 0 {
		return 1
	}
	if w := r.weights[child].At(e.Chunk, row); w > 0 && w <= math.MaxFloat64 {
		return w / model.MaxNodes // scaled down so that the sum cannot overflow
	}
	return 0
}

// Share draws again for an agent whose child is gone.
func (r *random) Share(t *eval.Transfer, n *eval.Instr, agents eval.Mask) (restart eval.Mask) {
	restart = t.ShareOut(n, agents)
	for _, child := range n.Children {
		waiting := restart.And(t.WasNext(t.Edited.Match[child.Index]))
		t.MakeNext(child, waiting)
		restart = restart.Minus(waiting)
	}
	if r.failed != nil {
		r.carryFailures(t, n, agents.Minus(restart))
	}
	return restart
}

// carryFailures follows the children that have failed to their new places.
func (r *random) carryFailures(t *eval.Transfer, n *eval.Instr, agents eval.Mask) {
	failed, old := make([]eval.Mask, len(n.Children)), t.Edited.Match[n.Index]
	for i := 0; old != migrate.None && i < len(t.Old.Children[old]); i++ {
		heir, word := t.HeirOf(t.Old.Children[old][i], n.Index), t.Remembered(old, i/64)
		for _, row := range t.Rows(agents.And(t.Was[n.Index])) {
			if heir != migrate.None && word(row)>>(i%64)&1 != 0 {
				place := t.Chunk.Program.Nodes[heir].Place
				failed[place] = failed[place].With(row)
			}
		}
	}
	r.forgetFailures(t.Chunk, t.Rows(agents))
	for i, set := range failed {
		r.noteFailed(t.Chunk, i, t.Rows(set))
	}
}
