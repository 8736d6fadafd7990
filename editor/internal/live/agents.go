package live

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/internal/tree/eval"
	"github.com/thicket/thicket/internal/world"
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

func nameOf(w *world.World, e donburi.Entity) string {
	if name := world.Find(w, e, components.Name); name != nil {
		return *name
	}
	return ""
}

func (s *session) describeAgent(e donburi.Entity) agentView {
	w := s.world
	view := agentView{Key: keyOf(e), ID: uint32(e.Id()), Name: nameOf(w, e), Alive: w.Alive(e)}
	if c, row, ok := w.Locate(e); ok {
		view.Tree, view.TreeName, view.Asleep = s.trees.id(c.Tree), c.Tree.Name(), c.State.Asleep().Has(row)
		view.Interval = world.Find(w, e, components.Brain).Interval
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
	tree := s.trees.find(r.Tree)
	if r.Tree != 0 && tree == nil {
		return agentList{}, errNoTree
	}
	if tree != nil && (r.Node < 0 || r.Node >= tree.Len()) {
		return agentList{}, fmt.Errorf("tree %q has no node %d", tree.Name(), r.Node)
	}
	var counted map[*world.Chunk]*successMasks
	if p := s.counting(tree); p != nil {
		counted = p.successMasks
	}
	query := strings.ToLower(strings.TrimSpace(r.Query))
	enough := maxListed + 1
	if tree != nil {
		enough = math.MaxInt // any number of them may be in other nodes
	}
	exact, partial := s.search(query, enough)
	chunks := slices.Clone(s.world.Chunks)
	slices.SortStableFunc(chunks, func(a, b *world.Chunk) int { return strings.Compare(a.Tree.Name(), b.Tree.Name()) })
	list := agentList{Agents: []agentView{}}
	add := func(c *world.Chunk, agents eval.Mask) {
		if list.More || tree != nil && c.Tree != tree {
			return
		}
		if tree != nil {
			agents = agents.And(counted[c].in(c, r.Node))
		}
		var buffer [eval.ChunkSize]eval.Row
		for _, row := range agents.Rows(&buffer) {
			if !s.world.Holds(c, row) {
				continue
			}
			if list.More = len(list.Agents) == maxListed; list.More {
				return
			}
			list.Agents = append(list.Agents, s.describeAgent(c.Entities[row]))
		}
	}
	// Exact matches come first, or "guard-1" could be crowded out by guard-10 and the rest.
	for _, c := range chunks {
		add(c, exact[c])
	}
	for _, c := range chunks {
		agents := partial[c]
		if strings.Contains(strings.ToLower(c.Tree.Name()), query) {
			agents = c.State.Agents()
		}
		add(c, agents.Minus(exact[c]))
	}
	return list, nil
}

type agentSet map[*world.Chunk]eval.Mask

// search finds agents by name or id. It goes down donburi's column of names, which is many times
// quicker than asking each agent for its own. Once it has enough, it takes only exact matches.
func (s *session) search(query string, enough int) (exact, partial agentSet) {
	if query == "" {
		return nil, nil
	}
	w, exact, partial := s.world, agentSet{}, agentSet{}
	if id, err := strconv.ParseUint(strings.TrimLeft(strings.TrimPrefix(query, "entity"), " #"), 10, 32); err == nil {
		for _, c := range w.Chunks {
			for row, e := range c.Entities {
				if uint64(e.Id()) == id {
					exact[c] = exact[c].With(eval.Row(row))
				}
			}
		}
	}
	for span := range w.Each(components.Brain, components.Name) {
		names := world.Column(span, components.Name)
		for _, row := range span.Rows {
			name := names.At(row)
			if !containsFold(*name, query) {
				continue
			}
			found := partial
			if strings.EqualFold(*name, query) {
				found = exact
			} else if enough <= 0 {
				continue
			}
			if c, row, ok := w.Locate(span.Entities[row]); ok {
				found[c] = found[c].With(row)
				enough--
			}
		}
	}
	return exact, partial
}

// containsFold does without strings.ToLower, which would allocate for each of a crowd's names.
func containsFold(name, lower string) bool {
	var buffer [64]byte
	folded := buffer[:0]
	for _, r := range name {
		folded = utf8.AppendRune(folded, unicode.ToLower(r))
	}
	return bytes.Contains(folded, []byte(lower))
}
