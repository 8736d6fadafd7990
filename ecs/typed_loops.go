package ecs

import (
	"encoding/binary"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/internal/storage"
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
			results, rows := b.inner.Results(), b.Rows()
			t.loop(b, storage.At[[bt.ChunkSize]bool](storage.Pointer(results)))
			for i := 0; i <= int(rows[len(rows)-1]); i += 8 { // bt.SuccessIf, eight at a time
				binary.LittleEndian.PutUint64(results[i:], uint64(bt.Failure)*0x0101010101010101-binary.LittleEndian.Uint64(results[i:]))
			}
		}
	}
	return Define(leaf)
}

func typedAction(name string, uses []bt.Variable, t typed[bt.Status]) bt.Node {
	leaf := Leaf[None, None]{Name: name, Parallel: true, Uses: uses}
	if t.loop != nil {
		leaf.Batch = func(b *Batch, _ *None, _ []None) {
			t.loop(b, storage.At[[bt.ChunkSize]bt.Status](storage.Pointer(b.inner.Results())))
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
// They are not inlined, because the compiler does not inline calls in the copy of a closure.

//go:noinline
func over1[R, A any](a *donburi.ComponentType[A], function any) typed[R] {
	t := typed[R]{needs: []donburi.IComponentType{a}}
	if f, _ := function.(func(*A) R); f != nil {
		t.loop = func(batch *Batch, out *[bt.ChunkSize]R) {
			as := batch.need(a).Pointers
			for _, row := range batch.Rows() {
				out[row] = f((*A)(as[row]))
			}
		}
	} else if f, _ := function.(func(*Agent, *A) R); f != nil {
		t.loop = func(batch *Batch, out *[bt.ChunkSize]R) {
			as := batch.need(a).Pointers
			for _, row := range batch.Rows() {
				out[row] = f(batch.Agent(row), (*A)(as[row]))
			}
		}
	}
	return t
}

//go:noinline
func over2[R, A, B any](a *donburi.ComponentType[A], b *donburi.ComponentType[B], function any) typed[R] {
	t := typed[R]{needs: []donburi.IComponentType{a, b}}
	if f, _ := function.(func(*A, *B) R); f != nil {
		t.loop = func(batch *Batch, out *[bt.ChunkSize]R) {
			as, bs := batch.need(a).Pointers, batch.need(b).Pointers
			for _, row := range batch.Rows() {
				out[row] = f((*A)(as[row]), (*B)(bs[row]))
			}
		}
	} else if f, _ := function.(func(*Agent, *A, *B) R); f != nil {
		t.loop = func(batch *Batch, out *[bt.ChunkSize]R) {
			as, bs := batch.need(a).Pointers, batch.need(b).Pointers
			for _, row := range batch.Rows() {
				out[row] = f(batch.Agent(row), (*A)(as[row]), (*B)(bs[row]))
			}
		}
	}
	return t
}

//go:noinline
func over3[R, A, B, C any](a *donburi.ComponentType[A], b *donburi.ComponentType[B], c *donburi.ComponentType[C], function any) typed[R] {
	t := typed[R]{needs: []donburi.IComponentType{a, b, c}}
	if f, _ := function.(func(*A, *B, *C) R); f != nil {
		t.loop = func(batch *Batch, out *[bt.ChunkSize]R) {
			as, bs, cs := batch.need(a).Pointers, batch.need(b).Pointers, batch.need(c).Pointers
			for _, row := range batch.Rows() {
				out[row] = f((*A)(as[row]), (*B)(bs[row]), (*C)(cs[row]))
			}
		}
	} else if f, _ := function.(func(*Agent, *A, *B, *C) R); f != nil {
		t.loop = func(batch *Batch, out *[bt.ChunkSize]R) {
			as, bs, cs := batch.need(a).Pointers, batch.need(b).Pointers, batch.need(c).Pointers
			for _, row := range batch.Rows() {
				out[row] = f(batch.Agent(row), (*A)(as[row]), (*B)(bs[row]), (*C)(cs[row]))
			}
		}
	}
	return t
}
