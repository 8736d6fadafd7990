package saves

import (
	"fmt"
	"io"
	"maps"
	"math"
	"reflect"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/internal/tree/eval"
	"github.com/thicket/thicket/internal/world"
	"github.com/thicket/thicket/internal/world/codec"
)

// Options is ecs.LoadOptions.
type Options struct {
	Trees     []*eval.Tree
	Entity    func(id uint64) (e donburi.Entity, ok bool)
	Variables []eval.Variable
	// Lenient drops the saved values of the stock components that an entity now lacks, and does not refuse the save for them.
	Lenient bool
}

// Loader holds a save that has been read and checked, but has not touched the world yet.
type Loader struct {
	codec.Reader
	world   *world.World
	options Options

	given     []*eval.Tree
	namesakes map[string][]*eval.Tree
	latest    map[string]*knownTree
	heirs     []*knownTree // of clock.Trees; nil where the game has given none

	table      []savedEntity
	entities   []donburi.Entity // what table's entries are now
	clock      savedClock
	components []stagedComponent
	brainTrees []eval.Succession
	brains     []savedBrain
	board      eval.Board
	chunks     []stagedChunk
	resources  map[string][]byte

	restarted, dropped map[string]bool
}

type stagedComponent struct {
	component donburi.IComponentType
	owners    []donburi.Entity
	values    reflect.Value
}

// Read reads and checks a save, for a world that it does not change.
func Read(in io.Reader, w *world.World, options Options) (l *Loader, err error) {
	l = &Loader{world: w, options: options, restarted: map[string]bool{}, dropped: map[string]bool{}}
	if l.Bytes, err = codec.Open(in); err != nil {
		return nil, err
	}
	l.Entity = l.entityFor
	l.learnTrees()
	for i := 0; i < len(sections) && l.Err == nil; i++ {
		sections[i].read(l)
	}
	l.Require(len(l.Bytes) == 0)
	return l, l.Err
}

// refuse stops the load, unless it has stopped already.
func (l *Loader) refuse(format string, args ...any) {
	if l.Err == nil {
		l.Err, l.Bytes = fmt.Errorf(format, args...), nil
	}
}

func (l *Loader) entityFor(number uint64) donburi.Entity {
	switch {
	case number%2 == 1:
		return goneEntity(uint64(len(l.entities)) + number/2 + 1)
	case number == 0 || !l.Require(number/2 <= uint64(len(l.entities))):
		return donburi.Null
	}
	return l.entities[number/2-1]
}

func readAll[T any](r *codec.Reader) []T {
	list := make([]T, r.Count())
	r.Require(r.List(reflect.TypeFor[T](), len(list), reflect.ValueOf(list).Index))
	return list
}

func (l *Loader) readEntities() {
	l.table = readAll[savedEntity](&l.Reader)
	taken := make([]bool, l.world.IDs())
	missing := 0 // entities that the game did not say were gone
	for i := 0; i < len(l.table) && l.Err == nil; i++ {
		id := l.table[i].ID
		e, ok := donburi.Entity(id), true
		if l.options.Entity != nil {
			e, ok = l.options.Entity(id)
		}
		switch {
		case !ok:
			e = goneEntity(uint64(i + 1))
		case !l.world.Alive(e):
			e = goneEntity(uint64(i + 1))
			missing++
		case int(e.Id()) >= len(taken):
			l.refuse("LoadOptions.Entity made an entity; make them all before the load")
		case taken[e.Id()]:
			l.refuse("id %d leads to an entity that another saved id leads to", id)
		default:
			taken[e.Id()] = true
		}
		l.entities = append(l.entities, e)
	}
	if missing > 0 {
		l.dropped[fmt.Sprintf("%d of %d entities, which are not in the world or not where LoadOptions.Entity says", missing, len(l.table))] = true
	}
}

func (l *Loader) readClock() {
	c := &l.clock
	l.Require(l.Value(c) && c.Now >= 0 && c.Step >= 0 && c.LastSerial < math.MaxInt64/2)
	l.Require(!slices.ContainsFunc(l.table, func(e savedEntity) bool { return e.Serial > c.LastSerial }))
	if l.Err == nil {
		l.findHeirs()
	}
}

func (l *Loader) needs(e donburi.Entity, c donburi.IComponentType) {
	if entry := l.world.Entry(e); entry != nil && !entry.HasComponent(c) && l.Err == nil {
		l.refuse("the entity with id %d was saved with the component %s, which it now lacks", l.table[slices.Index(l.entities, e)].ID, c.Name())
	}
}

func (l *Loader) readComponents() {
	for n := l.Count(); n > 0 && l.Err == nil; n-- {
		name, owners := l.Text(), readAll[donburi.Entity](&l.Reader)
		i := slices.IndexFunc(savedComponents, func(c savedComponent) bool { return c.name == name })
		if i < 0 {
			l.refuse("it has the component %q, which must come from a newer version of Thicket", name)
			return
		}
		c := savedComponents[i].IComponentType
		values := reflect.MakeSlice(reflect.SliceOf(c.Typ()), len(owners), len(owners))
		l.Require(l.List(c.Typ(), len(owners), values.Index))
		for _, e := range owners {
			if !l.options.Lenient {
				l.needs(e, c)
			}
		}
		l.components = append(l.components, stagedComponent{c, owners, values})
	}
}

func (l *Loader) readBrains() {
	l.brainTrees = []eval.Succession{{}}
	for n := l.Count(); n > 0 && l.Err == nil; n-- {
		version := 0
		if i := len(l.brainTrees) - 1; i < len(l.clock.BrainTrees) {
			version = l.clock.BrainTrees[i]
		}
		tree := l.tree(l.Text(), version)
		overrides := map[string]any{}
		for n := l.Count(); n > 0 && l.Err == nil; n-- {
			name := l.Text()
			again := l.Reader
			if values, ok := l.readVariable(tree.variables, name, 1); ok {
				overrides[name] = values.Index(0).Addr().Interface()
			} else if raw := again.Raw(); raw != nil { // the edit that took its variable away may be undone
				overrides[name] = raw
			}
		}
		if l.Err == nil {
			l.brainTrees = append(l.brainTrees, l.succession(len(l.brainTrees)-1, tree, overrides))
		}
	}
	l.brains = readAll[savedBrain](&l.Reader)
	for _, brain := range l.brains {
		l.Require(brain.Tree >= 0 && brain.Tree < len(l.brainTrees))
		l.needs(brain.Entity, components.Brain)
	}
}

// readVariable returns a slice of count values, or false if the tree no longer has such a variable.
func (l *Loader) readVariable(variables map[string]eval.VariableInfo, path string, count int) (values reflect.Value, ok bool) {
	if v, found := variables[path]; found {
		values = reflect.MakeSlice(reflect.SliceOf(v.Type), count, count)
		ok = l.List(v.Type, count, values.Index)
	} else {
		l.Skip(count)
	}
	return values, ok
}

// readBoard restores only the variables that were saved. Others are declared on first use, as they would have been.
func (l *Loader) readBoard() {
	var declared eval.Board
	err := declared.Declare(l.options.Variables...)
	if err == nil {
		err = world.Declare(&declared, l.given)
	}
	if err != nil {
		l.refuse("%w", err)
	}
	cells := l.world.Board.Values() // only their types matter
	maps.Copy(cells, declared.Values())
	for n := l.Count(); n > 0 && l.Err == nil; n-- {
		name := l.Text()
		if cell, ok := cells[name]; !ok {
			l.Skip(1)
		} else if held := reflect.New(reflect.TypeOf(cell).Elem()); l.Value(held.Interface()) {
			l.board.Restore(name, held.Interface())
			continue
		}
		l.dropped[fmt.Sprintf("world variable %q", name)] = true
	}
}

func (l *Loader) readResources() {
	l.resources = map[string][]byte{}
	for n := l.Count(); n > 0 && l.Err == nil; n-- {
		name := l.Text()
		l.resources[name] = []byte(l.Text())
	}
}
