package saves

import (
	"maps"
	"reflect"
	"slices"

	"github.com/thicket/thicket/internal/tree/eval"
	"github.com/thicket/thicket/internal/world/codec"
)

// knownTree is one of the game's trees, as the heir of a saved one.
type knownTree struct {
	*eval.Tree
	// former stands for the saved tree. It is nil if the save does not describe it.
	former    *eval.Tree
	variables map[string]eval.VariableInfo
}

func know(tree *eval.Tree) *knownTree { return &knownTree{Tree: tree, variables: ownVariables(tree)} }

// ownVariables returns, by path, the variables of which each agent has its own.
func ownVariables(tree *eval.Tree) map[string]eval.VariableInfo {
	own := map[string]eval.VariableInfo{}
	for _, v := range tree.Variables() {
		if !v.World {
			own[v.Path] = v
		}
	}
	return own
}

func (l *Loader) learnTrees() {
	l.namesakes, l.latest = map[string][]*eval.Tree{}, map[string]*knownTree{}
	for _, given := range l.options.Trees {
		tree := l.world.Current(given)
		if l.learn(tree.Base()); isKind(tree) {
			l.learn(tree)
		}
	}
}

func (l *Loader) learn(tree *eval.Tree) {
	if other := l.latest[tree.Name()]; other != nil && !alike(other.Tree, tree) {
		l.refuse("two different trees are called %q", tree.Name())
	}
	l.given, l.latest[tree.Name()] = append(l.given, tree), know(tree)
	l.namesakes[tree.Name()] = append(l.namesakes[tree.Name()], tree)
}

// succession returns the tree that an entry of the section of trees was, and what it is now.
func (l *Loader) succession(entry int, heir *knownTree, starts map[string]any) eval.Succession {
	s := eval.Succession{Before: heir.Base().Keeping(starts)}
	if s.After = s.Before; isKind(heir.Tree) {
		s.After = heir.WithOverrides(starts)
	}
	if at := slices.IndexFunc(l.clock.Kinds, func(k savedKind) bool { return k.Entry == entry }); at >= 0 {
		saved := l.clock.Kinds[at]
		maps.DeleteFunc(starts, func(name string, _ any) bool { return !slices.Contains(saved.Given, name) })
		if kind := l.tree(saved.Name, 0); kind != nil {
			s.After = kind.Tree.Latest(map[string]*eval.Tree{heir.Name(): heir.Tree}).Keeping(starts)
		}
	}
	return s
}

// findHeirs pairs the trees that the save describes with the game's.
func (l *Loader) findHeirs() {
	l.heirs = make([]*knownTree, len(l.clock.Trees))
	count := map[string]int{}
	for _, saved := range l.clock.Trees {
		count[saved.Name]++
	}
	for i, saved := range l.clock.Trees {
		namesakes := l.namesakes[saved.Name]
		if len(namesakes) == 0 {
			continue
		}
		initial := func(path string, pointer any) bool {
			r := codec.Reader{Bytes: []byte(saved.Defaults[path]), Entity: l.entityFor}
			return r.Value(pointer) && r.Err == nil
		}
		heir := namesakes[len(namesakes)-1]
		if at := slices.IndexFunc(namesakes, func(tree *eval.Tree) bool { return startsAs(tree, initial) }); at >= 0 {
			heir = namesakes[at]
		} else if count[saved.Name] > 1 { // which of them has been edited into this one, if any, is anyone's guess
			initial = func(string, any) bool { return false }
		}
		var err error
		l.heirs[i] = know(heir)
		l.heirs[i].former, err = heir.Former(saved.Outline, initial, l.given)
		l.Require(err == nil)
	}
}

func startsAs(tree *eval.Tree, initial func(path string, pointer any) bool) bool {
	for path, now := range defaultsOf(tree) {
		if then := reflect.New(reflect.TypeOf(now).Elem()).Interface(); initial(path, then) && !reflect.DeepEqual(then, now) {
			return false
		}
	}
	return true
}

// tree returns the heir of a saved tree, or nil after refusing the load. Version 0 is a tree that the save does not describe.
func (l *Loader) tree(name string, version int) *knownTree {
	switch {
	case l.latest[name] == nil:
		l.refuse("the save needs the tree %q, which is not in LoadOptions.Trees", name)
	case version == 0:
		return l.latest[name]
	case l.Require(version > 0 && version <= len(l.heirs) && l.clock.Trees[version-1].Name == name):
		return l.heirs[version-1]
	}
	return nil
}
