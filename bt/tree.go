package bt

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"

	"github.com/thicket/thicket/internal/base/suggest"
	"github.com/thicket/thicket/internal/tree/files"
	"github.com/thicket/thicket/internal/tree/model"
	"github.com/thicket/thicket/internal/tree/value"
)

// Tree is a compiled behaviour tree. It is immutable, and any number of agents, worlds and goroutines may share it.
type Tree struct {
	program  *program
	kind     *document // if a file has made it a kind of the program's tree
	given    []setting // by With
	asked    []setting // given, and those that fit no variable since an edit, which may be undone
	settings []setting // the kind's defaults, and then those
}

// With returns the same tree with other starting values for some of its variables: one tree, many kinds of enemy.
// Agents of both are ticked in the same batches. It panics if the tree has no such per-agent variable.
func (t *Tree) With(settings ...Setting) *Tree {
	varied := &Tree{t.program, t.kind, slices.Clone(t.given), slices.Clone(t.asked), slices.Clone(t.settings)}
	for _, one := range settings {
		s := one.given
		if !t.accepts(s) {
			name := s.Key.Name.Value()
			panic(fmt.Sprintf("thicket: tree %q has no per-agent variable %q of type %s to give a value%s",
				t.Name(), name, s.Key.Type, suggest.Hint(name, t.program.scope.names())))
		}
		varied.given, varied.asked, varied.settings = s.Into(varied.given), s.Into(varied.asked), s.Into(varied.settings)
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

// Overrides returns a pointer to a copy of each value given by [Tree.With], by its variable's name.
// It is for hosts; a game does not need it.
func (t *Tree) Overrides() map[string]any {
	overrides := make(map[string]any, len(t.asked))
	for _, s := range slices.Concat(t.asked, t.given) {
		overrides[s.Key.Name.Value()] = value.Clone(s.Value).Addr().Interface()
	}
	return overrides
}

// WithOverrides is [Tree.With] for a tree that may have been edited: it takes values, or pointers to them as
// [Tree.Overrides] returns, by their variables' names, and ignores those that do not fit. An int fits a float64.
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
// It is for hosts; a game does not need it.
func (t *Tree) Base() *Tree { return t.program.base }

// Name returns the name that the tree was compiled with. A kind of another tree has its own.
func (t *Tree) Name() string { return cmp.Or(t.kind, t.program.document).Name }

// Parallel reports whether the tree may run on several goroutines at once:
// all its leaves allow it, and none of its nodes writes a variable of a squad or the world. One with an ecs.Test, Do or Rate
// does so only in a world that has set its Workers, or if those are marked with ecs.Concurrent.
func (t *Tree) Parallel() bool { return !t.program.serial }

// Len returns the number of nodes, subtrees included.
func (t *Tree) Len() int { return len(t.program.nodes) }

// Node describes the node at an index. Nodes are numbered depth first from the root, which is 0.
func (t *Tree) Node(index int) NodeInfo { return NodeInfo{t.program.nodes[index]} }

// Variables lists the tree's variables, with the private ones of its subtrees.
func (t *Tree) Variables() []VariableInfo {
	var list []VariableInfo
	for i, col := range t.program.columns {
		if k := col.variable; k != nil {
			v := VariableInfo{Name: k.Name.Value(), Path: k.Name.Value(), Doc: k.Doc, Type: k.Type, Subtree: -1, column: i}
			v.World, v.Squad = k.Scope == model.WorldScope, k.Scope == model.SquadScope
			if col.owner != nil {
				v.Subtree, v.Path = col.owner.index, col.owner.children[0].scope.prefix+v.Name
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

// Literals lists the values of type T that a tree's params hold, on their own or in slices: those of a subtree once,
// however often it is called.
// It is for hosts; a game does not need it.
func Literals[T any](t *Tree) []T {
	var found []T
	var visit func(b binding)
	visit = func(b binding) {
		for _, entry := range b.list {
			visit(entry)
		}
		if b.variable != nil || !b.literal.IsValid() {
			return
		}
		if one, ok := reflect.TypeAssert[T](b.literal); ok {
			found = append(found, one)
		} else if many, ok := reflect.TypeAssert[[]T](b.literal); ok {
			found = append(found, many...)
		}
	}
	first := map[*document]*scope{}
	for _, n := range t.program.nodes {
		if first[n.scope.document] == nil {
			first[n.scope.document] = n.scope
		}
		if first[n.scope.document] == n.scope {
			visit(binding{list: n.args})
		}
	}
	return found
}

// NodeInfo describes a node of a compiled tree.
type NodeInfo struct{ n *instr }

// Index returns the node's number in its tree.
func (i NodeInfo) Index() int { return i.n.index }

// Type returns the name of the node's type, such as "Selector".
func (i NodeInfo) Type() string { return i.n.spec.Kind.Name }

// Name returns the label given with [Named], if any.
func (i NodeInfo) Name() string { return i.n.spec.Name }

// Category returns the category of the node's type.
func (i NodeInfo) Category() Category { return Category(i.n.spec.Kind.Category) }

// Path returns the way from the root to the node, as in [Problem].
func (i NodeInfo) Path() string { return i.n.path() }

// Params returns the node's params as a tree file has them, on one line, or "" if it has none.
func (i NodeInfo) Params() string {
	params, err := files.ParamsJSON(i.n.spec)
	if err != nil || len(params.Items) == 0 {
		return ""
	}
	return params.Compact()
}

// Parent returns the index of the node's parent, or -1 for the root.
func (i NodeInfo) Parent() int {
	if i.n.parent == nil {
		return -1
	}
	return i.n.parent.index
}
