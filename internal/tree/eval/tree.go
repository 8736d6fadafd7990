package eval

import (
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/thicket/thicket/internal/base/suggest"
	"github.com/thicket/thicket/internal/tree/files"
	"github.com/thicket/thicket/internal/tree/model"
	"github.com/thicket/thicket/internal/tree/value"
)

type Tree struct {
	program  *program
	kind     *document      // if a file has made it a kind of the program's tree
	given    []setting      // by With
	asked    map[string]any // pointers to values that may fit no variable since an edit, which may be undone
	settings []setting      // the kind's defaults, and then those
}

func (t *Tree) With(settings ...Setting) *Tree {
	varied := &Tree{t.program, t.kind, slices.Clone(t.given), maps.Clone(t.asked), slices.Clone(t.settings)}
	for _, one := range settings {
		s := one.given
		if !t.accepts(s) {
			name := s.Key.Name.Value()
			panic(fmt.Sprintf("thicket: tree %q has no per-agent variable %q of type %s to give a value%s",
				t.Name(), name, s.Key.Type, suggest.Hint(name, t.program.scope.names())))
		}
		delete(varied.asked, s.Key.Name.Value())
		varied.given, varied.settings = s.Into(varied.given), s.Into(varied.settings)
	}
	return varied
}

func (t *Tree) accepts(s setting) bool {
	v := t.program.scope.find(s.Key.Name)
	return v != nil && v.Type == s.Key.Type && !v.shared && s.Source == nil
}

// varies reports whether any starting value is not the program's. The tree may be nil.
func (t *Tree) varies() bool { return t != nil && len(t.settings) > 0 }

// startOf returns the starting value that a kind or With has given a variable, or else fallback. The tree may be nil.
func (t *Tree) startOf(k *key, fallback reflect.Value) reflect.Value {
	if t.varies() {
		if i := slices.IndexFunc(t.settings, func(s setting) bool { return s.Key.Name == k.Name && s.Key.Type == k.Type }); i >= 0 {
			return t.settings[i].Value
		}
	}
	return fallback
}

func (t *Tree) Overrides() map[string]any {
	overrides := make(map[string]any, len(t.given))
	for name, pointer := range t.asked {
		overrides[name] = value.Clone(reflect.ValueOf(pointer).Elem()).Addr().Interface()
	}
	for _, s := range t.given {
		overrides[s.Key.Name.Value()] = value.Clone(s.Value).Addr().Interface()
	}
	return overrides
}

func (t *Tree) WithOverrides(overrides map[string]any) *Tree {
	var settings []Setting
	for _, v := range t.program.scope.variables {
		if given := fitted(overrides[v.Name.Value()], v.Type); given.IsValid() && !v.shared {
			settings = append(settings, Setting{setting{Key: v.key, Value: value.Clone(given)}})
		}
	}
	if len(settings) == 0 {
		return t
	}
	return t.With(settings...)
}

// fitted returns an override as a value of a type, or the zero Value if it does not fit.
func fitted(override any, typ reflect.Type) reflect.Value {
	if pointer, ok := override.(*int); ok && pointer != nil && typ == reflect.TypeFor[float64]() {
		override = *pointer
	}
	if saved, ok := override.(interface{ Decode(pointer any) bool }); ok { // a save held it while no variable had its type
		if read := reflect.New(typ); saved.Decode(read.Interface()) {
			return read.Elem()
		}
	}
	given := reflect.ValueOf(override)
	switch _, whole := override.(int); {
	case override == nil:
	case given.Type() == reflect.PointerTo(typ):
		return given.Elem()
	case given.Type() == typ, given.Kind() != reflect.Pointer && given.Type().AssignableTo(typ), whole && typ == reflect.TypeFor[float64]():
		return given.Convert(typ)
	}
	return reflect.Value{}
}

// Base returns the tree as it was compiled, without the settings of [Tree.With]: for a kind of another tree, that one.
func (t *Tree) Base() *Tree { return t.program.base }

func (t *Tree) Name() string { return cmp.Or(t.kind, t.program.document).Name }

func (t *Tree) Parallel() bool { return !t.program.serial }

func (t *Tree) Len() int { return len(t.program.Nodes) }

func (t *Tree) Node(index int) NodeInfo { return NodeInfo{t.program.Nodes[index]} }

func (t *Tree) Variables() []VariableInfo {
	var list []VariableInfo
	for i, col := range t.program.Columns {
		if k := col.variable; k != nil {
			v := VariableInfo{Name: k.Name.Value(), Path: k.Name.Value(), Doc: k.Doc, Type: k.Type, Subtree: -1, column: i}
			v.World, v.Squad = k.Scope == model.WorldScope, k.Scope == model.SquadScope
			if col.owner != nil {
				v.Subtree, v.Path = col.owner.Index, col.owner.Children[0].scope.prefix+v.Name
			}
			list = append(list, v)
		}
	}
	return list
}

// VariableInfo describes a variable of a compiled tree.
type VariableInfo struct {
	Name, Doc string
	// Path tells the variable from all others of the tree. It is the name, after the subtrees that lead to it:
	// "patrol/speed", or "patrol#2/speed" in a tree's second call of patrol.
	Path string
	Type reflect.Type
	// World says that all agents share it, and Squad that those of one squad do.
	World, Squad bool
	// Subtree is the index of the Subtree node whose private variable it is, or -1.
	Subtree int

	column int
}

// Literals lists the values that a tree's params hold: those of a subtree once, however often it is called.
func (t *Tree) Literals() (found []any) {
	var visit func(b Binding)
	visit = func(b Binding) {
		for _, entry := range b.List {
			visit(entry)
		}
		if b.Variable == nil && b.Literal.IsValid() {
			found = append(found, b.Literal.Interface())
		}
	}
	first := map[*document]*scope{}
	for _, n := range t.program.Nodes {
		if first[n.scope.document] == nil {
			first[n.scope.document] = n.scope
		}
		if first[n.scope.document] == n.scope {
			visit(Binding{List: n.Args})
		}
	}
	return found
}

type NodeInfo struct{ n *Instr }

func (i NodeInfo) Index() int { return i.n.Index }

func (i NodeInfo) Type() string { return i.n.Spec.Kind.Name }

func (i NodeInfo) Name() string { return i.n.Spec.Name }

func (i NodeInfo) Category() model.Category { return i.n.Spec.Kind.Category }

func (i NodeInfo) BuiltIn() bool { return i.n.Spec.Kind.BuiltIn() }

func (i NodeInfo) Path() string { return i.n.path() }

func (i NodeInfo) Params() string {
	params, err := files.ParamsJSON(i.n.Spec)
	if err != nil || len(params.Items) == 0 {
		return ""
	}
	return params.Compact()
}

func (i NodeInfo) Parent() int {
	if i.n.parent == nil {
		return -1
	}
	return i.n.parent.Index
}

// OnRequest reports whether the tree has a leaf that runs on workers only if the game has asked for them.
func (t *Tree) OnRequest() bool { return t.program.onRequest }

// Pinned reports whether agents keep a value that a move to another row would break.
func (t *Tree) Pinned() bool { return t.program.pinned }
