package ecs

import (
	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
)

// Score returns a scoring function for [bt.Scored]. score runs on the world's goroutine, on every tick
// of its Utility, and may touch anything. uses declares the variables that it reads.
func Score(name string, score func(a *Agent) float64, uses ...bt.Variable) bt.Scorer {
	return bt.NewScorer(bt.ScorerSpec[None]{Name: name, Uses: uses, Score: func(b *bt.Batch, _ *None, scores []float64) {
		visitor{tick: func(a *Agent) bt.Status {
			scores[a.row] = score(a)
			return bt.Success
		}}.each(b, b.Rows())
	}})(None{})
}

// Scorer defines a scoring function that has params or works on batches. The fields are as in [Leaf].
type Scorer[P any] struct {
	Name, Doc string
	Parallel  bool
	Uses      []bt.Variable
	Needs     []donburi.IComponentType
	// Batch sets each agent's entry in scores, which is indexed by row and starts at 0.
	Batch func(b *Batch, p *P, scores []float64)
}

// DefineScorer makes a type of scoring function. The result takes its params.
func DefineScorer[P any](scorer Scorer[P]) func(params P) bt.Scorer {
	def := bt.ScorerSpec[P]{Name: scorer.Name, Doc: scorer.Doc, Parallel: scorer.Parallel, Uses: scorer.Uses, Needs: needsOf(scorer.Needs, false)}
	if scorer.Batch != nil {
		def.Score = func(b *bt.Batch, p *P, scores []float64) {
			serve(batchOf(b), reachOf(scorer.Parallel), scorer.Batch, p, scores, nil)
		}
	}
	return bt.NewScorer(def)
}
