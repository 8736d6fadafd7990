package eval

import (
	"math"
	"reflect"

	"github.com/thicket/thicket/internal/tree/model"
)

type Scorer struct{ spec *spec }

func (s Scorer) addTo(c *Catalog) { specNode(s).addTo(c) }

// ScorerSpec defines a scoring function that works on batches. Games use the wrappers in package ecs.
// The fields are as in [LeafSpec].
type ScorerSpec[P any] struct {
	Name, Doc string
	Parallel  bool
	OnRequest bool
	Uses      []Variable
	Needs     []Need
	// Score sets each agent's entry in scores, which is indexed by row and starts at 0.
	Score func(b *Batch, p *P, scores []float64)
}

// NewScorer defines a scoring function. The result takes its params.
func NewScorer[P any](def ScorerSpec[P]) func(params P) Scorer {
	t := Define(def.Name, model.Score, def.Doc, func(_ *Compiler, n *Instr, p *P) Op {
		return scorerOp{node: n, call: func(b *Batch, scores []float64) { def.Score(b, p, scores) }}
	})
	describeLeaf(t.Kind, def.Parallel, def.Uses, def.Needs)
	if t.OnRequest = def.OnRequest; def.Score == nil {
		t.Mistakes = append(t.Mistakes, "a scorer needs a function")
	}
	return func(params P) Scorer { return Scorer{t.With(params).source()} }
}

type scoring interface {
	// score returns the agents that get none, since a param reads an absent entity.
	score(e *Evaluator, in Mask, into []float64) (absent Mask)
}

// scorerOp is an op only so that it compiles as leaves do. It is never ticked.
type scorerOp struct {
	Failing
	node *Instr
	call func(b *Batch, scores []float64)
}

func (s scorerOp) score(e *Evaluator, in Mask, into []float64) (absent Mask) {
	clear(into)
	absent = e.compute(s.node, in)
	if live := in.Minus(e.dropped).Minus(absent); !live.Empty() {
		b := e.Open(s.node, live)
		s.run(e, into)
		for _, row := range e.Rows(b.aborted) {
			into[row] = math.NaN() // which loses to any other score
		}
	}
	return absent
}

func (s scorerOp) run(e *Evaluator, into []float64) {
	defer func() { e.contain(recover()) }()
	s.call(&e.batch, into)
}

// ScoreParam is a params field that takes a scoring function as well as a number.
type ScoreParam struct {
	number   Param[float64]
	source   *spec
	function scoring
}

func (s *ScoreParam) describe() (model.Form, reflect.Type) {
	return model.ScoreForm, reflect.TypeFor[float64]()
}

func (s *ScoreParam) written() Arg {
	if s.source != nil {
		return Arg{Scorer: s.source}
	}
	return s.number.written()
}

func (s *ScoreParam) bind(b Binding) {
	s.function = b.scorer
	s.number.bind(b)
}

// Read returns the agents that have a score.
func (s *ScoreParam) Read(e *Evaluator, in Mask, into *[ChunkSize]float64) (scored Mask) {
	if s.function != nil {
		return in.Minus(s.function.score(e, in, into[:]))
	}
	if f := s.number.formula; f != nil {
		return in.Minus(maskOfSet(e.Machine(f, in).Numbers(f.Program, in.Minus(e.dropped).words(), into)))
	}
	numbers := s.number.In(e.Chunk)
	for _, row := range e.Rows(in) {
		into[row] = numbers.At(row)
	}
	return in
}

// ScoreBy returns a scoring function as an argument.
func ScoreBy(s Scorer) ScoreParam { return ScoreParam{source: s.spec} }

// ScoreOf returns a number as a score.
func ScoreOf(number Param[float64]) ScoreParam { return ScoreParam{number: number} }

// ScoreSheet is scratch space, which is free again by the time a child is ticked.
type ScoreSheet struct{ Latest, Best, Held [ChunkSize]float64 }

func (e *Evaluator) ScoreSheet() *ScoreSheet {
	if e.scores == nil {
		e.scores = new(ScoreSheet)
	}
	return e.scores
}
