// Package expr is designers' expressions. They are typed when they compile, and evaluated for up to 256 agents
// at a time: each operator is one loop over a list of rows.
package expr

import (
	"fmt"
	"reflect"
	"unicode/utf8"
)

// Limits on one expression.
const (
	MaxLength = 4096 // characters
	MaxDepth  = 64   // levels of brackets, calls and signs
)

// Component is a component that expressions may read. Handle is what the host knows it by.
type Component struct {
	Name   string
	Type   reflect.Type
	Handle interface{ Name() string }
}

// Position and Target are the world's own, which distance and target read. They have no Handle.
var (
	Position = &Component{Name: "Position", Type: reflect.TypeFor[vec]()}
	Target   = &Component{Name: "Target", Type: reflect.TypeFor[struct{ Entity ID }]()}
)

// Variable is a variable's type. If that is the empty interface, Kind and Whole say which JSON values it holds.
type Variable struct {
	Type  reflect.Type
	Kind  Kind
	Whole bool
}

// Names is what an expression may name.
type Names interface {
	Variable(name string) (Variable, bool)
	Component(name string) *Component
	// All lists both, for hints.
	All() []string
}

// Error is the first mistake in an expression. Column counts characters from 1.
type Error struct {
	Column  int
	Message string
}

// Program is a compiled expression. Any number of goroutines may share it.
type Program struct {
	Kind Kind
	// Whole says that it gives a number which never has a fraction.
	Whole bool
	// Variables is those that it reads. Own is the components that it reads on the agent, and Others those on other entities.
	Variables   []string
	Own, Others []*Component
	// Follows says that it reads through a pointer, which may lead to what other agents change.
	Follows bool

	root     term
	readings []reading
}

// Compile types an expression, whose result must be of some kind, or Any.
func Compile(text string, names Names, want Kind) (program *Program, err *Error) {
	if utf8.RuneCountInString(text) > MaxLength {
		return nil, &Error{MaxLength + 1, fmt.Sprintf("it is longer than the limit of %d characters", MaxLength)}
	}
	defer func() {
		switch stop := recover().(type) {
		case nil:
		case *Error:
			program, err = nil, stop
		default:
			panic(stop)
		}
	}()
	p := &parser{scanner: scanner{text: []rune(text)}, names: names, program: &Program{}}
	root := p.parse()
	if want != Any && root.kind != want {
		fail(root.column, "this gives %s, but %s is needed", root.kind, want)
	}
	p.program.root, p.program.Kind, p.program.Whole = root, root.kind, root.whole
	return p.program, nil
}

// Constant returns a program that gives one entity.
func Constant(ref Ref) *Program {
	return &Program{Kind: Entity, root: term{kind: Entity, entity: named(ref)}}
}

// fail ends a compilation.
func fail(column int, format string, args ...any) {
	panic(&Error{column, fmt.Sprintf(format, args...)})
}

// term is a typed piece of an expression. Its kind says which fields are set: a point is number and y.
type term struct {
	kind      Kind
	column    int
	whole     bool // it is a number that never has a fraction
	timed     bool // it is the world's time, with something added or taken away
	number, y operand[float64]
	truth     condition
	text      operand[string]
	entity    operand[ID]
}
