package model

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"

	"github.com/thicket/thicket/internal/tree/value"
)

// Category is bt.Category.
type Category string

// The categories of node type.
const (
	Composite Category = "composite"
	Decorator Category = "decorator"
	Condition Category = "condition"
	Action    Category = "action"
	Score     Category = "score"
)

// Branches reports whether nodes of the category have children.
func (c Category) Branches() bool { return c == Composite || c == Decorator }

// Need is bt.Need.
type Need = interface{ Name() string }

// Kind is a node type: one description for code, files, lint, the schema and the editor.
type Kind struct {
	Name, Doc string
	Summary   string // a line for a card, with {param} for each value, where a list of the params would read badly
	Category  Category
	Rank      int          // among the built-in types, from 1; 0 for a game's
	Params    reflect.Type // a struct, or nil if the type has no Go code
	Fields    []*Field
	Mistakes  []string // in the definition itself; reported when a tree that uses it compiles
	Uses      []*Key
	Needs     []Need
	Serial    bool // must run on the world's own goroutine
	OnRequest bool // runs on workers only in a world that has asked for them
	Endless   bool // a leaf that never finishes
	TakesTurn bool // an action that uses its agent's turn
	Unknown   bool // stands in for a type that the catalog lacks
	Calls     bool // it runs another tree, and has a Call in place of args
	// Placeholder marks a composite or a decorator that a catalog file describes, but that no game implements.
	Placeholder bool
	// Fewest and Most bound the children of a composite, if Most is not 0.
	Fewest, Most int
	// Review says what a node can return, and warns of likely mistakes in it. nil means whatever its category allows.
	Review func(Review) Outlook
	// Code is how package bt compiles a node. It is nil for a type that is only described.
	Code any
}

// Children returns how many children a node may have.
func (k *Kind) Children() (fewest, most int) {
	switch {
	case k.Most > 0:
		return k.Fewest, k.Most
	case k.Category == Decorator:
		return 1, 1
	case k.Category == Composite:
		return 0, MaxNodes
	}
	return 0, 0
}

// BuiltIn tells Thicket's own types from a game's.
func (k *Kind) BuiltIn() bool { return k.Rank > 0 }

// Form says what a parameter accepts.
type Form string

// The forms.
const (
	LiteralOnly  Form = "literal"  // a plain struct field
	LiteralOrVar Form = "param"    // a Param
	VariableOnly Form = "variable" // a Var, which the node may write
	ScoreForm    Form = "score"    // a number, a variable or a scoring function
	GroupForm    Form = "group"    // an object with params of its own
)

// Field is one parameter of a node type.
type Field struct {
	Name, Doc string
	Index     int // in the params struct
	Form      Form
	Type      reflect.Type // of the value; nil if it is that of the node's variable
	Described *Type        // set if the field came from a catalog file
	List      bool         // a slice of Params
	PerChild  bool         // a list with one entry for each child
	Required  bool
	ReadOnly  bool // a variable that the node never writes
	Fallback  reflect.Value
	Min, Max  reflect.Value
	Choices   []string
	Fields    []*Field // of a group
	Reading   Reading
	Loose     bool // it takes a value, a variable or an expression of any type
}

// Check says why a literal is not allowed in this field.
func (f *Field) Check(v reflect.Value) error {
	if v.Kind() == reflect.String && len(f.Choices) > 0 && !slices.Contains(f.Choices, v.String()) {
		return fmt.Errorf("%q is not one of %s", v.String(), strings.Join(f.Choices, ", "))
	}
	n, ok := value.Number(v)
	if !ok {
		return nil
	}
	if math.IsNaN(n) || math.IsInf(n, 0) {
		return fmt.Errorf("%v is not a finite number", n)
	}
	if low, ok := value.Number(f.Min); ok && n < low {
		return fmt.Errorf("%v is below the minimum, %v", v, f.Min)
	}
	if high, ok := value.Number(f.Max); ok && n > high {
		return fmt.Errorf("%v is above the maximum, %v", v, f.Max)
	}
	return nil
}

// Reading says when a param's expression is worked out.
type Reading uint8

// The readings.
const (
	EveryTick Reading = iota
	OnEntry
	OnDemand // a built-in node asks for it, and deals with absent entities itself
)
