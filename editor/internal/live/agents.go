package live

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/internal/core"
)

const maxListed = 100

type agentView struct {
	Key      string `json:"key"`
	ID       uint32 `json:"id"`
	Name     string `json:"name"`
	Alive    bool   `json:"alive"`
	Tree     int    `json:"tree"`
	TreeName string `json:"treeName"`
	Action   string `json:"action"`
	Asleep   bool   `json:"asleep"`
	Interval uint16 `json:"interval"`
}

func nameOf(w *core.World, e donburi.Entity) string {
	if name := core.Find(w, e, components.Name); name != nil {
		return *name
	}
	return ""
}

func (s *session) describeAgent(e donburi.Entity) agentView {
	w := s.world
	view := agentView{Key: keyOf(e), ID: uint32(e.Id()), Name: nameOf(w, e), Alive: w.Alive(e)}
	if c, row, ok := w.Locate(e); ok {
		view.Tree, view.TreeName, view.Asleep = s.treeID(c.Tree), c.Tree.Name(), c.State.Asleep().Has(row)
		view.Interval = core.Find(w, e, components.Brain).Interval
		if leaf, ok := c.State.Action(row); ok {
			view.Action = leaf.Type()
		}
	}
	return view
}

type agentsRequest struct {
	// Query is part of an agent's name or of its tree's, or its id.
	Query string `json:"query"`
	// Tree, unless it is 0, narrows the list to the agents that are in Node.
	Tree int `json:"tree"`
	Node int `json:"node"`
}

type agentList struct {
	Agents []agentView `json:"agents"`
	More   bool        `json:"more"`
}

func (s *session) listAgents(r agentsRequest) (agentList, error) {
	tree := s.tree(r.Tree)
	if r.Tree != 0 && tree == nil {
		return agentList{}, errNoTree
	}
	if tree != nil && (r.Node < 0 || r.Node >= tree.Len()) {
		return agentList{}, fmt.Errorf("tree %q has no node %d", tree.Name(), r.Node)
	}
	var counted map[*core.Chunk]*passes
	if p := s.counting(tree); p != nil {
		counted = p.passes
	}
	query := strings.ToLower(strings.TrimSpace(r.Query))
	found := s.search(query)
	list := agentList{Agents: []agentView{}}
	var buffer [bt.ChunkSize]bt.Row
	for _, c := range s.world.Chunks {
		agents, all := c.State.Agents(), strings.Contains(strings.ToLower(c.Tree.Name()), query)
		if tree != nil && c.Tree == tree {
			agents = counted[c].in(c, r.Node)
		} else if tree != nil {
			continue
		}
		if !all {
			agents = agents.And(found[c])
		}
		for _, row := range agents.Rows(&buffer) {
			if !s.world.Holds(c, row) {
				continue
			}
			if list.More = len(list.Agents) == maxListed; list.More {
				return list, nil
			}
			list.Agents = append(list.Agents, s.describeAgent(c.Entities[row]))
		}
	}
	return list, nil
}

// search finds agents by name or id. It goes down donburi's column of names, which is many times
// quicker than asking each agent for its own.
func (s *session) search(query string) map[*core.Chunk]bt.Mask {
	if query == "" {
		return nil
	}
	w, found := s.world, map[*core.Chunk]bt.Mask{}
	id, err := strconv.ParseUint(strings.TrimPrefix(query, "#"), 10, 32)
	if err == nil {
		for _, c := range w.Chunks {
			for row, e := range &c.Entities {
				if uint64(e.Id()) == id {
					found[c] = found[c].With(bt.Row(row))
				}
			}
		}
	}
	spans, _ := w.Spans(nil, components.Brain, components.Name)
	for i := range spans {
		for row, name := range core.Column(&spans[i], components.Name) {
			if !strings.Contains(strings.ToLower(*name), query) {
				continue
			}
			if c, row, ok := w.Locate(spans[i].Entities[row]); ok {
				found[c] = found[c].With(row)
			}
		}
	}
	return found
}
