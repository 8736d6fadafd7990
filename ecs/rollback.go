package ecs

import (
	"reflect"

	"github.com/thicket/thicket/internal/frame/think"
	"github.com/thicket/thicket/internal/world/rewind"
)

// Snapshot is a world as it was between two frames, in memory. The zero value is ready for [World.Snapshot].
// Use each again and again, for then it allocates nothing. Do not copy one.
type Snapshot think.Snapshot

// Snapshot copies the world for [World.Restore]: all that [World.Save] does, and the donburi world too, with the game's own
// entities, components and resources, but for [Options.Local]. It takes what slices, maps and interfaces hold, and what pointers lead to.
//
// It fails, and leaves into empty, if it meets what it could not put back, such as a channel, a file or a func with captured variables.
// The error names the field. If that is not state, tag it save:"-" or see [NotState].
func (w *World) Snapshot(into *Snapshot) error { return w.engine().Snapshot((*think.Snapshot)(into)) }

// Restore puts this world back as it was at one of its snapshots, which can be restored any number of times.
// Entities that have been created since are gone, and those that have been removed are back, with the same ids.
// What pointers lead to is put back in place. If entities of a new layout have been made since, the donburi world gets a new Id.
// It calls no hook, and none of donburi's callbacks. Asynchronous work that has been started since is cancelled.
//
// Trees that have been reloaded since stay so: the restored agents go through [World.Reload] again.
// If that fails, or a resource refuses its data, Restore says so but has restored the rest.
func (w *World) Restore(from *Snapshot) error { return w.engine().Restore((*think.Snapshot)(from)) }

// Hash sums up what a [Snapshot] holds, so that peers can tell whether they agree. It does not depend on entity ids,
// the machine or the options, so a world that was loaded from a save, with the game's own components and resources, has that
// world's hash. Call it between frames. Another version of Thicket may give another hash.
func (w *World) Hash() uint64 { return w.engine().Hash() }

// NotState says that values of type T are no part of any world's state, as the tag save:"-" does of one field. A snapshot then neither
// refuses them nor follows their pointers, and the hash leaves them out. It is for types that you cannot tag, and for resources.
// Call it before the first snapshot or hash, in every peer. Thicket knows already of Ebitengine's types, such as *ebiten.Image.
func NotState[T any]() { rewind.NotState(reflect.TypeFor[T]()) }
