package bt

import (
	"math"
	"reflect"

	"github.com/thicket/thicket/internal/tree/evidence"
	"github.com/thicket/thicket/internal/tree/model"
)

// Utility reads a score for each choice on every tick, runs the best, and returns its result. Ties go left.
// It keeps a running child until another's score exceeds that child's by more than margin, and then
// halts it. A NaN score is lower than any other, and a choice whose score reads an absent entity is left out.
// Without choices it fails.
func Utility[N Number](margin N, choices ...Choice) Node {
	p := utilityParams{Margin: NumberParam(margin)}
	children := make([]Node, len(choices))
	for i, choice := range choices {
		p.Scores, children[i] = append(p.Scores, choice.score), choice.child
	}
	return utilityType.node(p, children...)
}

// Choice is a child of a [Utility], with its score.
type Choice struct {
	score score
	child Node
}

// Scored pairs a child with its score: a constant, a variable, an expression or a scoring function.
func Scored[S Number | Scorer](by S, child Node) Choice {
	switch by := any(by).(type) {
	case Scorer:
		return Choice{score{source: by.spec}, child}
	case int:
		return Choice{score{number: Lit(float64(by))}, child}
	}
	return Choice{score{number: paramOf[float64](by)}, child}
}

type utilityParams struct {
	Scores   []score        `per:"child" required:"true" read:"demand" doc:"Each child's score: a number, a variable, an expression or a scoring function."`
	Margin   Param[float64] `min:"0" doc:"By how much another child must beat the running one to take over."`
	Fallback bool           `doc:"When a child fails, try the runner-up in the same tick. It fails when all have."`
}

// score is a params field that takes a scoring function as well as a number.
type score struct {
	number   Param[float64]
	source   *spec
	function scoring
}

func (s *score) describe() (model.Form, reflect.Type) {
	return model.ScoreForm, reflect.TypeFor[float64]()
}

func (s *score) written() arg {
	if s.source != nil {
		return arg{Scorer: s.source}
	}
	return s.number.written()
}

func (s *score) bind(b binding) {
	s.function = b.scorer
	s.number.bind(b)
}

// read returns the agents that have a score.
func (s *score) read(e *Evaluator, in Mask, into *[ChunkSize]float64) (scored Mask) {
	if s.function != nil {
		return in.Minus(s.function.score(e, in, into[:]))
	}
	if f := s.number.formula; f != nil {
		return in.Minus(maskOfSet(e.machine(f, in).Numbers(f.Program, in.Minus(e.dropped).words(), into)))
	}
	numbers := s.number.in(e.chunk)
	for _, row := range e.rows(in) {
		into[row] = numbers.At(row)
	}
	return in
}

var utilityType = defineComposite("Utility", "Runs the child with the best score, which is read on every tick.",
	func(_ *compiler, n *instr, p *utilityParams) op {
		if n.revisits = p.Fallback; p.Fallback {
			return (*fallbackUtility)(p)
		}
		return (*utility)(p)
	}).
	reviewed(func(r review) outlook { return r.Quorum(1) })

type utility utilityParams

// scoreSheet is scratch space, which is free again by the time a child is ticked.
type scoreSheet struct{ latest, best, held [ChunkSize]float64 }

func (u *utility) tick(e *Evaluator, n *instr, in Mask) (succeeded, running Mask) {
	e.restless = e.restless.Or(in)
	leaders := e.borrowMasks(len(n.children))
	sheet := e.scoreSheet()
	sheet.choose(e, n, in, leaders, &u.Margin, func(child int) Mask { return u.Scores[child].read(e, in, &sheet.latest) })
	for i, child := range n.children {
		e.halt(child, in.Minus(leaders[i]))
	}
	for i, child := range n.children {
		ok, busy := e.tick(child, leaders[i])
		succeeded, running = succeeded.Or(ok), running.Or(busy)
	}
	e.returnMasks(leaders)
	return succeeded, running
}

func (e *Evaluator) scoreSheet() *scoreSheet {
	if e.scores == nil {
		e.scores = new(scoreSheet)
	}
	return e.scores
}

// choose fills leaders with the agents that run each child. score puts a child's scores in latest, and returns who has one.
func (sheet *scoreSheet) choose(e *Evaluator, n *instr, in Mask, leaders []Mask, margin *Param[float64], score func(child int) Mask) {
	for _, row := range e.rows(in) {
		sheet.best[row] = math.Inf(-1)
	}
	leaderless, staying := in, Mask{}
	for i, child := range n.children {
		scored := score(i)
		if !e.subjects.Empty() {
			sheet.testify(e, n, in, scored, i)
		}
		for _, row := range e.rows(scored) {
			if math.IsNaN(sheet.latest[row]) {
				sheet.latest[row] = math.Inf(-1)
			}
			e.marks[row] = mark(sheet.latest[row] > sheet.best[row])
			sheet.best[row] = max(sheet.best[row], sheet.latest[row])
		}
		leaders[i], leaderless = e.marked(scored).Or(scored.And(leaderless)), leaderless.Minus(scored)
		holding := scored.And(e.masks[child.index])
		for _, row := range e.rows(holding) {
			sheet.held[row] = sheet.latest[row]
		}
		staying = staying.Or(holding)
	}
	// The last child that beat all before it is the best.
	for i, taken := len(leaders)-1, (Mask{}); i >= 0; i-- {
		leaders[i], taken = leaders[i].Minus(taken), taken.Or(leaders[i])
	}
	margins := margin.in(e.chunk)
	if !e.subjects.Empty() {
		e.testify(n, in, func(row Row) evidence.Fact { return evidence.Fact{Kind: evidence.Margin, Number: margins.At(row)} })
	}
	for _, row := range e.rows(staying) {
		e.marks[row] = mark(sheet.best[row] > sheet.held[row]+margins.At(row))
	}
	staying = staying.Minus(e.marked(staying))
	for i, child := range n.children {
		leaders[i] = staying.And(e.masks[child.index]).Or(leaders[i].Minus(staying))
	}
}

func (sheet *scoreSheet) testify(e *Evaluator, n *instr, in, scored Mask, child int) {
	e.testify(n, in, func(row Row) evidence.Fact {
		fact := evidence.Fact{Kind: evidence.Score, Child: n.children[child].index, Number: math.NaN()}
		if scored.Has(row) {
			fact.Number = sheet.latest[row]
		}
		if scorer := n.spec.Args[0].List[child].Scorer; scorer != nil {
			fact.Text = scorer.Kind.Name
		} else {
			fact.Text = e.withValues(n.args[0].list[child], row)
		}
		return fact
	})
}
