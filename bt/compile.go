package bt

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
)

// Limits on one tree. A composite may have any number of children within them.
const (
	MaxNodes = 20_000 // subtrees count in full at each call
	MaxDepth = 256    // levels, the root being the first
)

// Compile turns a tree of nodes into a [Tree]. Variables that nodes name are declared by that;
// pass any others that game code needs. The error, if any, is a [Problems].
func Compile(name string, root Node, variables ...Variable) (*Tree, error) {
	c := newCompiler(name)
	for _, v := range variables {
		c.declare(nil, v.declaration())
	}
	return c.finish(sourceOf(root))
}

// MustCompile is [Compile] for trees written in code. It panics on an error.
func MustCompile(name string, root Node, variables ...Variable) *Tree {
	tree, err := Compile(name, root, variables...)
	if err != nil {
		panic(err)
	}
	return tree
}

// program is a compiled tree: its nodes, and the layout of the state that a chunk keeps for them.
type program struct {
	name    string
	nodes   []*instr // depth first; the root is nodes[0]
	scope   *scope   // the root's
	masks   int      // mask i is node i's running agents; the rest belong to particular nodes
	columns []column
	paired  []pairedHooks
	serial  bool
}

// instr is a compiled node.
type instr struct {
	op       op
	index    int
	children []*instr
	parent   *instr
	place    int // among its siblings
	spec     *spec
	scope    *scope
	args     []binding // one for each of spec.kind.fields; zero for lists
}

// column is one value for each agent of a chunk.
type column struct {
	typ      reflect.Type
	variable *key // nil for a node's own memory
}

// path names the node by the types from the root down. It is built on demand: a deep tree's paths are large.
func (n *instr) path() string {
	var steps []string
	for ; n != nil; n = n.parent {
		step := "nil"
		if n.spec != nil {
			step = n.spec.kind.name
		}
		if n.parent != nil {
			step = fmt.Sprintf("%s[%d]", step, n.place)
		}
		steps = append(steps, step)
	}
	slices.Reverse(steps)
	return strings.Join(steps, "/")
}

type compiler struct {
	*program
	current    *scope
	extraMasks []*int
	problems   Problems
	overLimit  bool
}

func newCompiler(name string) *compiler {
	root := &scope{}
	return &compiler{program: &program{name: name, scope: root}, current: root}
}

func (c *compiler) finish(root *spec) (*Tree, error) {
	c.compile(root, nil, 0, 1)
	if len(c.problems) > 0 {
		return nil, c.problems
	}
	c.masks = len(c.nodes)
	for _, index := range c.extraMasks {
		*index = c.masks
		c.masks++
	}
	return &Tree{program: c.program}, nil
}

func (c *compiler) compile(s *spec, parent *instr, place, depth int) *instr {
	n := &instr{index: len(c.nodes), parent: parent, place: place, spec: s, scope: c.current}
	switch {
	case c.overLimit:
		return n
	case len(c.nodes) == MaxNodes:
		c.overLimit = true
		c.fail(nil, "the tree has more than %d nodes, counting each subtree at each call", MaxNodes)
		return n
	case depth > MaxDepth:
		c.overLimit = true
		c.fail(nil, "the tree is more than %d levels deep, counting subtrees", MaxDepth)
		return n
	}
	c.nodes = append(c.nodes, n)
	if s == nil {
		c.fail(n, "the node is nil")
		return n
	}
	before := len(c.problems)
	params := c.bindParams(n)
	sound := len(c.problems) == before
	for i, child := range s.children {
		n.children = append(n.children, c.compile(child, n, i, depth+1))
	}
	if sound && !c.overLimit {
		c.serial = c.serial || s.kind.serial
		n.op = s.kind.build(c, n, params)
	}
	return n
}

// bindParams builds the params struct that one appearance of a node reads while ticking.
func (c *compiler) bindParams(n *instr) reflect.Value {
	k := n.spec.kind
	for _, mistake := range k.mistakes {
		c.fail(n, "%s", mistake)
	}
	for _, used := range k.uses {
		c.declare(n, used)
	}
	params := reflect.New(k.params).Elem()
	n.args = make([]binding, len(k.fields))
	for i, f := range k.fields {
		a, into := n.spec.args[i], params.Field(f.index)
		if f.required && a.omitted() {
			c.fail(n, "param %q is required", f.name)
		}
		if !f.list {
			n.args[i] = c.bindArg(n, f, a, into)
			continue
		}
		if f.perChild && len(a.list) > 0 && len(a.list) != len(n.spec.children) {
			c.fail(n, "param %q has %d entries for %d children", f.name, len(a.list), len(n.spec.children))
		}
		into.Set(reflect.MakeSlice(into.Type(), len(a.list), len(a.list)))
		for j, entry := range a.list {
			c.bindArg(n, f, entry, into.Index(j))
		}
	}
	return params
}

func (c *compiler) bindArg(n *instr, f *field, a arg, into reflect.Value) binding {
	b := binding{literal: f.fallback, given: !a.omitted()}
	if a.literal.IsValid() {
		if err := f.check(a.literal); err != nil {
			c.fail(n, "param %q: %v", f.name, err)
		}
		b.literal = a.literal
	}
	if a.variable != nil {
		b.variable = c.declare(n, a.variable)
		// Agents on different workers would race to write a variable that they share.
		c.serial = c.serial || f.form == variableOnly && b.variable.world
	}
	if f.form != literalOnly {
		into.Addr().Interface().(binder).bind(b)
	} else if b.literal.IsValid() {
		into.Set(b.literal)
	}
	return b
}

// declare returns the current scope's variable of k's name, adding it if it is new.
func (c *compiler) declare(n *instr, k *key) *variable {
	if k == nil {
		c.fail(n, "a variable is the zero Var; make it with NewVar")
		return nil
	}
	if v := c.current.find(k.name); v != nil {
		if v.typ != k.typ {
			c.fail(n, "variable %q is used both as a %s and as a %s", k.name.Value(), v.typ, k.typ)
		}
		return v
	}
	v := &variable{key: k, column: len(c.columns)}
	if !k.world {
		v.rows = ChunkSize - 1
	}
	c.columns = append(c.columns, column{typ: k.typ, variable: k})
	c.current.variables = append(c.current.variables, v)
	return v
}

// reserveMask gives a node a set of agents of its own. *index is set when the tree is complete.
func (c *compiler) reserveMask(index *int) { c.extraMasks = append(c.extraMasks, index) }

func (c *compiler) fail(n *instr, format string, args ...any) {
	c.problems = append(c.problems, Problem{Tree: c.name, Path: n.path(), Message: fmt.Sprintf(format, args...)})
}

// memory is a column in which a node keeps one T for each agent. It is zero when an agent is added.
type memory[T any] struct{ column int }

func reserve[T any](c *compiler) memory[T] {
	c.columns = append(c.columns, column{typ: reflect.TypeFor[T]()})
	return memory[T]{len(c.columns) - 1}
}

func (m memory[T]) in(c *Chunk) []T { return c.columns[m.column].([]T) }
