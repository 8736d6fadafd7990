// Package model is trees as they are written, and the descriptions of node types. It is all that the evaluator
// and the file layer share.
package model

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"reflect"
	"slices"
	"unique"

	"github.com/thicket/thicket/internal/base/jsontree"
)

// Limits on one tree, in which a subtree counts in full at each call.
const (
	MaxNodes     = 20_000
	MaxDepth     = jsontree.MaxLevels
	MaxVariables = 4096
)

// Document is a tree as written, in code or in a file.
type Document struct {
	Name, Description string
	Variables         []*Key
	Root              *Spec
	// KindOf, if not nil, is the tree that this one is, but for its Defaults. It is no kind itself, and has the same Root.
	KindOf   *Document
	Defaults []Setting
	// Digest is the same for files that read alike, subtrees and all. It is zero for code.
	Digest [sha256.Size]byte
}

// Kind returns the tree with other defaults for some of its variables.
func (d *Document) Kind(name, description string, defaults []Setting) *Document {
	kind := &Document{Name: name, Description: description, Root: d.Root, KindOf: cmp.Or(d.KindOf, d)}
	kind.Variables, kind.Defaults = slices.Clone(d.Variables), slices.Clone(d.Defaults)
	for _, s := range defaults {
		changed := *s.Key
		if i := slices.IndexFunc(kind.Variables, func(k *Key) bool { return k.Name == s.Key.Name }); i >= 0 {
			changed = *kind.Variables[i]
			kind.Variables[i] = &changed
		} else {
			kind.Variables = append(kind.Variables, &changed)
		}
		changed.Initial, kind.Defaults = s.Value, s.Into(kind.Defaults)
	}
	return kind
}

// PathStep names a node within a path.
func PathStep(typeName string, place int, root bool) string {
	if root {
		return typeName
	}
	return fmt.Sprintf("%s[%d]", typeName, place)
}

// Variable returns nil if the tree does not declare one of that name.
func (d *Document) Variable(name string) *Key {
	for _, k := range d.Variables {
		if k.Name.Value() == name {
			return k
		}
	}
	return nil
}

// VariableNames lists the declared variables.
func (d *Document) VariableNames() []string {
	names := make([]string, len(d.Variables))
	for i, k := range d.Variables {
		names[i] = k.Name.Value()
	}
	return names
}

// Spec is one node as written, in code or in a file.
type Spec struct {
	Kind     *Kind
	Name     string
	Note     string
	Origin   Origin
	Call     *Call // of a Subtree
	Broken   bool  // the loader has reported a param that it could not read
	Args     []Arg // one for each of kind.fields
	Children []*Spec
}

// Arg is what was written for one parameter. The zero arg is an omitted one.
type Arg struct {
	Literal  reflect.Value
	Variable *Key
	Scorer   *Spec
	Expr     *Expression
	List     []Arg // the entries of a list, or the fields of a group
	Origin   Origin
	Broken   bool
}

// Omitted reports whether nothing was written.
func (a Arg) Omitted() bool {
	return !a.Literal.IsValid() && a.Variable == nil && a.Scorer == nil && a.Expr == nil && len(a.List) == 0
}

// Call is what a Subtree node has in place of params and children.
type Call struct {
	Name     string
	Callee   *Document // nil if it could not be loaded
	Settings []Setting
}

// Key is a variable as declared.
type Key struct {
	Name    unique.Handle[string] // interned, so that finding it compares pointers
	Doc     string
	Type    reflect.Type
	Initial reflect.Value
	Scope   Scope
	Event   string // whose value it receives
	Origin  Origin
	// Described is set if the variable came from a file: several types without Go code share one reflect.Type.
	Described *Type
}

// Scope says who has a variable in common.
type Scope string

// The scopes, as files write them.
const (
	TreeScope  Scope = "" // one agent's tree, or one call of a subtree
	AgentScope Scope = "agent"
	SquadScope Scope = "squad"
	WorldScope Scope = "world"
)

// Shared reports whether several agents have the variable in common.
func (k *Key) Shared() bool { return k.Scope == SquadScope || k.Scope == WorldScope }

// Squad is the variable that says which squad an agent is in. A tree with a squad's variable has it too.
var Squad = &Key{
	Name: unique.Make("squad"), Type: reflect.TypeFor[string](), Initial: reflect.New(reflect.TypeFor[string]()).Elem(), Scope: AgentScope,
}

// Setting is a value for a variable, or another variable that it stands for.
type Setting struct {
	Key    *Key
	Value  reflect.Value
	Source *Key
	Expr   *Expression
	Origin Origin
}

// Into adds s to a list, in place of an earlier setting of the same variable.
func (s Setting) Into(list []Setting) []Setting {
	overridden := func(earlier Setting) bool { return earlier.Key.Name == s.Key.Name }
	return append(slices.DeleteFunc(list, overridden), s)
}

// Walk visits a node, its scoring functions and all below it, subtrees included, each once.
func (s *Spec) Walk(visit func(*Spec)) { s.walk(visit, map[*Spec]bool{}) }

func (s *Spec) walk(visit func(*Spec), seen map[*Spec]bool) {
	if s == nil || seen[s] {
		return
	}
	seen[s] = true
	visit(s)
	for _, a := range s.Args {
		for _, entry := range a.List {
			entry.Scorer.walk(visit, seen)
		}
	}
	for _, child := range s.Children {
		child.walk(visit, seen)
	}
	if s.Call != nil && s.Call.Callee != nil {
		s.Call.Callee.Root.walk(visit, seen)
	}
}

// MaxColumns bounds what an agent keeps: variables, nodes' memory and the results of expressions.
const MaxColumns = 3*MaxNodes + MaxVariables
