package bt

import "reflect"

// Node is a piece of a tree that has not been compiled yet. Nodes are immutable:
// one value may appear many times, in many trees, and each appearance gets state of its own.
type Node interface {
	Definition
	source() *spec
}

// Category says what a node type does in a tree.
type Category string

// The categories of node type.
const (
	Composite Category = "composite" // has any number of children
	Decorator Category = "decorator" // has one child
	Condition Category = "condition" // a leaf that succeeds or fails at once
	Action    Category = "action"    // a leaf that may keep running
	Score     Category = "score"     // a scoring function for Utility, which is not a node of its own
)

// Named returns node with a label for people. It shows in tree files, paths and the debugger.
func Named(name string, node Node) Node {
	original := sourceOf(node)
	if original == nil {
		return nil
	}
	named := *original
	named.name = name
	return &named
}

// spec is one node as written, in code or in a file.
type spec struct {
	kind     *kind
	name     string
	note     string
	origin   origin
	call     *call // of a Subtree
	broken   bool  // the loader has reported a param that it could not read
	args     []arg // one for each of kind.fields
	children []*spec
}

func (s *spec) source() *spec { return s }

func sourceOf(node Node) *spec {
	if node == nil {
		return nil
	}
	return node.source()
}

// arg is what was written for one parameter. The zero arg is an omitted one.
type arg struct {
	literal  reflect.Value
	variable *key
	scorer   *spec
	list     []arg
	origin   origin
	broken   bool
}

func (a arg) omitted() bool {
	return !a.literal.IsValid() && a.variable == nil && a.scorer == nil && len(a.list) == 0
}

// kind is a node type: one definition for code, files, the schema and the editor.
type kind struct {
	name, doc string
	category  Category
	params    reflect.Type // a struct, or nil if the type has no Go code
	fields    []*field
	mistakes  []string // in the definition itself; reported when a tree that uses it compiles
	uses      []*key
	needs     []Need
	serial    bool // must run on the world's own goroutine
	endless   bool // a leaf that never finishes
	unknown   bool // stands in for a type that the catalog lacks
	build     func(c *compiler, n *instr, params reflect.Value) op
}

// nodeType is a kind whose params struct is known to the Go compiler.
type nodeType[P any] struct{ *kind }

// define declares a node type. build runs once for each appearance in a tree, after its children have compiled.
func define[P any](name string, category Category, doc string, build func(c *compiler, n *instr, p *P) op) nodeType[P] {
	k := &kind{name: name, doc: doc, category: category, params: reflect.TypeFor[P]()}
	k.fields, k.mistakes = fieldsOf(k.params)
	k.build = func(c *compiler, n *instr, params reflect.Value) op {
		return build(c, n, params.Addr().Interface().(*P))
	}
	return nodeType[P]{k}
}

func (t nodeType[P]) node(params P, children ...Node) *spec {
	s := &spec{kind: t.kind, args: make([]arg, len(t.fields))}
	values := reflect.ValueOf(&params).Elem()
	for i, f := range t.fields {
		s.args[i] = f.read(values.Field(f.index))
	}
	for _, child := range children {
		s.children = append(s.children, sourceOf(child))
	}
	return s
}

// noParams is the params struct of node types that take none.
type noParams = struct{}
