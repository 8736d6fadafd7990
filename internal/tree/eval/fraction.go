package eval

import (
	"fmt"
	"math"
	"reflect"

	"github.com/thicket/thicket/internal/tree/expr"
	"github.com/thicket/thicket/internal/tree/value"
)

const fractionAdvice = "say what is meant with floor(), round() or ceil()"

// warnOfSignalledFractions finds a Signal whose value an int variable of the same tree would receive without its fraction.
func (c *Compiler) warnOfSignalledFractions() {
	const eventParam, valueParam = 0, 2
	ints := map[string]*key{} // by event
	for _, col := range c.Columns {
		if k := col.variable; k != nil && k.Event != "" && k.Operand().Whole {
			ints[k.Event] = k
		}
	}
	for _, n := range c.Nodes {
		if n.Spec.Kind.Name != "Signal" || !n.Spec.Kind.BuiltIn() || !n.Spec.Args[eventParam].Literal.IsValid() {
			continue
		}
		carried := n.Spec.Args[valueParam]
		if k := ints[n.Spec.Args[eventParam].Literal.String()]; k != nil && mayHaveFraction(carried) {
			c.Complain(n, carried.Origin, true, "variable %q receives this value and is an int, which drops any fraction; %s", k.Name.Value(), fractionAdvice)
		}
	}
}

// lostFraction tells of a value that an event has carried into an int, if it was not whole. It leaves out the value,
// so that a stream of them is one mistake.
func lostFraction(tree, event string, carried reflect.Value, into *key) error {
	if !carried.CanFloat() || carried.Float() == math.Trunc(carried.Float()) || !expr.IsWhole(into.Type) {
		return nil
	}
	return fmt.Errorf("tree %q: the event %q carried a number into variable %q, an int, so %w", tree, event, into.Name.Value(), expr.ErrFraction)
}

func mayHaveFraction(a Arg) bool {
	switch {
	case a.Expr != nil:
		return a.Expr.Program.Kind == expr.Number && !a.Expr.Program.Whole
	case a.Variable != nil:
		v := a.Variable.Operand()
		return v.Kind == expr.Number && !v.Whole
	case a.Literal.IsValid():
		n, _ := value.Number(a.Literal.Elem()) // a file's is an any
		return n != math.Trunc(n)
	}
	return false
}
