package live

import (
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/thicket/thicket/internal/tree/eval"
	"github.com/thicket/thicket/internal/world"
)

const (
	maxPopulations = 4 // one a browser
	// timedShare is how many ticks of a chunk go by for each that is timed: reading the clock costs more
	// than counting. It is prime, so that it falls in step with no likely Interval.
	timedShare = 17
)

// population counts what all the agents of a tree do. Counts are exact, and times are sampled.
type population struct {
	world        *world.World
	subscription *subscription
	tree         *eval.Tree
	asked        time.Time
	since        uint64 // frame

	profilers    []*profiler // by worker
	mu           sync.Mutex  // guards successMasks while workers run
	successMasks map[*world.Chunk]*successMasks
}

func newPopulation(w *world.World, tree *eval.Tree) *population {
	p := &population{world: w, asked: time.Now()}
	p.restart(tree)
	return p
}

func (p *population) restart(tree *eval.Tree) {
	if p.tree != tree {
		p.tree, p.successMasks = tree, map[*world.Chunk]*successMasks{}
	}
	p.since, p.profilers = p.world.Frame, make([]*profiler, p.world.Pool.Workers())
}

func (p *population) Observe(worker int, c *world.Chunk) eval.Observer {
	if c.Tree != p.tree {
		return nil
	}
	if p.profilers[worker] == nil {
		p.profilers[worker] = &profiler{counts: make([]nodeCounts, p.tree.Len()), origin: time.Now()}
	}
	m := p.profilers[worker]
	p.mu.Lock()
	if m.successMasks = p.successMasks[c]; m.successMasks == nil {
		m.successMasks = &successMasks{agents: make([]eval.Mask, p.tree.Len()), ticks: len(p.successMasks)}
		p.successMasks[c] = m.successMasks
	}
	p.mu.Unlock()
	return m
}

func (*population) Flush() {}

type populationView struct {
	Tree   int         `json:"tree"`
	Agents int         `json:"agents"`
	Frames uint64      `json:"frames"`
	Nodes  []tallyView `json:"nodes"`
}

type tallyView struct {
	Now       int     `json:"now"`
	Ticks     int     `json:"ticks"`
	Successes int     `json:"successes"`
	Failures  int     `json:"failures"`
	Halts     int     `json:"halts"`
	Nanos     float64 `json:"nanos"` // a frame, in this node alone, on all workers together
}

func (p *population) view(id int) *populationView {
	view := &populationView{Tree: id, Frames: p.world.Frame - p.since, Nodes: make([]tallyView, p.tree.Len())}
	for _, c := range p.world.Chunks {
		if c.Tree != p.tree {
			continue
		}
		view.Agents += c.State.Agents().Count()
		passed := p.successMasks[c]
		for node := range view.Nodes {
			view.Nodes[node].Now += passed.in(c, node).Count()
		}
	}
	for node := range view.Nodes {
		n, timed, spent := &view.Nodes[node], 0, time.Duration(0)
		for _, m := range p.profilers {
			if m != nil {
				t := m.counts[node]
				n.Ticks, n.Successes, n.Halts = n.Ticks+t.ticks, n.Successes+t.successes, n.Halts+t.halts
				n.Failures += t.ticks - t.successes - t.running
				timed, spent = timed+t.timedTicks, spent+t.spent
			}
		}
		if timed > 0 && view.Frames > 0 {
			n.Nanos = float64(spent) / float64(timed) * float64(n.Ticks) / float64(view.Frames)
		}
	}
	return view
}

func (s *session) counting(tree *eval.Tree) *population {
	if i := slices.IndexFunc(s.populations, func(p *population) bool { return p.tree == tree }); i >= 0 {
		return s.populations[i]
	}
	return nil
}

// populationOf starts counting a tree's agents, if need be. It returns nil if there is no such tree.
func (s *session) populationOf(id int) *population {
	tree := s.trees.find(id)
	if tree == nil {
		return nil
	}
	tree = s.world.Current(tree).Base()
	p := s.counting(tree)
	if p == nil {
		if len(s.populations) == maxPopulations {
			slices.MinFunc(s.populations, func(a, b *population) int { return a.asked.Compare(b.asked) }).asked = time.Time{}
			s.updatePopulations()
		}
		p = newPopulation(s.world, tree)
		s.populations = append(s.populations, p)
		p.subscription = subscribe(s.world, p)
	}
	return p
}

// updatePopulations stops the counts that no page asks for, and takes the others through reloads and loads.
func (s *session) updatePopulations() {
	s.populations = slices.DeleteFunc(s.populations, func(p *population) bool {
		if time.Since(p.asked) > lease {
			p.subscription.cancel()
			return true
		}
		if current := s.world.Current(p.tree).Base(); current != p.tree || s.world.Frame < p.since {
			p.restart(current)
		}
		if len(p.successMasks) > len(s.world.Chunks) {
			maps.DeleteFunc(p.successMasks, func(c *world.Chunk, _ *successMasks) bool { return c.State.Agents().Empty() })
		}
		return false
	})
}

func (s *session) reset(r treeRequest) (done, error) {
	p := s.populationOf(r.Tree)
	if p == nil {
		return done{}, errNoTree
	}
	p.restart(p.tree)
	return done{}, nil
}
