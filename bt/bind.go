package bt

import "reflect"

// binder is a params field that the compiler fills with a literal or a variable's place.
type binder interface {
	describe() (form, reflect.Type)
	written() arg
	bind(b binding)
}

// binding is a compiled argument: a variable of the program, a scoring function, a list,
// or else a literal, which is invalid for the zero value.
type binding struct {
	literal  reflect.Value
	variable *variable
	scorer   scoring
	list     []binding
	given    bool
}

// bindParams builds the params struct that one appearance of a node reads while ticking.
func (c *compiler) bindParams(n *instr) (params reflect.Value, sound bool) {
	k, before := n.spec.kind, c.errors
	for _, mistake := range k.mistakes {
		c.fail(n, "%s", mistake)
	}
	for _, used := range k.uses {
		c.declareWritten(n, used)
	}
	n.args = make([]binding, len(k.fields))
	for i, f := range k.fields {
		n.args[i] = c.bindField(n, f, n.spec.args[i])
	}
	if n.spec.broken || c.errors > before {
		return params, false
	}
	if k.params != nil {
		params = reflect.New(k.params).Elem()
		for i, f := range k.fields {
			f.fill(params.Field(f.index), n.args[i])
		}
	}
	return params, true
}

func (c *compiler) bindField(n *instr, f *field, a arg) binding {
	if f.required && a.omitted() && !a.broken && (!f.perChild || len(n.spec.children) > 0) {
		c.fail(n, "param %q is required", f.name)
	}
	if !f.list {
		return c.bindArg(n, f, a)
	}
	if f.perChild && len(a.list) > 0 && len(a.list) != len(n.spec.children) {
		c.complain(n, a.origin, false, "param %q has %d entries for %d children", f.name, len(a.list), len(n.spec.children))
		return binding{}
	}
	var b binding
	for _, entry := range a.list {
		b.list = append(b.list, c.bindArg(n, f, entry))
	}
	return b
}

func (c *compiler) bindArg(n *instr, f *field, a arg) binding {
	b := binding{literal: f.fallback, given: !a.omitted()}
	switch {
	case a.literal.IsValid():
		if err := f.check(a.literal); err != nil {
			c.complain(n, a.origin, false, "param %q: %v", f.name, err)
		}
		b.literal = a.literal
	case a.scorer != nil:
		call := &instr{index: n.index, parent: n, spec: a.scorer, scope: n.scope}
		if params, sound := c.bindParams(call); sound {
			b.scorer, _ = c.build(call, params).(scoring)
			b.list = call.args // for Literals
		}
	case a.variable != nil && f.form == variableOnly && !f.readOnly:
		b.variable = c.declareWritten(n, a.variable)
	case a.variable != nil:
		b.variable = c.declare(n, a.variable)
	}
	return b
}

func (f *field) fill(into reflect.Value, b binding) {
	switch {
	case f.list:
		into.Set(reflect.MakeSlice(into.Type(), len(b.list), len(b.list)))
		for i, entry := range b.list {
			into.Index(i).Addr().Interface().(binder).bind(entry)
		}
	case f.form != literalOnly:
		into.Addr().Interface().(binder).bind(b)
	case b.literal.IsValid():
		into.Set(b.literal)
	}
}

// declare returns the variable of k's name in n's scope, adding it if it is new.
func (c *compiler) declare(n *instr, k *key) *variable {
	if k == nil {
		c.fail(n, "a variable is the zero Var; make it with NewVar")
		return nil
	}
	if v := n.scope.find(k.name); v != nil {
		if v.typ != k.typ {
			c.complain(n, v.origin, false, "variable %q is used both as %s and as %s", k.name.Value(), v.typ, k.typ)
		}
		return v
	}
	v := &variable{key: k, column: len(c.columns)}
	if !k.world {
		v.rows = ChunkSize - 1
	}
	c.checkWorldVariable(n, k)
	c.columns = append(c.columns, column{typ: k.typ, variable: k, owner: n.scope.call})
	c.addVariable(n.scope, v)
	c.copies.give(v, binding{literal: k.initial})
	return v
}

func (c *compiler) addVariable(in *scope, v *variable) {
	c.declared++
	if c.limit(c.declared > MaxVariables, "has more than %d variables", MaxVariables); !c.overLimit {
		in.add(v)
	}
}

// checkWorldVariable refuses a subtree that disagrees with its callers about a variable that they share.
func (c *compiler) checkWorldVariable(n *instr, k *key) {
	if !k.world || c.overLimit {
		return
	}
	for _, col := range c.columns {
		if col.shared() && col.variable.name == k.name && col.typ != k.typ {
			c.complain(n, k.origin, false, "world variable %q is a %s here and a %s elsewhere", k.name.Value(), k.typ, col.typ)
			return
		}
	}
}

// declareWritten is declare for a variable that n may write.
func (c *compiler) declareWritten(n *instr, k *key) *variable {
	v := c.declare(n, k)
	// Agents on different workers would race to write a variable that they share.
	c.serial = c.serial || v != nil && v.shared()
	return v
}
