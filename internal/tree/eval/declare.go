package eval

import (
	"slices"

	"github.com/thicket/thicket/internal/tree/model"
)

// declare returns the variable of k's name in n's scope, adding it if it is new.
func (c *Compiler) declare(n *Instr, k *key) *Slot {
	if k == nil {
		c.Fail(n, "a variable is the zero Var; make it with NewVar")
		return nil
	}
	v := n.scope.find(k.Name)
	switch {
	case v == nil && k.Scope == model.AgentScope && n.scope != c.scope:
		outer := c.declare(&Instr{scope: c.scope}, k)
		if v = outer.as(k); outer.shared {
			c.Complain(n, k.Origin, false, "variable %q is the agent's here, but the %s's in tree %q", k.Name.Value(), outer.Scope, c.Name)
		}
		c.addVariable(n.scope, v)
	case v == nil:
		v = c.addColumn(n, k)
	case v.Type != k.Type:
		c.Complain(n, v.Origin, false, "variable %q is used both as %s and as %s", k.Name.Value(), v.Type, k.Type)
	default:
		c.listen(v, k.Event)
	}
	return v
}

func (c *Compiler) addColumn(n *Instr, k *key) *Slot {
	v := &Slot{key: k, Column: len(c.Columns), shared: k.Shared()}
	if k.Scope != model.WorldScope {
		v.Rows = ChunkSize - 1
	}
	c.checkShared(n, k)
	c.Columns = append(c.Columns, column{typ: k.Type, variable: k, owner: n.scope.call})
	c.addVariable(n.scope, v)
	c.Copies.Give(v, Binding{Literal: k.Initial})
	return v
}

func (c *Compiler) addVariable(in *scope, v *Slot) {
	c.declared++
	if c.limit(c.declared > model.MaxVariables, "has more than %d variables", model.MaxVariables); !c.overLimit {
		in.add(v)
		c.listen(v, v.Event)
	}
}

// listen has a variable receive an event's values.
func (c *Compiler) listen(v *Slot, event string) {
	if event != "" && !slices.Contains(c.receivers[event], v) {
		c.receivers[event] = append(c.receivers[event], v)
		c.serial = c.serial || v.shared // it is written during the agent's tick
	}
}

// checkShared refuses a subtree that disagrees with its callers about a variable that they share.
func (c *Compiler) checkShared(n *Instr, k *key) {
	if !k.Shared() || c.overLimit {
		return
	}
	for _, col := range c.Columns {
		if col.scope() == k.Scope && col.variable.Name == k.Name && col.typ != k.Type {
			c.Complain(n, k.Origin, false, "%s variable %q is a %s here and a %s elsewhere", k.Scope, k.Name.Value(), k.Type, col.typ)
			return
		}
	}
}

// declareWritten is declare for a variable that n may write.
func (c *Compiler) declareWritten(n *Instr, k *key) *Slot {
	v := c.declare(n, k)
	if v != nil {
		// Agents on different workers would race to write a variable that they share.
		c.serial, c.written = c.serial || v.shared, append(c.written, v.Column)
	}
	return v
}

// declareSquad gives a tree that has a squad's variable the one that names the squad.
func (c *Compiler) declareSquad(top *Instr) {
	if !slices.ContainsFunc(c.Columns, func(col column) bool { return col.scope() == model.SquadScope }) {
		return
	}
	v := c.scope.find(model.Squad.Name)
	if v == nil {
		v = c.declare(top, model.Squad)
	}
	if v.Type != model.Squad.Type || v.shared {
		c.Complain(top, v.Origin, false, `variable "squad" names an agent's squad in a tree with a squad's variables, so it must be a string of the agent's own`)
	}
	c.serial = c.serial || slices.Contains(c.written, v.Column)
}
