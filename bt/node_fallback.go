package bt

import (
	"reflect"
	"slices"

	"github.com/thicket/thicket/internal/tree/value"
)

// Fallback returns a [Random] or a [Utility] that, when a child fails, tries the next draw or the runner-up in the
// same tick. It fails when all have. A Random does not draw again a child that has failed since it started. A Utility tries
// better children first on every tick, as a Selector does, and halts its running child only when one of them does not fail.
// Fallback panics for any other node.
func Fallback(node Node) Node {
	original := sourceOf(node)
	if original == nil {
		return nil
	}
	at := slices.IndexFunc(original.Kind.Fields, func(f *field) bool { return f.Name == "fallback" })
	if at < 0 || !original.Kind.BuiltIn() {
		panic("thicket: " + original.Kind.Name + " has no fallback")
	}
	changed := *original
	changed.Args = slices.Clone(changed.Args)
	changed.Args[at] = arg{Literal: value.Clone(reflect.ValueOf(true))}
	return written{&changed}
}

// fallbackUtility is a Utility with a fallback. It keeps every score, since its children are ticked between the choices.
type fallbackUtility utilityParams

func (u *fallbackUtility) tick(e *Evaluator, n *instr, in Mask) (succeeded, running Mask) {
	e.restless = e.restless.Or(in)
	count, below := len(n.children), len(e.numbers)
	e.numbers = slices.Grow(e.numbers, count*ChunkSize)[:below+count*ChunkSize]
	scores, sets := e.numbers[below:], e.borrowMasks(3*count)
	untried, chosen, kept := sets[:count], sets[count:2*count], sets[2*count:]
	for i := range untried {
		untried[i] = u.Scores[i].read(e, in, (*[ChunkSize]float64)(scores[i*ChunkSize:]))
	}
	sheet := e.scoreSheet()
	for choosing := in; !choosing.Empty(); {
		sheet.choose(e, n, choosing, chosen, &u.Margin, func(child int) Mask {
			copy(sheet.latest[:], scores[child*ChunkSize:])
			return choosing.And(untried[child])
		})
		choosing = Mask{}
		for i, child := range n.children {
			ok, busy := e.tick(child, chosen[i])
			succeeded, running, kept[i] = succeeded.Or(ok), running.Or(busy), kept[i].Or(busy)
			choosing, untried[i] = choosing.Or(chosen[i].Minus(ok).Minus(busy)), untried[i].Minus(chosen[i])
		}
	}
	for i, child := range n.children {
		e.halt(child, in.Minus(kept[i]))
	}
	e.returnMasks(sets)
	e.numbers = e.numbers[:below]
	return succeeded, running
}
