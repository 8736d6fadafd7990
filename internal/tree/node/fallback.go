package node

import (
	"reflect"
	"slices"

	"github.com/thicket/thicket/internal/tree/eval"
	"github.com/thicket/thicket/internal/tree/model"
	"github.com/thicket/thicket/internal/tree/value"
)

func Fallback(node eval.Node) eval.Node {
	original := eval.SourceOf(node)
	if original == nil {
		return nil
	}
	at := slices.IndexFunc(original.Kind.Fields, func(f *model.Field) bool { return f.Name == "fallback" })
	if at < 0 || !original.Kind.BuiltIn() {
		panic("thicket: " + original.Kind.Name + " has no fallback")
	}
	changed := *original
	changed.Args = slices.Clone(changed.Args)
	changed.Args[at] = model.Arg{Literal: value.Clone(reflect.ValueOf(true))}
	return eval.NodeOf(&changed)
}

// fallbackUtility is a Utility with a fallback. It keeps every score, since its children are ticked between the choices.
type fallbackUtility UtilityParams

func (u *fallbackUtility) Tick(e *eval.Evaluator, n *eval.Instr, in eval.Mask) (succeeded, running eval.Mask) {
	e.Active = e.Active.Or(in)
	count, below := len(n.Children), len(e.Numbers)
	e.Numbers = slices.Grow(e.Numbers, count*eval.ChunkSize)[:below+count*eval.ChunkSize]
	scores, sets := e.Numbers[below:], e.BorrowMasks(3*count)
	untried, chosen, kept := sets[:count], sets[count:2*count], sets[2*count:]
	for i := range untried {
		untried[i] = u.Scores[i].Read(e, in, (*[eval.ChunkSize]float64)(scores[i*eval.ChunkSize:]))
	}
	sheet := e.ScoreSheet()
	for choosing := in; !choosing.Empty(); {
		choose(sheet, e, n, choosing, chosen, &u.Margin, func(child int) eval.Mask {
			copy(sheet.Latest[:], scores[child*eval.ChunkSize:])
			return choosing.And(untried[child])
		})
		choosing = eval.Mask{}
		for i, child := range n.Children {
			ok, busy := e.TickNode(child, chosen[i])
			succeeded, running, kept[i] = succeeded.Or(ok), running.Or(busy), kept[i].Or(busy)
			choosing, untried[i] = choosing.Or(chosen[i].Minus(ok).Minus(busy)), untried[i].Minus(chosen[i])
		}
	}
	for i, child := range n.Children {
		e.HaltNode(child, in.Minus(kept[i]))
	}
	e.ReturnMasks(sets)
	e.Numbers = e.Numbers[:below]
	return succeeded, running
}
