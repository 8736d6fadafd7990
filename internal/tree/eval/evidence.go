package eval

import (
	"reflect"
	"strings"
	"time"

	"github.com/thicket/thicket/internal/tree/evidence"
	"github.com/thicket/thicket/internal/tree/model"
)

// explainer is an op that can say why it has failed or is running. A reason for failing counts only if no child was ticked.
type explainer interface {
	Reason(e *Evaluator, n *Instr, row Row, running bool) string
}

// NoteFacts notes a fact for each of some agents that is being inquired about.
func (e *Evaluator) NoteFacts(n *Instr, agents Mask, fact func(row Row) evidence.Fact) {
	for rest := agents.And(e.Subjects).Minus(e.dropped); !rest.Empty(); rest = rest.Minus(Mask{}.With(rest.first())) {
		if f := fact(rest.first()); f != (evidence.Fact{}) {
			f.Node = n.Index
			e.Observer.Note(rest.first(), f)
		}
	}
}

// noteParams comes before a node's tick, while its params read what the node is about to.
func (e *Evaluator) noteParams(n *Instr, in Mask) {
	e.Observer.Reached(n.Index)
	if e.Subjects.Empty() {
		return
	}
	e.NoteFacts(n, in, func(row Row) evidence.Fact {
		varies := false
		text := n.summary(func(f *Field, b Binding) string {
			switch {
			case f.Reading == model.OnEntry && e.Masks[n.Index].Has(row), f.Reading == model.OnDemand && !n.Spec.Kind.BuiltIn():
			case f.Form == model.VariableOnly && !f.ReadOnly:
			case b.Formula != nil || b.Variable != nil:
				varies = true
				return e.WithValues(b, row)
			}
			return ""
		})
		if !varies {
			return evidence.Fact{}
		}
		return evidence.Fact{Kind: evidence.Params, Text: text}
	})
}

// noteReasons comes after a node's tick.
func (e *Evaluator) noteReasons(n *Instr, unsuccessful, running Mask) {
	if e.Subjects.Empty() {
		return
	}
	if r, ok := n.op.(explainer); ok {
		e.NoteFacts(n, unsuccessful, func(row Row) (fact evidence.Fact) {
			if text := r.Reason(e, n, row, running.Has(row)); text != "" {
				fact = evidence.Fact{Kind: evidence.Reason, Text: text}
			}
			return fact
		})
	}
}

// WithValues writes a variable or an expression with each value that it reads, as in "Health.HP 42 < 30".
func (e *Evaluator) WithValues(b Binding, row Row) string {
	if v := b.Variable; b.Formula == nil && v != nil {
		return v.Name.Value() + " " + evidence.Display(e.Chunk.Cell(v.Column, row&v.Rows))
	} else if b.Formula == nil {
		return ""
	}
	var out strings.Builder
	text, done := []rune(b.Formula.Text), 0
	e.Machine(b.Formula, Mask{}).Readings(b.Formula.Program, row, func(start, end int, value any) {
		if e.Subjects.Has(row) {
			e.Observer.Note(row, evidence.ReadingOf(string(text[start:end]), value))
		}
		out.WriteString(string(text[done:end]))
		if done = end; value == nil {
			out.WriteString(" (none)")
		} else {
			out.WriteString(" " + evidence.Display(reflect.ValueOf(value)))
		}
	})
	return out.String() + string(text[done:])
}

// Until writes how long it is to a deadline.
func (e *Evaluator) Until(deadline time.Duration) string {
	if deadline == never {
		return "ever"
	}
	return (deadline - e.Now).Round(100 * time.Millisecond).String()
}

// Explained reports whether a tool wants to know why an agent's leaf has its result.
func (b *Batch) Explained(row Row) bool {
	return b.evaluator.Observer != nil && b.evaluator.Subjects.Has(row)
}

// Explain tells it.
func (b *Batch) Explain(row Row, reason string) {
	b.evaluator.NoteFacts(b.node, Mask{}.With(row), func(Row) evidence.Fact { return evidence.Fact{Kind: evidence.Reason, Text: reason} })
}
