package bt

import (
	"slices"

	"github.com/thicket/thicket/internal/tree/model"
)

// declare returns the variable of k's name in n's scope, adding it if it is new.
func (c *compiler) declare(n *instr, k *key) *variable {
	if k == nil {
		c.fail(n, "a variable is the zero Var; make it with NewVar")
		return nil
	}
	v := n.scope.find(k.Name)
	switch {
	case v == nil && k.Scope == model.AgentScope && n.scope != c.scope:
		outer := c.declare(&instr{scope: c.scope}, k)
		if v = outer.as(k); outer.shared {
			c.complain(n, k.Origin, false, "variable %q is the agent's here, but the %s's in tree %q", k.Name.Value(), outer.Scope, c.Name)
		}
		c.addVariable(n.scope, v)
	case v == nil:
		v = c.addColumn(n, k)
	case v.Type != k.Type:
		c.complain(n, v.Origin, false, "variable %q is used both as %s and as %s", k.Name.Value(), v.Type, k.Type)
	default:
		c.listen(v, k.Event)
	}
	return v
}

func (c *compiler) addColumn(n *instr, k *key) *variable {
	v := &variable{key: k, column: len(c.columns), shared: k.Shared()}
	if k.Scope != model.WorldScope {
		v.rows = ChunkSize - 1
	}
	c.checkShared(n, k)
	c.columns = append(c.columns, column{typ: k.Type, variable: k, owner: n.scope.call})
	c.addVariable(n.scope, v)
	c.copies.give(v, binding{literal: k.Initial})
	return v
}

func (c *compiler) addVariable(in *scope, v *variable) {
	c.declared++
	if c.limit(c.declared > MaxVariables, "has more than %d variables", MaxVariables); !c.overLimit {
		in.add(v)
		c.listen(v, v.Event)
	}
}

// listen has a variable receive an event's values.
func (c *compiler) listen(v *variable, event string) {
	if event != "" && !slices.Contains(c.receivers[event], v) {
		c.receivers[event] = append(c.receivers[event], v)
		c.serial = c.serial || v.shared // it is written during the agent's tick
	}
}

// checkShared refuses a subtree that disagrees with its callers about a variable that they share.
func (c *compiler) checkShared(n *instr, k *key) {
	if !k.Shared() || c.overLimit {
		return
	}
	for _, col := range c.columns {
		if col.scope() == k.Scope && col.variable.Name == k.Name && col.typ != k.Type {
			c.complain(n, k.Origin, false, "%s variable %q is a %s here and a %s elsewhere", k.Scope, k.Name.Value(), k.Type, col.typ)
			return
		}
	}
}

// declareWritten is declare for a variable that n may write.
func (c *compiler) declareWritten(n *instr, k *key) *variable {
	v := c.declare(n, k)
	if v != nil {
		// Agents on different workers would race to write a variable that they share.
		c.serial, c.written = c.serial || v.shared, append(c.written, v.column)
	}
	return v
}

// declareSquad gives a tree that has a squad's variable the one that names the squad.
func (c *compiler) declareSquad(top *instr) {
	if !slices.ContainsFunc(c.columns, func(col column) bool { return col.scope() == model.SquadScope }) {
		return
	}
	v := c.scope.find(model.Squad.Name)
	if v == nil {
		v = c.declare(top, model.Squad)
	}
	if v.Type != model.Squad.Type || v.shared {
		c.complain(top, v.Origin, false, `variable "squad" names an agent's squad in a tree with a squad's variables, so it must be a string of the agent's own`)
	}
	c.serial = c.serial || slices.Contains(c.written, v.column)
}
