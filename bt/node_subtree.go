package bt

import (
	"fmt"
	"slices"

	"github.com/thicket/thicket/internal/base/suggest"
	"github.com/thicket/thicket/internal/tree/model"
)

// Subtree runs another tree and returns its result. Each call has state of its own. The subtree's
// variables are private to the call, unless a setting from [Var.From] ties one to a variable of the caller;
// [Var.Is] gives one another starting value. Variables of the agent, its squad or the world are shared as ever.
func Subtree(tree *Tree, settings ...Setting) Node {
	if tree == nil {
		return nil
	}
	node := subtreeType.node(noParams{})
	call := &model.Call{Name: tree.Name(), Callee: tree.document(), Settings: slices.Clone(tree.given)}
	for _, s := range settings {
		call.Settings = s.given.Into(call.Settings)
	}
	node.spec.Call = call
	return node
}

var subtreeType = func() nodeType[noParams] {
	t := define("Subtree", Action, "Runs another tree.", func(*compiler, *instr, *noParams) op { return rewrite{Success, Failure} })
	t.Calls = true
	return t
}()

// enter makes the scope for one call of a subtree.
func (c *compiler) enter(n *instr) *scope {
	call := n.spec.Call
	inner := &scope{document: call.Callee, call: n, prefix: n.scope.nextPrefix(call.Name)}
	inside := &instr{scope: inner}
	for _, s := range call.Settings {
		name := s.Key.Name.Value()
		own := call.Callee.Variable(name)
		switch {
		case own == nil:
			c.complain(n, s.Origin, false, "tree %q has no variable %q%s", call.Name, name, suggest.Hint(name, call.Callee.VariableNames()))
		case own.Type != s.Key.Type:
			c.complain(n, s.Origin, false, "variable %q of tree %q is a %s, not a %s", name, call.Name, own.Type, s.Key.Type)
		case own.Scope != model.TreeScope:
			c.complain(n, s.Origin, false, "variable %q of tree %q is %s-wide, so a call cannot set it", name, call.Name, own.Scope)
		case s.Source != nil:
			c.addVariable(inner, c.declare(n, s.Source).as(own))
		case s.Expr != nil:
			n.computed = append(n.computed, computed{formula: c.bindExpression(n, name, s.Expr, s.Origin), column: c.declare(inside, own).column})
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
