package ecs

import (
	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/internal/frame/think"
	"github.com/thicket/thicket/internal/tree/eval"
	"github.com/thicket/thicket/internal/world"
)

// Score returns a scoring function for [bt.Scored]. score runs on the world's goroutine, on every tick
// of its Utility, and may touch anything. uses declares the variables that it reads.
func Score(name string, score func(a *Agent) float64, uses ...bt.Variable) bt.Scorer {
	return eval.NewScorer(eval.ScorerSpec[None]{Name: name, Uses: uses, Score: func(b *eval.Batch, _ *None, scores []float64) {
		visitor{Tick: func(a *Agent) bt.Status {
			scores[a.engine().Row()] = score(a)
			return bt.Success
		}}.each(batchOf(b))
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
	def := eval.ScorerSpec[P]{Name: scorer.Name, Doc: scorer.Doc, Parallel: scorer.Parallel, Uses: scorer.Uses, Needs: world.NeedsOf(scorer.Needs, false)}
	if scorer.Batch != nil {
		def.Score = func(inner *eval.Batch, p *P, scores []float64) {
			b := batchOf(inner)
			think.Serve(b.engine(), think.ReachOf(scorer.Parallel), scorer.Batch, b, p, scores, nil)
		}
	}
	return eval.NewScorer(def)
}
