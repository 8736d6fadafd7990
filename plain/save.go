package plain

import (
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"reflect"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/internal/tree/eval"
	"github.com/thicket/thicket/internal/world"
	"github.com/thicket/thicket/internal/world/saves"
)

// SaveOptions configures [AI.Save].
type SaveOptions struct {
	// ID returns the number by which the game's own save knows an object, or false to leave it out.
	ID func(object any) (id uint64, ok bool)
}

// Save writes the AI between two frames, as [ecs.World.Save] does. The game saves its own structs, positions included.
func (ai *AI) Save(out io.Writer, options SaveOptions) error {
	if options.ID == nil {
		return errors.New("plain: Save needs the option ID, to know the objects again")
	}
	ids, owners := map[donburi.Entity]uint64{}, map[uint64]any{}
	for id, e := range ai.places() {
		ids[e] = id
	}
	for _, e := range ai.engine.State().ByAge() {
		if object := ai.living(e); object != nil {
			switch id, ok := options.ID(object); {
			case !ok:
			case id&placeBit != 0:
				return fmt.Errorf("plain: cannot save: a %T has the id %d; ids must be under 1<<63", object, id)
			case owners[id] != nil:
				return fmt.Errorf("plain: cannot save: a %T and a %T both have the id %d; was one dropped without Remove?", owners[id], object, id)
			default:
				ids[e], owners[id] = id, object
			}
		}
	}
	return ai.World.Save(out, ecs.SaveOptions{ID: func(e donburi.Entity) (uint64, bool) {
		id, ok := ids[e]
		return id, ok
	}})
}

// placeBit keeps the ids of places apart from the game's own.
const placeBit = 1 << 63

// places knows each by its name, and by how many older ones have that.
func (ai *AI) places() map[uint64]donburi.Entity {
	places, state := map[uint64]donburi.Entity{}, ai.engine.State()
	for _, e := range state.ByAge() {
		if name := world.Find(state, e, components.Name); name != nil && ai.living(e) == nil {
			id := placeBit | uint64(crc32.ChecksumIEEE([]byte(*name)))
			for places[id] != donburi.Null {
				id += 1 << 32
			}
			places[id] = e
		}
	}
	return places
}

// LoadOptions configures [AI.Load].
type LoadOptions struct {
	// Trees is every tree that the saved agents ran. They are matched by name.
	Trees []*bt.Tree
	// Object returns the object that has an ID now, or nil if there is none.
	Object func(id uint64) any
	// Variables is the world-wide variables that only game code uses, and no tree declares.
	Variables []bt.Variable
}

// Load replaces the AI's state with what [AI.Save] wrote, as [ecs.World.Load] does. First add the places and the objects again,
// in any order. What their Specs say is replaced by what was saved. If Load returns an error, the AI is as it was.
func (ai *AI) Load(in io.Reader, options LoadOptions) (report ecs.LoadReport, err error) {
	if options.Object == nil {
		return report, errors.New("plain: Load needs the option Object, to find the objects again")
	}
	places := ai.places()
	load := saves.Options{Variables: options.Variables, Lenient: true, Entity: func(id uint64) (donburi.Entity, bool) {
		if id&placeBit != 0 {
			return places[id], true // so that the report tells of one that is missing
		}
		object := options.Object(id)
		if !ai.Has(object) && object != nil && !reflect.ValueOf(object).IsNil() {
			panic(notAdded(fmt.Sprintf("plain: cannot load: the %T with the id %d has not been added to this AI", object, id)))
		}
		return ai.Entity(object), ai.Has(object)
	}}
	for _, tree := range options.Trees {
		load.Trees = append(load.Trees, (*eval.Tree)(tree))
	}
	defer func() {
		switch stop := recover().(type) {
		case nil:
		case notAdded:
			err = errors.New(string(stop))
		default:
			panic(stop)
		}
	}()
	report.Restarted, report.Dropped, err = ai.engine.Load(in, load)
	return report, err
}

// notAdded ends a load while it is still reading.
type notAdded string

// Restore puts the AI and its objects back as they were at a snapshot, as [ecs.World.Restore] does. Objects that have been
// removed since are back in it, at their old addresses. To have your own lists of them put back too, make those a resource.
func (ai *AI) Restore(from *ecs.Snapshot) error {
	err := ai.World.Restore(from)
	clear(ai.entities)
	for _, archetype := range ai.Donburi().Archetypes() {
		for _, e := range archetype.Entities() {
			for _, k := range ai.kinds {
				if part := k.objectOf(ai.engine.State(), e); part != nil {
					ai.entities[part] = e
				}
			}
		}
	}
	return err
}
