package eval

import (
	"reflect"

	"github.com/thicket/thicket/internal/tree/model"
)

type Node interface {
	Definition
	source() *spec
}

func Named(name string, node Node) Node {
	original := SourceOf(node)
	if original == nil {
		return nil
	}
	named := *original
	named.Name = name
	return specNode{&named}
}

// What the evaluator shares with the file layer.
type (
	document = model.Document
	spec     = model.Spec
	Arg      = model.Arg
	Kind     = model.Kind
	Field    = model.Field
	key      = model.Key
	setting  = model.Setting
	origin   = model.Origin
	report   = model.Report
	Review   = model.Review
	Outlook  = model.Outlook
)

// specNode is a Node as a constructor made it.
type specNode struct{ spec *spec }

func (w specNode) source() *spec { return w.spec }

func (w specNode) addTo(c *Catalog) { w.spec.Walk(func(s *spec) { c.known.AddKind(s.Kind) }) }

func SourceOf(node Node) *spec {
	if node == nil {
		return nil
	}
	return node.source()
}

// Type is a kind whose params struct is known to the Go compiler.
type Type[P any] struct{ *Kind }

// Define declares a node type. build runs once for each appearance in a tree, after its children have compiled.
func Define[P any](name string, category model.Category, doc string, build func(c *Compiler, n *Instr, p *P) Op) Type[P] {
	k := &Kind{Name: name, Doc: doc, Category: category, Params: reflect.TypeFor[P]()}
	k.Fields, k.Mistakes = fieldsOf(k.Params)
	k.Code = builder(func(c *Compiler, n *Instr, params reflect.Value) Op {
		if rule := build(c, n, params.Addr().Interface().(*P)); category != model.Composite || len(n.Children) > 0 {
			return rule
		}
		return Failing{} // as all composites do without children
	})
	return Type[P]{k}
}

// builder is the Code of a kind.
type builder func(c *Compiler, n *Instr, params reflect.Value) Op

// Reviewed gives a type its rule for lint: what its nodes can return, and what is likely to be a mistake in one.
func (t Type[P]) Reviewed(rule func(Review) Outlook) Type[P] {
	t.Review = rule
	return t
}

func (t Type[P]) Summarised(line string) Type[P] {
	t.Summary = line
	return t
}

func Always(o Outlook) func(Review) Outlook { return func(Review) Outlook { return o } }

func (t Type[P]) With(params P, children ...Node) Node {
	if t.Kind == nil { // the zero Leaf or Branch
		return nil
	}
	s := &spec{Kind: t.Kind, Args: readFields(t.Fields, reflect.ValueOf(&params).Elem())}
	for _, child := range children {
		s.Children = append(s.Children, SourceOf(child))
	}
	return specNode{s}
}

// NoParams is the params struct of node types that take none.
type NoParams = struct{}

// NodeOf is the reverse of SourceOf.
func NodeOf(s *spec) Node { return specNode{s} }

type Failing struct{}

func (Failing) Tick(*Evaluator, *Instr, Mask) (succeeded, running Mask) { return Mask{}, Mask{} }

// Instant is an op that finishes at once. It returns the agents that succeeded.
type Instant func(e *Evaluator, in Mask) Mask

func (f Instant) Tick(e *Evaluator, _ *Instr, in Mask) (succeeded, running Mask) {
	return f(e, in.Minus(e.dropped)), in.And(e.dropped)
}
