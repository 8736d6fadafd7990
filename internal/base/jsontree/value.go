// Package jsontree reads JSON files as people save them into values that keep their order and their
// place in the file, and writes such values back in a fixed layout.
package jsontree

import (
	"strconv"
	"strings"
)

// Kind is the type of a JSON value, in words that fit a message.
type Kind string

// The kinds of value.
const (
	Null   Kind = "null"
	Bool   Kind = "true or false"
	Number Kind = "a number"
	String Kind = "a string"
	Array  Kind = "a list"
	Object Kind = "an object"
)

// Value is a JSON value.
type Value struct {
	Kind Kind
	// Text is a string's content, or how a number or a bool is written.
	Text string
	// Items is an array's elements or an object's members.
	Items []*Value
	// Key is the value's name in its object, or its index in its array.
	Key    string
	Parent *Value
	// Start and End are byte offsets in the file's text. KeyStart is that of a member's key; otherwise it is Start.
	KeyStart, Start, End int
}

// NewString returns a string value.
func NewString(s string) *Value { return &Value{Kind: String, Text: s} }

// NewInt returns a number value.
func NewInt(n int) *Value { return &Value{Kind: Number, Text: strconv.Itoa(n)} }

// NewBool returns a bool value.
func NewBool(b bool) *Value { return &Value{Kind: Bool, Text: strconv.FormatBool(b)} }

// NewObject returns an empty object.
func NewObject() *Value { return &Value{Kind: Object} }

// NewArray returns an array.
func NewArray(items ...*Value) *Value { return &Value{Kind: Array, Items: items} }

// Add appends a member to an object, and returns the object.
func (v *Value) Add(key string, member *Value) *Value {
	member.Key = key
	v.Items = append(v.Items, member)
	return v
}

// AddFilled is Add, unless the member is nil, false, or an empty string, array or object.
func (v *Value) AddFilled(key string, member *Value) *Value {
	if member == nil || member.Text == "" && len(member.Items) == 0 || member.Kind == Bool && member.Text == "false" {
		return v
	}
	return v.Add(key, member)
}

// Get returns an object's member, or nil if v is not an object, or the member is absent or null.
func (v *Value) Get(key string) *Value {
	if v == nil || v.Kind != Object {
		return nil
	}
	for _, member := range v.Items {
		if member.Key == key && member.Kind != Null {
			return member
		}
	}
	return nil
}

// Pointer returns the value's RFC 6901 pointer from the top of its file.
func (v *Value) Pointer() string {
	if v == nil || v.Parent == nil {
		return ""
	}
	return v.Parent.Pointer() + "/" + pointerEscapes.Replace(v.Key)
}

var pointerEscapes = strings.NewReplacer("~", "~0", "/", "~1")

// Describe says what the value is, for a message such as "expected a number, found ...".
func (v *Value) Describe() string {
	text := []rune(v.Text)
	if len(text) > 40 {
		text = append(text[:40], '…')
	}
	switch v.Kind {
	case String:
		return "the string " + strconv.Quote(string(text))
	case Number:
		return "the number " + string(text)
	case Bool:
		return v.Text
	}
	return string(v.Kind)
}
