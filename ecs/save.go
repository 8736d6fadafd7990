package ecs

import (
	"io"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/internal/world/saves"
)

// SaveOptions configures [World.Save]. The zero value works.
type SaveOptions struct {
	// ID returns the number by which the game's own save knows an entity, or false to leave the entity out.
	// nil means uint64(e) for all.
	ID func(e donburi.Entity) (id uint64, ok bool)
}

// Save writes the world's AI between two ticks, and changes nothing: the clock, running nodes, leaf state, timers,
// variables, sleep, pending events, the stock components, and each resource that implements encoding.BinaryMarshaler
// and BinaryUnmarshaler. The game saves which entities there are, and its own components, before or after it.
//
// State and variables may hold bools, numbers, strings, entities, slices, arrays, maps, structs and types that
// marshal themselves. Anything else, such as a pointer, is an error that names the leaf or the variable,
// unless its field has the tag save:"-". After such an error nothing has been written.
func (w *World) Save(out io.Writer, options SaveOptions) error {
	return w.engine().Save(out, options.ID)
}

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
func (w *World) Load(in io.Reader, options LoadOptions) (report LoadReport, err error) {
	report.Restarted, report.Dropped, err = w.engine().Load(in, saves.Options{Trees: engineTrees(options.Trees), Entity: options.Entity, Variables: options.Variables})
	return report, err
}
