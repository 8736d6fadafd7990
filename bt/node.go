package bt

import (
	"reflect"

	"github.com/thicket/thicket/internal/tree/model"
)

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
	named.Name = name
	return written{&named}
}

// What the evaluator shares with the file layer.
type (
	document = model.Document
	spec     = model.Spec
	arg      = model.Arg
	kind     = model.Kind
	field    = model.Field
	key      = model.Key
	setting  = model.Setting
	origin   = model.Origin
	report   = model.Report
	review   = model.Review
	outlook  = model.Outlook
)

// written is a Node as a constructor made it.
type written struct{ spec *spec }

func (w written) source() *spec { return w.spec }

func (w written) addTo(c *Catalog) { w.spec.Walk(func(s *spec) { c.known.AddKind(s.Kind) }) }

func sourceOf(node Node) *spec {
	if node == nil {
		return nil
	}
	return node.source()
}

// nodeType is a kind whose params struct is known to the Go compiler.
type nodeType[P any] struct{ *kind }

// define declares a node type. build runs once for each appearance in a tree, after its children have compiled.
func define[P any](name string, category Category, doc string, build func(c *compiler, n *instr, p *P) op) nodeType[P] {
	k := &kind{Name: name, Doc: doc, Category: model.Category(category), Params: reflect.TypeFor[P]()}
	k.Fields, k.Mistakes = fieldsOf(k.Params)
	k.Code = builder(func(c *compiler, n *instr, params reflect.Value) op {
		return build(c, n, params.Addr().Interface().(*P))
	})
	return nodeType[P]{k}
}

// builder is the Code of a kind.
type builder func(c *compiler, n *instr, params reflect.Value) op

// reviewed gives a type its rule for lint: what its nodes can return, and what is likely to be a mistake in one.
func (t nodeType[P]) reviewed(rule func(review) outlook) nodeType[P] {
	t.Review = rule
	return t
}

func (t nodeType[P]) summarised(line string) nodeType[P] {
	t.Summary = line
	return t
}

func always(o outlook) func(review) outlook { return func(review) outlook { return o } }

func (t nodeType[P]) node(params P, children ...Node) written {
	s := &spec{Kind: t.kind, Args: readFields(t.Fields, reflect.ValueOf(&params).Elem())}
	for _, child := range children {
		s.Children = append(s.Children, sourceOf(child))
	}
	return written{s}
}

// noParams is the params struct of node types that take none.
type noParams = struct{}
