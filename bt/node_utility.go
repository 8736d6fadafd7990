package bt

import (
	"math"
	"reflect"

	"github.com/thicket/thicket/bt/internal/model"
)

// Utility reads a score for each choice on every tick, runs the best, and returns its result. Ties go left.
// It keeps a running child until another's score exceeds that child's by more than margin, and then
// halts it. A NaN score is lower than any other. Without choices it fails.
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

// Scored pairs a child with its score: a constant, a variable or a scoring function.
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
	Scores []score        `per:"child" required:"true" doc:"Each child's score: a number, a variable or a scoring function."`
	Margin Param[float64] `min:"0" doc:"By how much another child must beat the running one to take over."`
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

func (s *score) read(e *Evaluator, in Mask, into *[ChunkSize]float64) {
	if s.function != nil {
		s.function.score(e, in, into[:])
		return
	}
	numbers := s.number.in(e.chunk)
	for _, row := range e.rows(in) {
		into[row] = numbers.At(row)
	}
}

var utilityType = defineComposite("Utility", "Runs the child with the best score, which is read on every tick.",
	func(_ *compiler, _ *instr, p *utilityParams) op { return (*utility)(p) }).
	reviewed(func(r review) outlook { return r.Quorum(1) })

type utility utilityParams

// scoreSheet is scratch space, which is free again by the time a child is ticked.
type scoreSheet struct{ latest, best, held [ChunkSize]float64 }

func (u *utility) tick(e *Evaluator, n *instr, in Mask) (succeeded, running Mask) {
	e.restless = e.restless.Or(in)
	leaders := e.borrowMasks(len(n.children))
	staying := u.rank(e, n, in, leaders)
	for i, child := range n.children {
		chosen := staying.And(e.masks[child.index]).Or(leaders[i].Minus(staying))
		e.halt(child, in.Minus(chosen))
		leaders[i] = chosen
	}
	for i, child := range n.children {
		ok, busy := e.tick(child, leaders[i])
		succeeded, running = succeeded.Or(ok), running.Or(busy)
	}
	e.returnMasks(leaders)
	return succeeded, running
}

// rank fills leaders with the agents for which each child scores best, and returns those that keep their running child.
func (u *utility) rank(e *Evaluator, n *instr, in Mask, leaders []Mask) (staying Mask) {
	if e.scores == nil {
		e.scores = new(scoreSheet)
	}
	sheet := e.scores
	for _, row := range e.rows(in) {
		sheet.best[row] = math.Inf(-1)
	}
	for i, child := range n.children {
		u.Scores[i].read(e, in, &sheet.latest)
		for _, row := range e.rows(in) {
			if math.IsNaN(sheet.latest[row]) {
				sheet.latest[row] = math.Inf(-1)
			}
			e.marks[row] = mark(sheet.latest[row] > sheet.best[row])
			sheet.best[row] = max(sheet.best[row], sheet.latest[row])
		}
		leaders[i] = e.marked(in)
		holding := in.And(e.masks[child.index])
		for _, row := range e.rows(holding) {
			sheet.held[row] = sheet.latest[row]
		}
		staying = staying.Or(holding)
	}
	// The last child that beat all before it is the best, and the first if none did.
	leaders[0] = in
	for i, taken := len(leaders)-1, (Mask{}); i >= 0; i-- {
		leaders[i], taken = leaders[i].Minus(taken), taken.Or(leaders[i])
	}
	margins := u.Margin.in(e.chunk)
	for _, row := range e.rows(staying) {
		e.marks[row] = mark(sheet.best[row] > sheet.held[row]+margins.At(row))
	}
	return staying.Minus(e.marked(staying))
}
