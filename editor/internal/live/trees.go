package live

import (
	"cmp"
	"encoding/json"
	"errors"
	"maps"
	"slices"

	"github.com/thicket/thicket/bt"
)

var errNoTree = errors.New("no agent runs that tree any more")

// treeID numbers compiled trees. Names will not do: a reload keeps the name, and two trees may share one.
func (s *session) treeID(tree *bt.Tree) int {
	if tree == nil {
		return 0
	}
	if s.treeIDs[tree] == 0 {
		s.lastTreeID++
		s.treeIDs[tree] = s.lastTreeID
	}
	return s.treeIDs[tree]
}

func (s *session) tree(id int) *bt.Tree {
	for tree, known := range s.treeIDs {
		if known == id {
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
	agents := map[*bt.Tree]int{}
	for _, c := range s.world.Chunks {
		s.treeID(c.Tree)
		agents[c.Tree] += c.State.Agents().Count()
	}
	list := make([]treeSummary, 0, len(agents))
	for tree, count := range agents {
		list = append(list, treeSummary{s.treeID(tree), tree.Name(), count})
	}
	slices.SortFunc(list, func(a, b treeSummary) int { return cmp.Or(cmp.Compare(a.Name, b.Name), a.ID-b.ID) })
	maps.DeleteFunc(s.treeIDs, func(tree *bt.Tree, _ int) bool {
		return agents[tree] == 0 && (s.trace == nil || !s.trace.timeline.shows(tree))
	})
	return list
}

type treeRequest struct {
	Tree int `json:"tree"`
}

func (s *session) shape(r treeRequest) (shape, error) {
	if tree := s.tree(r.Tree); tree != nil {
		return shape{tree}, nil
	}
	return shape{}, errNoTree
}

// shape is a compiled tree for the page. A tree is immutable, so the game need not wait while it is described.
type shape struct{ tree *bt.Tree }

func (s shape) MarshalJSON() ([]byte, error) {
	type node struct {
		Type     string      `json:"type"`
		Name     string      `json:"name"`
		Category bt.Category `json:"category"`
		Params   string      `json:"params"`
		Parent   int         `json:"parent"`
		Path     string      `json:"path"`
		Calls    bool        `json:"calls"`
	}
	nodes := make([]node, s.tree.Len())
	for i := range nodes {
		n := s.tree.Node(i)
		nodes[i] = node{n.Type(), n.Name(), n.Category(), n.Params(), n.Parent(), n.Path(), false}
		if i > 0 { // an action has a node below it only if it runs another tree
			nodes[n.Parent()].Calls = nodes[n.Parent()].Category == bt.Action
		}
	}
	return json.Marshal(struct {
		Name  string `json:"name"`
		Nodes []node `json:"nodes"`
	}{s.tree.Name(), nodes})
}
