package live

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/thicket/thicket/editor/internal/shape"
	"github.com/thicket/thicket/internal/tree/eval"
	"github.com/thicket/thicket/internal/world/record"
)

var errNoTree = errors.New("no agent runs that tree any more")

// trees numbers compiled trees. Names will not do: a reload keeps the name, and two trees may share one.
type trees struct {
	known  map[*eval.Tree]numbered
	latest map[string]*eval.Tree // by name
	lastID int
}

type numbered struct {
	id int
	// keys is by node, and made when it is first asked for. A node keeps its key through reloads.
	keys func() []string
}

func (t *trees) id(tree *eval.Tree) int {
	if tree == nil {
		return 0
	}
	if t.known[tree].id == 0 {
		if t.lastID++; t.known == nil {
			t.known, t.latest = map[*eval.Tree]numbered{}, map[string]*eval.Tree{}
		}
		id, former := t.lastID, t.latest[tree.Name()]
		inherited := t.known[former].keys
		t.known[tree] = numbered{id, sync.OnceValue(func() []string { return keysOf(tree, id, former, inherited) })}
		t.latest[tree.Name()] = tree
	}
	return t.known[tree].id
}

func keysOf(tree *eval.Tree, id int, former *eval.Tree, inherited func() []string) []string {
	keys := make([]string, tree.Len())
	for node := range keys {
		keys[node] = fmt.Sprintf("%d.%d", id, node)
	}
	if inherited != nil {
		for old, key := range inherited() {
			if heir, ok := eval.Migrate(former, tree).Heir(old); ok {
				keys[heir] = key
			}
		}
	}
	return keys
}

func (t *trees) find(id int) *eval.Tree {
	for tree, known := range t.known {
		if known.id == id {
			return tree
		}
	}
	return nil
}

type treeSummary struct {
	ID     int    `json:"id"`
	Name   string `json:"name"`
	Agents int    `json:"agents"`
}

// listTrees lists the trees that have agents, and lets go of those that nothing refers to.
func (s *session) listTrees() []treeSummary {
	agents := map[*eval.Tree]int{}
	for _, c := range s.world.Chunks {
		s.trees.id(c.Tree)
		agents[c.Tree] += c.State.Agents().Count()
	}
	list := make([]treeSummary, 0, len(agents))
	for tree, count := range agents {
		list = append(list, treeSummary{s.trees.id(tree), tree.Name(), count})
	}
	slices.SortFunc(list, func(a, b treeSummary) int { return cmp.Or(cmp.Compare(a.Name, b.Name), a.ID-b.ID) })
	maps.DeleteFunc(s.trees.known, func(tree *eval.Tree, _ numbered) bool {
		return agents[tree] == 0 && (s.watched == nil || !slices.ContainsFunc(s.watched.Spans, func(r record.Span) bool { return r.Tree == tree }))
	})
	maps.DeleteFunc(s.trees.latest, func(_ string, tree *eval.Tree) bool { return s.trees.known[tree].id == 0 })
	return list
}

type treeRequest struct {
	Tree int `json:"tree"`
}

func (s *session) shape(r treeRequest) (func() shape.Tree, error) {
	tree := s.trees.find(r.Tree)
	if tree == nil {
		return nil, errNoTree
	}
	keys := s.trees.known[tree].keys
	return func() shape.Tree { return *shape.Of(tree, keys()) }, nil
}
