package ecs

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/internal/codec"
	"github.com/thicket/thicket/internal/core"
	"github.com/thicket/thicket/internal/host"
)

// LoadOptions configures [World.Load].
type LoadOptions struct {
	// Trees is every tree that the saved agents ran. They are matched by name.
	Trees []*bt.Tree
	// Entity returns the entity that has an ID of [SaveOptions] now, or false if there is none, in which case
	// it counts as removed. nil means donburi.Entity(id), which suits a world whose entities have not changed.
	// A new world needs it, since donburi's ids depend on what was created and removed before.
	Entity func(id uint64) (e donburi.Entity, ok bool)
	// Variables is the world-wide variables that only game code uses, and no tree declares.
	Variables []bt.Variable
}

// LoadReport says what a load could not carry on exactly. Its lists are sorted, and empty after a perfect load.
type LoadReport struct {
	// Restarted names the trees in which something that was running cannot go on, because the tree or a leaf's
	// state has changed since the save. It has been halted. A save of release 1 does not describe its trees,
	// so there any change starts the tree's agents afresh, with their variables.
	Restarted []string
	// Dropped describes the saved variables and resources that the game no longer has, or has with another type.
	// It also counts the saved entities that are missing, but for those that [LoadOptions.Entity] declared gone.
	Dropped []string
}

// Load replaces the world's AI with what [World.Save] wrote, and reads not a byte past it. The game first makes
// its entities, each with the stock components that it had; Load fills those in, Brains included.
// Whatever was running is halted. Saved actions go on where they were, with no new Enter: see [Agent.Resumed].
// Trees that have been edited since the save are treated as by [World.Reload].
//
// If Load returns an error, such as for a truncated, corrupt or newer save, the world is as it was.
func (w *World) Load(in io.Reader, options LoadOptions) (LoadReport, error) {
	if w.ticking || w.closed {
		return LoadReport{}, errors.New("thicket: cannot load inside a tick, or into a closed world")
	}
	l := &loader{world: w, options: options, restarted: map[string]bool{}, dropped: map[string]bool{}}
	var err error
	if l.Bytes, err = codec.Open(in); err == nil {
		err = l.read()
	}
	// The hooks of halted actions must find the resources as they left them, and must not change the loaded ones.
	halts := w.core.Agents > 0
	if err == nil {
		err = l.restoreResources(halts)
	}
	var met []*LeafPanic
	defer func() { w.report(met) }()
	if err == nil && halts {
		met = w.haltAll("Load")
		w.closed = false
		err = l.restoreResources(false)
	}
	if err != nil {
		return LoadReport{}, fmt.Errorf("thicket: cannot load: %w", err)
	}
	l.restoreEntities()
	met = append(met, w.between("Load", l.restoreAgents)...)
	return LoadReport{slices.Sorted(maps.Keys(l.restarted)), slices.Sorted(maps.Keys(l.dropped))}, nil
}

// restoreResources is the one step that can fail after it has changed something, so it keeps a way back.
// A trial takes that way even if all goes well.
func (l *loader) restoreResources(trial bool) (err error) {
	resources := l.world.savedResources()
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

// restoreEntities looks each entity up again, since the hooks of halted actions may have changed anything.
func (l *loader) restoreEntities() {
	c, clock := l.world.core, l.clock
	c.Seed, c.Frame, c.Looks, c.Now, c.Step, c.Noises = clock.Seed, clock.Frame, clock.Looks, clock.Now, clock.Step, clock.Noises
	c.Board = l.board
	clear(c.Declarers)
	for _, heir := range l.heirs {
		if heir != nil {
			host.Migrate(heir.former, heir.Tree).Board(&c.Board)
			c.Declared(heir.Base())
		}
	}
	c.Trails.Restore(c.Entities, clock.Trails)
	c.Jostles.Restore(c.Entities, clock.Jostles)
	c.Moved = clock.Moved
	c.Sensed.Build(clock.Sensed, clock.Reach)
	serials := make([]uint64, len(l.table))
	for i, saved := range l.table {
		serials[i] = saved.Serial
	}
	c.Renumber(l.entities, serials, clock.LastSerial)
	l.world.names.named = nil // which of two with one name is older may have changed
	clear(l.world.names.entities)
	for _, staged := range l.components {
		for i, e := range staged.owners {
			if entry := c.Entry(e); entry != nil && entry.HasComponent(staged.component) {
				componentOf(entry, staged.component).Set(staged.values.Index(i))
			}
		}
	}
}

func (l *loader) restoreAgents() {
	formers := map[*components.BrainData]*bt.Tree{}
	for _, saved := range l.brains {
		if brain := core.Find(l.world.core, saved.Entity, components.Brain); brain != nil {
			*brain = components.NewBrain(l.brainTrees[saved.Tree].After)
			brain.Interval = saved.Interval
			if s := l.brainTrees[saved.Tree]; s.Before != s.After {
				formers[brain] = s.Before
			}
		}
	}
	left := make([]core.Leftover, len(l.chunks))
	for i, staged := range l.chunks {
		if left[i] = l.restoreChunk(staged, formers); !left[i].Rest.Agents().Empty() {
			l.restarted[staged.To.Name()] = true
		}
	}
	for _, one := range left { // last, since hooks may do anything
		l.world.worker(0).dismiss(one)
	}
}

func (l *loader) restoreChunk(staged stagedChunk, formers map[*components.BrainData]*bt.Tree) core.Leftover {
	w := l.world.core
	var buffer [bt.ChunkSize]bt.Row
	var brains [bt.ChunkSize]*components.BrainData
	var heirs [bt.ChunkSize]host.Succession
	rows := staged.state.Agents().Rows(&buffer)
	for i, row := range rows {
		switch brain := core.Find(w, staged.agents[i].Entity, components.Brain); {
		case brain == nil || !staged.agents[i].Held:
		case brain.Tree() != nil && brain.Tree().Base().Name() != staged.To.Base().Name(): // a kind of another tree by now
			l.restarted[brain.Tree().Name()] = true
		default:
			brains[row], heirs[row] = brain, host.Succession{Before: cmp.Or(formers[brain], brain.Tree()), After: brain.Tree()}
		}
	}
	state, rest := host.Migrate(staged.From, staged.To).Chunk(staged.state, &w.Board, w.Now, heirs[:], staged.unreadable...)
	c := w.AddChunk(staged.To, state)
	if staged.paced {
		c.Pacing = &core.Pacing{}
	}
	for i, row := range rows {
		saved := staged.agents[i]
		if w.Enrol(c, row, cmp.Or(saved.Entity, goneEntity(1)), brains[row]); staged.paced {
			c.Pacing.Last[row] = saved.LastTurn
		}
	}
	return core.Leftover{Chunk: c, Rest: rest}
}

// goneEntity returns the nth of some entities that are not Null and never exist: donburi leaves id 0 unused.
func goneEntity(n uint64) donburi.Entity { return donburi.Entity((n-1)%(1<<24-1) + 1) }
