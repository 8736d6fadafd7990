// Package evidence is what nodes say of why they did what they did. The evaluator gives it, and package record takes it.
package evidence

import (
	"fmt"
	"reflect"
	"strings"

	"github.com/thicket/thicket/internal/tree/expr"
)

// Fact is something that held in one agent's tick of one node. Its Text may hold [Entity] marks.
type Fact struct {
	Kind        Kind
	Node, Child int
	Text        string
	Number      float64
	Entity      uint64
}

// Kind says what a fact's other fields mean.
type Kind uint8

// The kinds.
const (
	Params  Kind = iota // Text is the node's params, with the values that they read
	Reason              // Text says why the node has its result
	Score               // the Child has the score Number, which Text accounts for. Without one, Number is NaN
	Margin              // Number is how far a Child must be ahead of the running one
	Taken               // Text is a transition to Child that was taken
	Untaken             // Text is one that was looked at, and was not
	Denied              // the agent got none of the Number tokens of the pool Text, for Entity if that is not 0
	Heard               // Text is an event that the agent got
	Read                // see [ReadingOf]
)

// Reading is a piece of an expression, such as Health.HP, with its exact value: JSON, or else a string without its quotes.
type Reading struct {
	Of    string `json:"of"`
	Value string `json:"value"`
}

// ReadingOf makes a fact of a value, which is nil if it is absent.
func ReadingOf(text string, value any) Fact {
	exact := ""
	switch v := reflect.ValueOf(value); {
	case value == nil:
	case expr.KindOf(v.Type()) == expr.Entity:
		exact = Display(v)
	case expr.KindOf(v.Type()) == expr.Point:
		exact = fmt.Sprintf(`{"x": %v, "y": %v}`, v.Field(0), v.Field(1))
	default:
		exact = fmt.Sprint(value)
	}
	return Fact{Kind: Read, Text: text + "\x01" + exact}
}

// Reading is the reverse of [ReadingOf].
func (f Fact) Reading() Reading {
	of, value, _ := strings.Cut(f.Text, "\x01")
	return Reading{of, value}
}
