package bt

import (
	"fmt"
	"slices"

	"github.com/thicket/thicket/internal/suggest"
)

// Subtree runs another tree and returns its result. Each call has state of its own. The subtree's
// variables are private to the call, unless a setting from [Var.From] ties one to a variable of the caller;
// [Var.Is] gives one another starting value. World-wide variables are shared as ever.
func Subtree(tree *Tree, settings ...Setting) Node {
	if tree == nil {
		return nil
	}
	s := subtreeType.node(noParams{})
	s.call = &call{name: tree.Name(), callee: tree.program.document}
	for _, setting := range slices.Concat(tree.settings, settings) {
		s.call.settings = setting.into(s.call.settings)
	}
	return s
}

// call is what a Subtree node has in place of params and children.
type call struct {
	name     string
	callee   *document // nil if it could not be loaded
	settings []Setting
}

var subtreeType = define("Subtree", Action, "Runs another tree.",
	func(*compiler, *instr, *noParams) op { return rewrite{Success, Failure} })

// enter makes the scope for one call of a subtree.
func (c *compiler) enter(n *instr) *scope {
	call := n.spec.call
	inner := &scope{document: call.callee, call: n, prefix: n.scope.nextPrefix(call.name)}
	inside := &instr{scope: inner}
	for _, s := range call.settings {
		name := s.key.name.Value()
		own := call.callee.variable(name)
		switch {
		case own == nil:
			c.complain(n, s.origin, false, "tree %q has no variable %q%s", call.name, name, suggest.Hint(name, call.callee.variableNames()))
		case own.typ != s.key.typ:
			c.complain(n, s.origin, false, "variable %q of tree %q is a %s, not a %s", name, call.name, own.typ, s.key.typ)
		case own.world:
			c.complain(n, s.origin, false, "variable %q of tree %q is world-wide, so a call cannot set it", name, call.name)
		case s.source != nil:
			outer := c.declare(n, s.source)
			c.addVariable(inner, &variable{key: own, column: outer.column, rows: outer.rows})
		default:
			private := *own
			private.initial = s.value
			c.declare(inside, &private)
		}
	}
	for _, k := range call.callee.variables {
		if !c.overLimit {
			c.declare(inside, k)
		}
	}
	return inner
}

func (s *scope) nextPrefix(subtree string) string {
	if s.calls == nil {
		s.calls = map[string]int{}
	}
	if s.calls[subtree]++; s.calls[subtree] > 1 {
		return fmt.Sprintf("%s%s#%d/", s.prefix, subtree, s.calls[subtree])
	}
	return s.prefix + subtree + "/"
}

func (d *document) variable(name string) *key {
	for _, k := range d.variables {
		if k.name.Value() == name {
			return k
		}
	}
	return nil
}

func (d *document) variableNames() []string {
	names := make([]string, len(d.variables))
	for i, k := range d.variables {
		names[i] = k.name.Value()
	}
	return names
}
