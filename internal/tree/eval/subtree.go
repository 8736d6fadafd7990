package eval

import (
	"fmt"
	"slices"

	"github.com/thicket/thicket/internal/base/suggest"
	"github.com/thicket/thicket/internal/tree/model"
)

// enter makes the scope for one call of a subtree.
func (c *Compiler) enter(n *Instr) *scope {
	call := n.Spec.Call
	inner := &scope{document: call.Callee, call: n, prefix: n.scope.nextPrefix(call.Name)}
	inside := &Instr{scope: inner}
	for _, s := range call.Settings {
		name := s.Key.Name.Value()
		own := call.Callee.Variable(name)
		switch {
		case own == nil:
			c.Complain(n, s.Origin, false, "tree %q has no variable %q%s", call.Name, name, suggest.Hint(name, call.Callee.VariableNames()))
		case own.Type != s.Key.Type:
			c.Complain(n, s.Origin, false, "variable %q of tree %q is a %s, not a %s", name, call.Name, own.Type, s.Key.Type)
		case own.Scope != model.TreeScope:
			c.Complain(n, s.Origin, false, "variable %q of tree %q is %s-wide, so a call cannot set it", name, call.Name, own.Scope)
		case s.Source != nil:
			c.addVariable(inner, c.declare(n, s.Source).as(own))
		case s.Expr != nil:
			n.computed = append(n.computed, computed{Formula: c.bindExpression(n, name, s.Expr, s.Origin), column: c.declare(inside, own).Column})
		default:
			private := *own
			private.Initial = s.Value
			c.declare(inside, &private)
		}
	}
	for _, k := range call.Callee.Variables {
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

// Call describes a call of the tree as a subtree.
func (t *Tree) Call(settings []Setting) *model.Call {
	call := &model.Call{Name: t.Name(), Callee: t.document(), Settings: slices.Clone(t.given)}
	for _, s := range settings {
		call.Settings = s.given.Into(call.Settings)
	}
	return call
}
