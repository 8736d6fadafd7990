package saves

import (
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/thicket/thicket/internal/tree/eval"
	"github.com/thicket/thicket/internal/world/codec"
)

// alike reports whether two trees differ in nothing but their variables' defaults, which a save tells apart.
func alike(a, b *eval.Tree) bool {
	// The fingerprint leaves out params that no file can hold, such as an entity. Functions are equal only in print.
	same := func(x, y any) bool { return reflect.DeepEqual(x, y) || fmt.Sprintf("%#v", x) == fmt.Sprintf("%#v", y) }
	return a == b || a.Fingerprint() == b.Fingerprint() && slices.EqualFunc(a.Literals(), b.Literals(), same)
}

// defaultsOf returns pointers to the first values of a tree's variables, by path.
func defaultsOf(tree *eval.Tree) map[string]any {
	state, _ := eval.NewChunk(tree, &eval.Board{}, 1) // an empty board refuses nothing
	row, _ := state.Add(tree)
	defaults := map[string]any{}
	for _, v := range tree.Variables() {
		defaults[v.Path] = state.Variable(v, row)
	}
	return defaults
}

func isKind(tree *eval.Tree) bool { return tree.Name() != tree.Base().Name() }

// startsOf returns pointers to the starting values in which a tree may differ from its base, by name.
func startsOf(tree *eval.Tree) map[string]any {
	if !isKind(tree) {
		return tree.Overrides()
	}
	starts := defaultsOf(tree)
	for _, v := range tree.Variables() {
		if v.World || v.Squad || v.Subtree >= 0 {
			delete(starts, v.Path)
		}
	}
	overrides := tree.Overrides() // for those whose variables an edit has taken away
	maps.Copy(overrides, starts)
	return overrides
}

// versions is the compiled trees that a save describes.
type versions struct {
	saved  []savedTree
	places map[*eval.Tree]int // from 1
	named  map[string]*eval.Tree
}

// listTrees describes every tree that a Brain holds or a chunk runs, and those that gave world-wide variables their defaults.
func (s *saver) listTrees() error {
	s.versions = versions{places: map[*eval.Tree]int{}, named: map[string]*eval.Tree{}}
	var used []*eval.Tree
	for _, tree := range s.variants {
		used = append(used, tree.Base())
	}
	for _, c := range s.world.Chunks {
		used = append(used, c.Tree)
	}
	for _, tree := range used {
		if s.versions.places[tree] != 0 {
			continue
		}
		if other := s.versions.named[tree.Name()]; other != nil && !alike(other, tree) {
			return fmt.Errorf("two different trees are called %q", tree.Name())
		}
		s.describe(tree)
	}
	for _, name := range slices.Sorted(maps.Keys(s.world.Declarers)) {
		if s.versions.named[name] == nil {
			s.describe(s.world.Declarers[name])
		}
	}
	return nil
}

func (s *saver) describe(tree *eval.Tree) {
	saved, defaults := savedTree{Name: tree.Name(), Outline: tree.Outline(), Defaults: map[string]string{}}, defaultsOf(tree)
	for _, path := range slices.Sorted(maps.Keys(defaults)) {
		if w := (codec.Writer{Entity: s.number}); w.Value(defaults[path]) == nil { // or else the variable itself is refused
			saved.Defaults[path] = string(w.Bytes)
		}
	}
	v := &s.versions
	v.saved = append(v.saved, saved)
	v.places[tree], v.named[tree.Name()] = len(v.saved), tree
}
