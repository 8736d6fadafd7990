package bt

import (
	"reflect"
	"strings"
	"time"

	"github.com/thicket/thicket/internal/tree/evidence"
	"github.com/thicket/thicket/internal/tree/model"
)

// reasoner is an op that can say why it has failed or is running. A reason for failing counts only if no child was ticked.
type reasoner interface {
	reason(e *Evaluator, n *instr, row Row, running bool) string
}

// testify notes a fact for each of some agents that is being inquired about.
func (e *Evaluator) testify(n *instr, agents Mask, fact func(row Row) evidence.Fact) {
	for rest := agents.And(e.subjects).Minus(e.dropped); !rest.Empty(); rest = rest.Minus(Mask{}.With(rest.first())) {
		if f := fact(rest.first()); f != (evidence.Fact{}) {
			f.Node = n.index
			e.inquirer.Note(uint8(rest.first()), f)
		}
	}
}

// introduce comes before a node's tick, while its params read what the node is about to.
func (e *Evaluator) introduce(n *instr, in Mask) {
	e.inquirer.Reached(n.index)
	if e.subjects.Empty() {
		return
	}
	e.testify(n, in, func(row Row) evidence.Fact {
		varies := false
		text := n.summary(func(f *field, b binding) string {
			switch {
			case f.Reading == model.OnEntry && e.masks[n.index].Has(row), f.Reading == model.OnDemand && !n.spec.Kind.BuiltIn():
			case f.Form == model.VariableOnly && !f.ReadOnly:
			case b.formula != nil || b.variable != nil:
				varies = true
				return e.withValues(b, row)
			}
			return ""
		})
		if !varies {
			return evidence.Fact{}
		}
		return evidence.Fact{Kind: evidence.Params, Text: text}
	})
}

// account comes after a node's tick.
func (e *Evaluator) account(n *instr, unsuccessful, running Mask) {
	if e.subjects.Empty() {
		return
	}
	if r, ok := n.op.(reasoner); ok {
		e.testify(n, unsuccessful, func(row Row) (fact evidence.Fact) {
			if text := r.reason(e, n, row, running.Has(row)); text != "" {
				fact = evidence.Fact{Kind: evidence.Reason, Text: text}
			}
			return fact
		})
	}
}

// withValues writes a variable or an expression with each value that it reads, as in "Health.HP 42 < 30".
func (e *Evaluator) withValues(b binding, row Row) string {
	if v := b.variable; b.formula == nil && v != nil {
		return v.Name.Value() + " " + evidence.Display(e.chunk.cell(v.column, row&v.rows))
	} else if b.formula == nil {
		return ""
	}
	var out strings.Builder
	text, done := []rune(b.formula.Text), 0
	e.machine(b.formula, Mask{}).Readings(b.formula.Program, uint8(row), func(end int, value any) {
		out.WriteString(string(text[done:end]))
		if done = end; value == nil {
			out.WriteString(" (none)")
		} else {
			out.WriteString(" " + evidence.Display(reflect.ValueOf(value)))
		}
	})
	return out.String() + string(text[done:])
}

// until writes how long it is to a deadline.
func (e *Evaluator) until(deadline time.Duration) string {
	if deadline == never {
		return "ever"
	}
	return (deadline - e.now).Round(100 * time.Millisecond).String()
}
