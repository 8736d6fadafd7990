package node

import (
	"math"

	"github.com/thicket/thicket/internal/tree/eval"
	"github.com/thicket/thicket/internal/tree/evidence"
	"github.com/thicket/thicket/internal/tree/model"
)

type UtilityParams struct {
	Scores   []eval.ScoreParam   `per:"child" required:"true" read:"demand" doc:"Each child's score: a number, a variable, an expression or a scoring function."`
	Margin   eval.Param[float64] `min:"0" doc:"By how much another child must beat the running one to take over."`
	Fallback bool                `doc:"When a child fails, try the runner-up in the same tick. It fails when all have."`
}

var Utility = builtIn("Utility", model.Composite, "Runs the child with the best score, which is read on every tick.",
	func(_ *eval.Compiler, n *eval.Instr, p *UtilityParams) eval.Op {
		if n.Revisits = p.Fallback; p.Fallback {
			return (*fallbackUtility)(p)
		}
		return (*utility)(p)
	}).
	Reviewed(func(r model.Review) model.Outlook { return r.Quorum(1) })

type utility UtilityParams

func (u *utility) Tick(e *eval.Evaluator, n *eval.Instr, in eval.Mask) (succeeded, running eval.Mask) {
	e.Active = e.Active.Or(in)
	leaders := e.BorrowMasks(len(n.Children))
	sheet := e.ScoreSheet()
	choose(sheet, e, n, in, leaders, &u.Margin, func(child int) eval.Mask { return u.Scores[child].Read(e, in, &sheet.Latest) })
	for i, child := range n.Children {
		e.HaltNode(child, in.Minus(leaders[i]))
	}
	for i, child := range n.Children {
		ok, busy := e.TickNode(child, leaders[i])
		succeeded, running = succeeded.Or(ok), running.Or(busy)
	}
	e.ReturnMasks(leaders)
	return succeeded, running
}

// choose fills leaders with the agents that run each child. score puts a child's scores in latest, and returns who has one.
func choose(sheet *eval.ScoreSheet, e *eval.Evaluator, n *eval.Instr, in eval.Mask, leaders []eval.Mask, margin *eval.Param[float64], score func(child int) eval.Mask) {
	for _, row := range e.Rows(in) {
		sheet.Best[row] = math.Inf(-1)
	}
	leaderless, staying := in, eval.Mask{}
	for i, child := range n.Children {
		scored := score(i)
		if !e.Subjects.Empty() {
			noteScores(sheet, e, n, in, scored, i)
		}
		for _, row := range e.Rows(scored) {
			if math.IsNaN(sheet.Latest[row]) {
				sheet.Latest[row] = math.Inf(-1)
			}
			e.Marks[row] = eval.Mark(sheet.Latest[row] > sheet.Best[row])
			sheet.Best[row] = max(sheet.Best[row], sheet.Latest[row])
		}
		leaders[i], leaderless = e.Marked(scored).Or(scored.And(leaderless)), leaderless.Minus(scored)
		holding := scored.And(e.Masks[child.Index])
		for _, row := range e.Rows(holding) {
			sheet.Held[row] = sheet.Latest[row]
		}
		staying = staying.Or(holding)
	}
	// The last child that beat all before it is the best.
	for i, taken := len(leaders)-1, (eval.Mask{}); i >= 0; i-- {
		leaders[i], taken = leaders[i].Minus(taken), taken.Or(leaders[i])
	}
	margins := margin.In(e.Chunk)
	if !e.Subjects.Empty() {
		e.NoteFacts(n, in, func(row eval.Row) evidence.Fact { return evidence.Fact{Kind: evidence.Margin, Number: margins.At(row)} })
	}
	for _, row := range e.Rows(staying) {
		e.Marks[row] = eval.Mark(sheet.Best[row] > sheet.Held[row]+margins.At(row))
	}
	staying = staying.Minus(e.Marked(staying))
	for i, child := range n.Children {
		leaders[i] = staying.And(e.Masks[child.Index]).Or(leaders[i].Minus(staying))
	}
}

func noteScores(sheet *eval.ScoreSheet, e *eval.Evaluator, n *eval.Instr, in, scored eval.Mask, child int) {
	e.NoteFacts(n, in, func(row eval.Row) evidence.Fact {
		fact := evidence.Fact{Kind: evidence.Score, Child: n.Children[child].Index, Number: math.NaN()}
		if scored.Has(row) {
			fact.Number = sheet.Latest[row]
		}
		if scorer := n.Spec.Args[0].List[child].Scorer; scorer != nil {
			fact.Text = scorer.Kind.Name
		} else {
			fact.Text = e.WithValues(n.Args[0].List[child], row)
		}
		return fact
	})
}
