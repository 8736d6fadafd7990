package saves

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/internal/tree/eval"
	"github.com/thicket/thicket/internal/world"
)

// RestoreResources is the one step that can fail after it has changed something, so it keeps a way back.
// A trial takes that way even if all goes well.
func (l *Loader) RestoreResources(trial bool) (err error) {
	resources := savedResources(l.world)
	for _, name := range slices.Sorted(maps.Keys(l.resources)) {
		resource, ok := resources[name]
		if !ok {
			l.dropped["resource "+name] = true
			continue
		}
		before, failed := resource.MarshalBinary()
		if failed == nil {
			defer func() {
				if err != nil || trial {
					err = errors.Join(err, resource.UnmarshalBinary(before))
				}
			}()
			failed = resource.UnmarshalBinary(l.resources[name])
		}
		if failed != nil {
			return fmt.Errorf("resource %s: %w", name, failed)
		}
	}
	return nil
}

// RestoreEntities looks each entity up again, since the hooks of halted actions may have changed anything.
func (l *Loader) RestoreEntities() {
	c, clock := l.world, l.clock
	c.Seed, c.Frame, c.Looks, c.Now, c.Step, c.Noises = clock.Seed, clock.Frame, clock.Looks, clock.Now, clock.Step, clock.Noises
	c.Board = l.board
	c.ForgetDeclarers()
	c.ForgetDrafts()
	c.ForgetNames()
	for _, heir := range l.heirs {
		if heir != nil {
			eval.Migrate(heir.former, heir.Tree).Board(&c.Board)
			c.Declared(heir.Base())
		}
	}
	c.PathCaches.Restore(c.Entities, clock.Trails)
	c.CrowdStates.Restore(c.Entities, clock.Jostles)
	c.Fractions.Restore(c.Entities, clock.Fractions)
	c.Guides.Restore(c.Entities, clock.Guides)
	c.Choices.Restore(c.Entities, clock.Choices)
	c.Passages.Restore(c.Entities, clock.Passages)
	c.Pilots.Restore(c.Entities, clock.Pilots)
	c.Strides.Restore(c.Entities, clock.Strides)
	c.Moved, c.Homeless, c.Unheard, c.Acts, c.ByTurns = clock.Moved, clock.Homeless, clock.Unheard, clock.Acts, clock.ByTurns
	c.ForgetNearby()
	c.Sensed.Build(clock.Sensed, clock.Reach)
	serials := make([]uint64, len(l.table))
	for i, saved := range l.table {
		serials[i] = saved.Serial
	}
	c.Renumber(l.entities, serials, clock.LastSerial)
	for _, staged := range l.components {
		for i, e := range staged.owners {
			if entry := c.Entry(e); entry != nil && entry.HasComponent(staged.component) {
				componentOf(entry, staged.component).Set(staged.values.Index(i))
			}
		}
	}
}

// RestoreAgents is the last step. dismiss halts what cannot go on.
func (l *Loader) RestoreAgents(dismiss func(world.Leftover)) {
	formers := map[*components.BrainData]*eval.Tree{}
	for _, saved := range l.brains {
		if brain := world.Find(l.world, saved.Entity, components.Brain); brain != nil {
			world.SetTree(brain, l.brainTrees[saved.Tree].After)
			brain.Interval = saved.Interval
			if s := l.brainTrees[saved.Tree]; s.Before != s.After {
				formers[brain] = s.Before
			}
		}
	}
	left := make([]world.Leftover, len(l.chunks))
	for i, staged := range l.chunks {
		if left[i] = l.restoreChunk(staged, formers); !left[i].Rest.Agents().Empty() {
			l.restarted[staged.To.Name()] = true
		}
	}
	for _, one := range left { // last, since hooks may do anything
		dismiss(one)
	}
}

// Report returns the lists of an ecs.LoadReport.
func (l *Loader) Report() (restarted, dropped []string) {
	return slices.Sorted(maps.Keys(l.restarted)), slices.Sorted(maps.Keys(l.dropped))
}

func (l *Loader) restoreChunk(staged stagedChunk, formers map[*components.BrainData]*eval.Tree) world.Leftover {
	w := l.world
	var buffer [eval.ChunkSize]eval.Row
	var brains [eval.ChunkSize]*components.BrainData
	var heirs [eval.ChunkSize]eval.Succession
	rows := staged.state.Agents().Rows(&buffer)
	for i, row := range rows {
		switch brain := world.Find(w, staged.agents[i].Entity, components.Brain); {
		case brain == nil || !staged.agents[i].Held:
		case world.TreeOf(brain) != nil && world.TreeOf(brain).Base().Name() != staged.To.Base().Name(): // a kind of another tree by now
			l.restarted[world.TreeOf(brain).Name()] = true
		default:
			brains[row], heirs[row] = brain, eval.Succession{Before: cmp.Or(formers[brain], world.TreeOf(brain)), After: world.TreeOf(brain)}
		}
	}
	state, rest := eval.Migrate(staged.From, staged.To).Chunk(staged.state, &w.Board, w.Now, heirs[:], staged.unreadable...)
	c := w.AddChunk(staged.To, state)
	if staged.paced {
		c.Pacing = &world.Pacing{}
	}
	for i, row := range rows {
		saved := staged.agents[i]
		if w.Enrol(c, row, cmp.Or(saved.Entity, goneEntity(1)), brains[row]); staged.paced {
			c.Pacing.Last[row] = saved.LastTurn
		}
	}
	return world.Leftover{Chunk: c, Rest: rest}
}

// goneEntity returns the nth of some entities that are not Null and never exist: donburi leaves id 0 unused.
func goneEntity(n uint64) donburi.Entity { return donburi.Entity((n-1)%(1<<24-1) + 1) }
