package ecs

import (
	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
)

// typed is a function of some components, as a loop that puts its result for each row of a batch in out.
type typed[R any] struct {
	needs []donburi.IComponentType
	loop  func(b *Batch, out *[bt.ChunkSize]R) // nil if the function is
}

func typedCondition(name string, uses []bt.Variable, t typed[bool]) bt.Node {
	leaf := Leaf[None, None]{Name: name, Condition: true, Parallel: true, Uses: uses}
	if t.loop != nil {
		leaf.Batch = func(b *Batch, _ *None, _ []None) {
			passed := &b.worker.passed
			t.loop(b, passed)
			for _, row := range b.Rows() {
				b.Set(row, bt.SuccessIf(passed[row]))
			}
		}
	}
	return Define(leaf)
}

func typedAction(name string, uses []bt.Variable, t typed[bt.Status]) bt.Node {
	leaf := Leaf[None, None]{Name: name, Parallel: true, Uses: uses}
	if t.loop != nil {
		leaf.Batch = func(b *Batch, _ *None, _ []None) {
			results := &b.worker.results
			t.loop(b, results)
			for _, row := range b.Rows() {
				b.Set(row, valid(results[row]))
			}
		}
	}
	return Define(leaf)
}

func typedScorer(name string, uses []bt.Variable, t typed[float64]) bt.Scorer {
	scorer := Scorer[None]{Name: name, Parallel: true, Uses: uses}
	if t.loop != nil {
		scorer.Batch = func(b *Batch, _ *None, scores []float64) { t.loop(b, (*[bt.ChunkSize]float64)(scores)) }
	}
	return DefineScorer(scorer)(None{})
}

// The three below take either form of function, which the callers' constraints have checked.
// Each notes the row before it calls, so that a panic is laid at the right agent's door.

func over1[R, A any](a *donburi.ComponentType[A], function any) typed[R] {
	t := typed[R]{needs: []donburi.IComponentType{a}}
	if f, _ := function.(func(*A) R); f != nil {
		t.loop = func(batch *Batch, out *[bt.ChunkSize]R) {
			as, at := Need(batch, a), &batch.worker.agent.row
			for _, row := range batch.Rows() {
				*at = row
				out[row] = f(as.At(row))
			}
		}
	} else if f, _ := function.(func(*Agent, *A) R); f != nil {
		t.loop = func(batch *Batch, out *[bt.ChunkSize]R) {
			as := Need(batch, a)
			for _, row := range batch.Rows() {
				out[row] = f(batch.Agent(row), as.At(row))
			}
		}
	}
	return t
}

func over2[R, A, B any](a *donburi.ComponentType[A], b *donburi.ComponentType[B], function any) typed[R] {
	t := typed[R]{needs: []donburi.IComponentType{a, b}}
	if f, _ := function.(func(*A, *B) R); f != nil {
		t.loop = func(batch *Batch, out *[bt.ChunkSize]R) {
			as, bs, at := Need(batch, a), Need(batch, b), &batch.worker.agent.row
			for _, row := range batch.Rows() {
				*at = row
				out[row] = f(as.At(row), bs.At(row))
			}
		}
	} else if f, _ := function.(func(*Agent, *A, *B) R); f != nil {
		t.loop = func(batch *Batch, out *[bt.ChunkSize]R) {
			as, bs := Need(batch, a), Need(batch, b)
			for _, row := range batch.Rows() {
				out[row] = f(batch.Agent(row), as.At(row), bs.At(row))
			}
		}
	}
	return t
}

func over3[R, A, B, C any](a *donburi.ComponentType[A], b *donburi.ComponentType[B], c *donburi.ComponentType[C], function any) typed[R] {
	t := typed[R]{needs: []donburi.IComponentType{a, b, c}}
	if f, _ := function.(func(*A, *B, *C) R); f != nil {
		t.loop = func(batch *Batch, out *[bt.ChunkSize]R) {
			as, bs, cs, at := Need(batch, a), Need(batch, b), Need(batch, c), &batch.worker.agent.row
			for _, row := range batch.Rows() {
				*at = row
				out[row] = f(as.At(row), bs.At(row), cs.At(row))
			}
		}
	} else if f, _ := function.(func(*Agent, *A, *B, *C) R); f != nil {
		t.loop = func(batch *Batch, out *[bt.ChunkSize]R) {
			as, bs, cs := Need(batch, a), Need(batch, b), Need(batch, c)
			for _, row := range batch.Rows() {
				out[row] = f(batch.Agent(row), as.At(row), bs.At(row), cs.At(row))
			}
		}
	}
	return t
}
