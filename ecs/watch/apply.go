package watch

import (
	"errors"
	"slices"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/internal/frame/think"
	"github.com/thicket/thicket/internal/world"
)

// applied is what one world has taken from each folder. The world holds it, so a folder keeps no world alive.
type applied map[*Folder]*progress

type progress struct {
	snapshot *snapshot
	trees    map[string]*bt.Tree
	refused  error
	waited   int // calls since the last try
}

// retryCalls is how often a refused tree is offered again, since the agents that stood in its way may have gone.
const retryCalls = 30

// Apply swaps the trees that have changed into a world, through [ecs.World.Reload]. Call it between frames,
// on the world's goroutine. When nothing has changed or been refused it neither locks nor allocates.
//
// A world refuses a tree that adds a leaf which its agents cannot run, or changes the type of a world-wide variable.
// It then keeps the old tree and takes the others, and every call returns that error until the file is mended,
// or until one of the tries that it makes in every 30th call succeeds.
func (f *Folder) Apply(ai *ecs.World) error {
	p, s := f.progressOf(ai), f.current.Load()
	if p.waited++; p.snapshot == s && (p.refused == nil || p.waited < retryCalls) {
		return p.refused
	}
	refused := p.offer(ai, s)
	health := &(*think.World)(ai).State().Health
	health.FileProblems = map[string]string{}
	for _, problem := range slices.Backward(s.problems) {
		health.FileProblems[problem.File] = problem.Message
	}
	p.snapshot, p.refused, p.waited = s, refused, 0
	return p.refused
}

// offer reloads all changed trees at once, since a reload goes through all agents, and then again without those that are refused.
func (p *progress) offer(ai *ecs.World, s *snapshot) (refused error) {
	changed := slices.DeleteFunc(s.names(), func(name string) bool { return p.trees[name] == s.versions[name].tree })
	for len(changed) > 0 {
		var trees []*bt.Tree
		for _, name := range changed {
			tree := s.versions[name].tree
			if base := s.versions[tree.Base().Name()].tree; base != nil && base != tree { // a kind's file may be the older one
				trees = append(trees, base)
			}
			trees = append(trees, tree)
		}
		var why world.Refusals
		if !errors.As(ai.Reload(trees...), &why) {
			break
		}
		before := len(changed)
		changed = slices.DeleteFunc(changed, func(name string) bool { return why[name] != nil || why[s.versions[name].tree.Base().Name()] != nil })
		if refused = errors.Join(refused, why); len(changed) == before {
			return refused
		}
	}
	for _, name := range changed {
		p.trees[name] = s.versions[name].tree
	}
	return refused
}

func (f *Folder) progressOf(ai *ecs.World) *progress {
	all := ecs.Resource[applied](ai)
	if all == nil {
		all = &applied{}
		ecs.SetResource(ai, all)
	}
	p := (*all)[f]
	if p == nil {
		p = &progress{trees: map[string]*bt.Tree{}}
		(*all)[f] = p
	}
	return p
}
