package bt

import (
	"slices"
	"time"
	"unique"

	"github.com/thicket/thicket/internal/tree/expr"
	"github.com/thicket/thicket/internal/tree/model"
)

// formula is an expression with the places of its variables.
type formula struct {
	*model.Expression
	variables []*variable
}

func (c *compiler) bindExpression(n *instr, param string, e *model.Expression, at origin) *formula {
	f := &formula{Expression: e}
	if e.Mistake != "" {
		c.complain(n, at, false, "param %q: %s", param, e.Mistake)
	}
	if e.Program == nil {
		return f
	}
	if e.Truncated && c.checking {
		c.complain(n, at, true, "%q is an int, which drops any fraction of %q; %s", param, e.Text, fractionAdvice)
	}
	for _, k := range e.Variables {
		f.variables = append(f.variables, c.declare(n, k))
	}
	for _, component := range slices.Concat(e.Program.Own, e.Program.Others) {
		if _, described := component.Handle.(model.NamedNeed); described && !c.checking && !c.dryRun {
			c.complain(n, at, false, "the component %s is only described by a catalog file; add its ecs.Fields to the catalog", component.Name)
		}
	}
	// Another worker's leaves may be writing those components. Positions are the movement system's.
	c.serial = c.serial || slices.ContainsFunc(e.Program.Others, func(other *expr.Component) bool {
		return other.Name != expr.Position.Name || expr.KindOf(other.Type) != expr.Point
	})
	return f
}

// computed is a param that is worked out before its node is ticked, into a column that the node reads as a variable.
// The column is kept and saved, so that a hook sees what the last tick saw.
type computed struct {
	*formula
	column   int
	onEntry  bool
	perChild bool // so an absent entity makes it zero, and does not fail the node
}

func (c *compiler) reserveResults(n *instr, f *field, from *formula, name string) *variable {
	v := &variable{key: &key{Name: unique.Make(from.Text), Type: from.Type}, column: len(c.columns), rows: ChunkSize - 1}
	c.columns = append(c.columns, column{typ: from.Type, owner: n, param: n.within + name})
	onEntry := f.Reading == model.OnEntry && n.within == ""
	n.computed, n.entersFirst = append(n.computed, computed{from, v.column, onEntry, f.PerChild}), n.entersFirst || onEntry
	return v
}

// computing is what is ticked in place of the op of a node with computed params.
type computing struct{}

func (computing) tick(e *Evaluator, n *instr, in Mask) (succeeded, running Mask) {
	absent := e.compute(n, in)
	e.halt(n, absent)
	if in = in.Minus(absent); in.Empty() {
		return Mask{}, Mask{}
	}
	return n.op.tick(e, n, in)
}

// compute returns the agents for which a param reads an absent entity.
func (e *Evaluator) compute(n *instr, in Mask) (absent Mask) {
	for _, p := range n.computed {
		agents := in.Minus(e.dropped).Minus(absent)
		if p.onEntry {
			agents = e.entering(n, agents)
		}
		if agents.Empty() {
			continue
		}
		missing := maskOfSet(e.machine(p.formula, agents).Store(p.Program, agents.words(), e.chunk.columns[p.column]))
		if !p.perChild {
			absent = absent.Or(missing)
			continue
		}
		for _, row := range e.rows(missing) {
			e.chunk.cell(p.column, row).SetZero()
		}
	}
	return absent
}

// holds returns those of in for which a param that is read on demand is true.
func (e *Evaluator) holds(p *Param[bool], in Mask) Mask {
	switch f := p.formula; {
	case in.Empty():
	case f != nil:
		holds, _ := e.machine(f, in).Test(f.Program, in.Minus(e.dropped).words())
		return maskOfSet(holds)
	case !p.isLiteral():
		e.restless = e.restless.Or(in)
		flags := p.in(e.chunk)
		for _, row := range e.rows(in) {
			e.marks[row] = mark(flags.At(row))
		}
		return e.marked(in)
	case p.literal[0]:
		return in
	}
	return Mask{}
}

// reckoner is an evaluator's machine for expressions, and what that reads the chunk through.
type reckoner struct {
	expr.Machine
	evaluator *Evaluator
	formula   *formula
	entities  *[ChunkSize]expr.ID
	values    any // a []any, boxed once
}

// machine readies the machine for a formula. Its agents stay awake, since the next tick may give another result.
func (e *Evaluator) machine(f *formula, agents Mask) *expr.Machine {
	if e.reckoner == nil {
		e.reckoner = &reckoner{evaluator: e}
		e.reckoner.Source = e.reckoner
		if host, ok := e.host.(interface{ ExprWorld() expr.World }); ok {
			e.reckoner.World = host.ExprWorld()
		}
	}
	e.reckoner.formula, e.restless = f, e.restless.Or(agents)
	return &e.reckoner.Machine
}

func (r *reckoner) Column(variable int) (slice any, shared bool) {
	v := r.formula.variables[variable]
	c := r.evaluator.chunk
	if squads, ok := c.columns[v.column].(*squadColumn); ok {
		return squads.all(c), false
	}
	return c.columns[v.column], v.shared
}

func (r *reckoner) Now() time.Duration { return r.evaluator.now }

func (r *reckoner) Random(row uint8) float64 { return r.evaluator.random(Row(row)) }
