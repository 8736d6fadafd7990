package ecs

import (
	"encoding/binary"
	"math"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/internal/frame/think"
	"github.com/thicket/thicket/internal/tree/eval"
	"github.com/thicket/thicket/internal/world"
	"github.com/thicket/thicket/internal/world/storage"
)

// typed is a function of some components, as a loop that puts its result for each row of a batch in out.
type typed[R any] struct {
	needs []donburi.IComponentType
	loop  func(b *Batch, out *[bt.ChunkSize]R, _ []None) // nil if the function is
}

// serve runs the loop. It keeps no count of its rows, so one that panics is known as the first after those answered.
func (t typed[R]) serve(b *Batch, out *[bt.ChunkSize]R, answered func(bt.Row) bool) {
	think.Serve(b.engine(), think.SeldomMore, t.loop, b, out, nil, func(rows []bt.Row) int {
		at := len(rows) - 1
		for at > 0 && !answered(rows[at-1]) {
			at--
		}
		return at
	})
}

func (t typed[R]) leaf(name string, condition bool, uses []bt.Variable, tick func(*eval.Batch, *None, []None)) bt.Node {
	def := eval.LeafSpec[None, None]{Name: name, Condition: condition, Parallel: true, OnRequest: true, Uses: uses, Needs: world.NeedsOf(t.needs, true)}
	if t.loop != nil {
		def.Decide = tick
	}
	return eval.NewLeaf(def)
}

func typedCondition(name string, uses []bt.Variable, t typed[bool]) bt.Node {
	const failures = uint64(bt.Failure) * 0x0101010101010101 // which is neither true nor false
	return t.leaf(name, true, uses, func(b *eval.Batch, _ *None, _ []None) {
		results, rows := b.Results(), b.Rows()
		last := int(rows[len(rows)-1])
		for i := 0; i <= last; i += 8 {
			binary.LittleEndian.PutUint64(results[i:], failures)
		}
		t.serve(batchOf(b), storage.At[[bt.ChunkSize]bool](storage.Pointer(results)), func(row bt.Row) bool { return results[row] <= 1 })
		for i := 0; i <= last; i += 8 { // bt.SuccessIf, eight at a time
			binary.LittleEndian.PutUint64(results[i:], failures-binary.LittleEndian.Uint64(results[i:]))
		}
	})
}

func typedAction(name string, uses []bt.Variable, t typed[bt.Status]) bt.Node {
	return t.leaf(name, false, uses, func(b *eval.Batch, _ *None, _ []None) {
		results := storage.At[[bt.ChunkSize]bt.Status](storage.Pointer(b.Results()))
		t.serve(batchOf(b), results, func(row bt.Row) bool { return results[row] != 0 })
	})
}

func typedScorer(name string, uses []bt.Variable, t typed[float64]) bt.Scorer {
	const unscored = 0x7ff8_0000_5c07_e000 // a NaN that no arithmetic gives
	def := eval.ScorerSpec[None]{Name: name, Parallel: true, OnRequest: true, Uses: uses, Needs: world.NeedsOf(t.needs, true)}
	if t.loop != nil {
		def.Score = func(b *eval.Batch, _ *None, scores []float64) {
			out := (*[bt.ChunkSize]float64)(scores)
			for _, row := range b.Rows() {
				out[row] = math.Float64frombits(unscored)
			}
			t.serve(batchOf(b), out, func(row bt.Row) bool { return math.Float64bits(out[row]) != unscored })
		}
	}
	return eval.NewScorer(def)(None{})
}

// The three below take either form of function, which the callers' constraints have checked.
// gone is the result for an agent that an earlier one of the batch has removed.
// They are not inlined, because the compiler does not inline calls in the copy of a closure.

//go:noinline
func over1[R, A any](a *donburi.ComponentType[A], function any, gone R) typed[R] {
	t := typed[R]{needs: []donburi.IComponentType{a}}
	if f, _ := function.(func(*A) R); f != nil {
		t.loop = func(batch *Batch, out *[bt.ChunkSize]R, _ []None) {
			as := batch.engine().Column(a, true).Pointers
			all := batch.engine().State().Entities
			removals := all.Removals
			for _, row := range batch.Rows() {
				if all.Removals == removals || all.Alive(batch.Entity(row)) {
					out[row] = f((*A)(as[row]))
				} else {
					out[row] = gone
				}
			}
		}
	} else if f, _ := function.(func(*Agent, *A) R); f != nil {
		t.loop = func(batch *Batch, out *[bt.ChunkSize]R, _ []None) {
			as := batch.engine().Column(a, true).Pointers
			for _, row := range batch.Rows() {
				if agent := batch.Agent(row); batch.Alive(agent.Entity()) {
					out[row] = f(agent, (*A)(as[row]))
				} else {
					out[row] = gone
				}
			}
		}
	}
	return t
}

//go:noinline
func over2[R, A, B any](a *donburi.ComponentType[A], b *donburi.ComponentType[B], function any, gone R) typed[R] {
	t := typed[R]{needs: []donburi.IComponentType{a, b}}
	if f, _ := function.(func(*A, *B) R); f != nil {
		t.loop = func(batch *Batch, out *[bt.ChunkSize]R, _ []None) {
			as, bs := batch.engine().Column(a, true).Pointers, batch.engine().Column(b, true).Pointers
			all := batch.engine().State().Entities
			removals := all.Removals
			for _, row := range batch.Rows() {
				if all.Removals == removals || all.Alive(batch.Entity(row)) {
					out[row] = f((*A)(as[row]), (*B)(bs[row]))
				} else {
					out[row] = gone
				}
			}
		}
	} else if f, _ := function.(func(*Agent, *A, *B) R); f != nil {
		t.loop = func(batch *Batch, out *[bt.ChunkSize]R, _ []None) {
			as, bs := batch.engine().Column(a, true).Pointers, batch.engine().Column(b, true).Pointers
			for _, row := range batch.Rows() {
				if agent := batch.Agent(row); batch.Alive(agent.Entity()) {
					out[row] = f(agent, (*A)(as[row]), (*B)(bs[row]))
				} else {
					out[row] = gone
				}
			}
		}
	}
	return t
}

//go:noinline
func over3[R, A, B, C any](a *donburi.ComponentType[A], b *donburi.ComponentType[B], c *donburi.ComponentType[C], function any, gone R) typed[R] {
	t := typed[R]{needs: []donburi.IComponentType{a, b, c}}
	if f, _ := function.(func(*A, *B, *C) R); f != nil {
		t.loop = func(batch *Batch, out *[bt.ChunkSize]R, _ []None) {
			as, bs, cs := batch.engine().Column(a, true).Pointers, batch.engine().Column(b, true).Pointers, batch.engine().Column(c, true).Pointers
			all := batch.engine().State().Entities
			removals := all.Removals
			for _, row := range batch.Rows() {
				if all.Removals == removals || all.Alive(batch.Entity(row)) {
					out[row] = f((*A)(as[row]), (*B)(bs[row]), (*C)(cs[row]))
				} else {
					out[row] = gone
				}
			}
		}
	} else if f, _ := function.(func(*Agent, *A, *B, *C) R); f != nil {
		t.loop = func(batch *Batch, out *[bt.ChunkSize]R, _ []None) {
			as, bs, cs := batch.engine().Column(a, true).Pointers, batch.engine().Column(b, true).Pointers, batch.engine().Column(c, true).Pointers
			for _, row := range batch.Rows() {
				if agent := batch.Agent(row); batch.Alive(agent.Entity()) {
					out[row] = f(agent, (*A)(as[row]), (*B)(bs[row]), (*C)(cs[row]))
				} else {
					out[row] = gone
				}
			}
		}
	}
	return t
}
