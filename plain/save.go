package plain

import (
	"errors"
	"io"
	"reflect"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/ecs"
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
	return ai.World.Save(out, ecs.SaveOptions{ID: func(e donburi.Entity) (uint64, bool) {
		if object := ai.living(e); object != nil {
			return options.ID(object)
		}
		return 0, false
	}})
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

// Load replaces the AI's state with what [AI.Save] wrote, as [ecs.World.Load] does. First add the objects again,
// in any order, each with the Spec that it had. If Load returns an error, the AI is as it was.
func (ai *AI) Load(in io.Reader, options LoadOptions) (ecs.LoadReport, error) {
	if options.Object == nil {
		return ecs.LoadReport{}, errors.New("plain: Load needs the option Object, to find the objects again")
	}
	return ai.World.Load(in, ecs.LoadOptions{Trees: options.Trees, Variables: options.Variables, Entity: func(id uint64) (donburi.Entity, bool) {
		object := options.Object(id)
		if e := ai.Entity(object); e != donburi.Null {
			return e, true
		}
		if object != nil && !reflect.ValueOf(object).IsNil() {
			return notAdded, true // which the report tells of
		}
		return donburi.Null, false
	}})
}

// notAdded is an entity that never exists.
const notAdded donburi.Entity = 1

// Restore puts the AI and its objects back as they were at a snapshot, as [ecs.World.Restore] does. Objects that have been
// removed since are back in it, at their old addresses. To have your own lists of them put back too, make those a resource.
func (ai *AI) Restore(from *ecs.Snapshot) error {
	err := ai.World.Restore(from)
	clear(ai.entities)
	for _, archetype := range ai.Donburi().Archetypes() {
		for _, e := range archetype.Entities() {
			if object := ai.living(e); object != nil {
				ai.entities[object] = e
			}
		}
	}
	return err
}
