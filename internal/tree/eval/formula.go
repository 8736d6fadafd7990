package eval

import (
	"slices"
	"time"
	"unique"

	"github.com/thicket/thicket/internal/tree/expr"
	"github.com/thicket/thicket/internal/tree/model"
)

// Formula is an expression with the places of its variables.
type Formula struct {
	*model.Expression
	variables []*Slot
}

func (c *Compiler) bindExpression(n *Instr, param string, e *model.Expression, at origin) *Formula {
	f := &Formula{Expression: e}
	if e.Mistake != "" {
		c.Complain(n, at, false, "param %q: %s", param, e.Mistake)
	}
	if e.Program == nil {
		return f
	}
	if e.Truncated && c.checking {
		c.Complain(n, at, true, "%q is an int, which drops any fraction of %q; %s", param, e.Text, fractionAdvice)
	}
	for _, k := range e.Variables {
		f.variables = append(f.variables, c.declare(n, k))
	}
	for _, component := range slices.Concat(e.Program.Own, e.Program.Others) {
		if _, described := component.Handle.(model.NamedNeed); described && !c.checking && !c.dryRun {
			c.Complain(n, at, false, "the component %s is only described by a catalog file; add its ecs.Fields to the catalog", component.Name)
		}
	}
	// Another worker's leaves may be writing those components. Positions are the movement system's.
	c.serial = c.serial || e.Program.Follows || slices.ContainsFunc(e.Program.Others, func(other *expr.Component) bool {
		return other.Name != expr.Position.Name || expr.KindOf(other.Type) != expr.Point
	})
	return f
}

// computed is a param that is worked out before its node is ticked, into a column that the node reads as a variable.
// The column is kept and saved, so that a hook sees what the last tick saw.
type computed struct {
	*Formula
	column   int
	onEntry  bool
	perChild bool // so an absent entity makes it zero, and does not fail the node
}

func (c *Compiler) reserveResults(n *Instr, f *Field, from *Formula, name string) *Slot {
	v := &Slot{key: &key{Name: unique.Make(from.Text), Type: from.Type}, Column: len(c.Columns), Rows: ChunkSize - 1}
	c.Columns = append(c.Columns, column{typ: from.Type, owner: n, param: n.within + name})
	onEntry := f.Reading == model.OnEntry && n.within == ""
	n.computed, n.entersFirst = append(n.computed, computed{from, v.Column, onEntry, f.PerChild}), n.entersFirst || onEntry
	return v
}

// computing is what is ticked in place of the op of a node with computed params.
type computing struct{}

func (computing) Tick(e *Evaluator, n *Instr, in Mask) (succeeded, running Mask) {
	absent := e.compute(n, in)
	e.HaltNode(n, absent)
	if in = in.Minus(absent); in.Empty() {
		return Mask{}, Mask{}
	}
	return n.op.Tick(e, n, in)
}

// compute returns the agents for which a param reads an absent entity.
func (e *Evaluator) compute(n *Instr, in Mask) (absent Mask) {
	for _, p := range n.computed {
		agents := in.Minus(e.dropped).Minus(absent)
		if p.onEntry {
			agents = e.Entering(n, agents)
		}
		if agents.Empty() {
			continue
		}
		missing := maskOfSet(e.Machine(p.Formula, agents).Store(p.Program, agents.words(), e.Chunk.columns[p.column]))
		if !p.perChild {
			absent = absent.Or(missing)
			continue
		}
		for _, row := range e.Rows(missing) {
			e.Chunk.Cell(p.column, row).SetZero()
		}
	}
	return absent
}

// Holds returns those of in for which a param that is read on demand is true.
func (e *Evaluator) Holds(p *Param[bool], in Mask) Mask {
	switch f := p.formula; {
	case in.Empty():
	case f != nil:
		holds, _ := e.Machine(f, in).Test(f.Program, in.Minus(e.dropped).words())
		return maskOfSet(holds)
	case !p.IsLiteral():
		e.Active = e.Active.Or(in)
		flags := p.In(e.Chunk)
		for _, row := range e.Rows(in) {
			e.Marks[row] = Mark(flags.At(row))
		}
		return e.Marked(in)
	case p.literal[0]:
		return in
	}
	return Mask{}
}

// exprSource is an evaluator's machine for expressions, and what that reads the chunk through.
type exprSource struct {
	expr.Machine
	evaluator *Evaluator
	formula   *Formula
	entities  *[ChunkSize]expr.ID
	values    any // a []any, boxed once
}

// Machine readies the machine for a formula. Its agents stay awake, since the next tick may give another result.
func (e *Evaluator) Machine(f *Formula, agents Mask) *expr.Machine {
	if e.exprs == nil {
		e.exprs = &exprSource{evaluator: e}
		e.exprs.Source, e.exprs.World = e.exprs, e.Host.ExprWorld()
	}
	e.exprs.formula, e.Active = f, e.Active.Or(agents)
	return &e.exprs.Machine
}

func (r *exprSource) Column(variable int) (slice any, shared bool) {
	v := r.formula.variables[variable]
	c := r.evaluator.Chunk
	if squads, ok := c.columns[v.Column].(*squadColumn); ok {
		return squads.all(c), false
	}
	return c.columns[v.Column], v.shared
}

func (r *exprSource) Now() time.Duration { return r.evaluator.Now }

func (r *exprSource) Random(row uint8) float64 { return r.evaluator.Random(row) }
