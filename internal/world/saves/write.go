package saves

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"reflect"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/internal/tree/eval"
	"github.com/thicket/thicket/internal/world"
	"github.com/thicket/thicket/internal/world/codec"
	"github.com/thicket/thicket/internal/world/neighbours"
)

// Write writes a save. id is ecs.SaveOptions.ID.
func Write(out io.Writer, w *world.World, id func(donburi.Entity) (uint64, bool)) error {
	s := &saver{world: w, id: id, gone: map[donburi.Entity]uint64{}}
	s.Entity = s.number
	for i := range sections {
		if err := sections[i].write(s); err != nil {
			return fmt.Errorf("thicket: cannot save: %w", err)
		}
	}
	return codec.Seal(out, s.Bytes)
}

type saver struct {
	world *world.World
	codec.Writer
	id       func(donburi.Entity) (uint64, bool)
	entities []donburi.Entity
	places   []uint64 // by entity id: the place in entities, from 1
	gone     map[donburi.Entity]uint64
	versions versions
	brains   []savedBrain
	variants []*eval.Tree // that the brains hold
}

func (s *saver) number(e donburi.Entity) uint64 {
	switch {
	case e == donburi.Null:
		return 0
	case s.world.Alive(e) && s.places[e.Id()] != 0:
		return 2 * s.places[e.Id()]
	case s.gone[e] == 0:
		s.gone[e] = uint64(len(s.gone) + 1)
	}
	return 2*s.gone[e] - 1
}

// writeAll writes a slice of one of the format's own types, which are always fit to save.
func writeAll[T any](w *codec.Writer, list []T) {
	w.Count(len(list))
	if err := w.List(reflect.TypeFor[T](), len(list), reflect.ValueOf(list).Index); err != nil {
		panic(err)
	}
}

func (s *saver) saveEntities() error {
	all := s.world.ByAge()
	s.places = make([]uint64, s.world.IDs())
	table := make([]savedEntity, 0, len(all))
	owners := map[uint64]donburi.Entity{}
	for _, e := range all {
		id, ok := uint64(e), true
		if s.id != nil {
			if id, ok = s.id(e); ok && owners[id] != donburi.Null {
				return fmt.Errorf("entities %d and %d have both been given the id %d", owners[id].Id(), e.Id(), id)
			} else if ok {
				owners[id] = e
			}
		}
		if ok {
			s.entities, table = append(s.entities, e), append(table, savedEntity{id, s.world.Serial(e)})
			s.places[e.Id()] = uint64(len(table))
		}
	}
	writeAll(&s.Writer, table)
	return nil
}

func (s *saver) saveClock() error {
	s.listBrains()
	err := s.listTrees()
	if err != nil {
		return err
	}
	c, clock := s.world, clockOf(s.world)
	clock.Trees = s.versions.saved
	for i, tree := range s.variants {
		if clock.BrainTrees = append(clock.BrainTrees, s.versions.places[tree.Base()]); isKind(tree) {
			clock.Kinds = append(clock.Kinds, savedKind{i, tree.Name(), slices.Sorted(maps.Keys(tree.Overrides()))})
		}
	}
	clock.Trails, clock.Jostles, clock.Fractions = c.PathCaches.List(s.entities), c.CrowdStates.List(s.entities), c.Fractions.List(s.entities)
	clock.Guides = c.Guides.List(s.entities)
	clock.Choices = c.Choices.List(s.entities)
	clock.Passages, clock.Pilots, clock.Strides = c.Passages.List(s.entities), c.Pilots.List(s.entities), c.Strides.List(s.entities)
	if clock.Carried, err = s.listCarried(); err != nil {
		return err
	}
	clock.Sensed, clock.Reach = sensedOf(c)
	clock.Sensed = slices.SortedFunc(slices.Values(clock.Sensed), func(a, b neighbours.Item) int { return cmp.Compare(a.Serial, b.Serial) })
	return s.Value(&clock)
}

func (s *saver) saveComponents() error {
	s.Count(len(savedComponents))
	var owners []donburi.Entity
	for _, c := range savedComponents {
		owners = owners[:0]
		for _, e := range s.entities {
			if s.world.Entry(e).HasComponent(c.IComponentType) {
				owners = append(owners, e)
			}
		}
		s.Text(c.name)
		writeAll(&s.Writer, owners)
		if err := s.List(c.Typ(), len(owners), func(i int) reflect.Value { return componentOf(s.world.Entry(owners[i]), c.IComponentType) }); err != nil {
			return err
		}
	}
	return nil
}

func (s *saver) listBrains() {
	places := map[*eval.Tree]int{}
	for _, e := range s.entities {
		if brain := world.Find(s.world, e, components.Brain); brain != nil {
			if tree := world.TreeOf(brain); tree != nil && places[tree] == 0 {
				current := s.world.Current(tree)
				if places[current] == 0 {
					s.variants = append(s.variants, current)
					places[current] = len(s.variants)
				}
				places[tree] = places[current]
			}
			s.brains = append(s.brains, savedBrain{e, places[world.TreeOf(brain)], brain.Interval})
		}
	}
}

func (s *saver) saveBrains() error {
	s.Count(len(s.variants))
	for _, tree := range s.variants {
		s.Text(tree.Base().Name())
		if err := s.saveNamed(startsOf(tree)); err != nil {
			return fmt.Errorf("tree %q: %w", tree.Name(), err)
		}
	}
	writeAll(&s.Writer, s.brains)
	return nil
}

func (s *saver) saveBoard() error { return s.saveNamed(s.world.Board.Values()) }

// saveNamed writes pointers to variables' values.
func (s *saver) saveNamed(values map[string]any) error {
	s.Count(len(values))
	for _, name := range slices.Sorted(maps.Keys(values)) {
		s.Text(name)
		if raw, ok := values[name].(*codec.Raw); ok {
			s.Bytes = append(s.Bytes, raw.Bytes...)
		} else if err := s.Value(values[name]); err != nil {
			return fmt.Errorf("variable %q: %w", name, err)
		}
	}
	return nil
}

func (s *saver) saveChunks() error {
	s.Count(len(s.world.Chunks))
	for _, c := range s.world.Chunks {
		if err := s.saveChunk(c); err != nil {
			return fmt.Errorf("tree %q: %w", c.Tree.Name(), err)
		}
	}
	return nil
}

func (s *saver) saveChunk(c *world.Chunk) error {
	state, stateErr := c.State.MarshalBinary()
	header := savedChunk{c.Tree.Name(), c.Tree.Fingerprint(), s.versions.places[c.Tree], c.State.Capacity(), c.Pacing != nil, string(state)}
	if err := errors.Join(stateErr, s.Value(&header)); err != nil {
		return err
	}
	var buffer [eval.ChunkSize]eval.Row
	rows := c.State.Agents().Rows(&buffer)
	agents := make([]savedAgent, len(rows))
	for i, row := range rows {
		if agents[i] = (savedAgent{Entity: c.Entities[row], Held: s.world.Holds(c, row)}); c.Pacing != nil {
			agents[i].LastTurn = c.Pacing.Last[row]
		}
	}
	writeAll(&s.Writer, agents)
	nodes, columns := memoryOf(c.State)
	s.Count(len(columns))
	for i, column := range columns {
		if err := s.List(column.Type().Elem(), len(rows), rowsOf(column, rows)); err != nil {
			return stateError(nodes[i], err)
		}
	}
	variables := slices.Concat( // a squad's last, since a load must know each agent's squad by then
		slices.DeleteFunc(c.Tree.Variables(), func(v eval.VariableInfo) bool { return v.World || v.Squad }),
		slices.DeleteFunc(c.Tree.Variables(), func(v eval.VariableInfo) bool { return !v.Squad }))
	s.Count(len(variables))
	for _, v := range variables {
		s.Text(v.Path)
		if err := s.List(v.Type, len(rows), func(i int) reflect.Value { return cell(c.State, v, rows[i]) }); err != nil {
			return fmt.Errorf("variable %q: %w", v.Path, err)
		}
	}
	return nil
}

func stateError(node eval.NodeInfo, err error) error {
	return fmt.Errorf("the state of leaf %s at %s: %w", node.Type(), node.Path(), err)
}

func memoryOf(c *eval.Chunk) (nodes []eval.NodeInfo, columns []reflect.Value) {
	for node, column := range c.Memory() {
		nodes, columns = append(nodes, node), append(columns, reflect.ValueOf(column))
	}
	return nodes, columns
}

func rowsOf(column reflect.Value, rows []eval.Row) func(int) reflect.Value {
	return func(i int) reflect.Value { return column.Index(int(rows[i])) }
}

func (s *saver) saveResources() error {
	resources := savedResources(s.world)
	s.Count(len(resources))
	for _, name := range slices.Sorted(maps.Keys(resources)) {
		data, err := resources[name].MarshalBinary()
		if err != nil {
			return fmt.Errorf("resource %s: %w", name, err)
		}
		s.Text(name)
		s.Text(string(data))
	}
	return nil
}
