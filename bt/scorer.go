package bt

import "math"

// Scorer is a scoring function, with its params, for a child of [Utility].
type Scorer struct{ spec *spec }

func (s Scorer) addTo(c *Catalog) { written(s).addTo(c) }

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
// It is for hosts; a game uses ecs.DefineScorer.
func NewScorer[P any](def ScorerSpec[P]) func(params P) Scorer {
	t := define(def.Name, Score, def.Doc, func(_ *compiler, n *instr, p *P) op {
		return scorerOp{node: n, call: func(b *Batch, scores []float64) { def.Score(b, p, scores) }}
	})
	describeLeaf(t.kind, def.Parallel, def.Uses, def.Needs)
	if t.OnRequest = def.OnRequest; def.Score == nil {
		t.Mistakes = append(t.Mistakes, "a scorer needs a function")
	}
	return func(params P) Scorer { return Scorer(t.node(params)) }
}

type scoring interface {
	// score returns the agents that get none, since a param reads an absent entity.
	score(e *Evaluator, in Mask, into []float64) (absent Mask)
}

// scorerOp is an op only so that it compiles as leaves do. It is never ticked.
type scorerOp struct {
	failing
	node *instr
	call func(b *Batch, scores []float64)
}

func (s scorerOp) score(e *Evaluator, in Mask, into []float64) (absent Mask) {
	clear(into)
	absent = e.compute(s.node, in)
	if live := in.Minus(e.dropped).Minus(absent); !live.Empty() {
		b := e.open(s.node, live)
		s.run(e, into)
		for _, row := range e.rows(b.aborted) {
			into[row] = math.NaN() // which loses to any other score
		}
	}
	return absent
}

func (s scorerOp) run(e *Evaluator, into []float64) {
	defer func() {
		if e.catcher != nil {
			e.contain(recover())
		}
	}()
	s.call(&e.batch, into)
}
