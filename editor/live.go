package editor

import (
	"github.com/yohamta/donburi/ecs"

	btecs "github.com/thicket/thicket/ecs"
)

// Sync lets the debugger look at the world, and reports whether the game is to run a frame: it is false while
// the debugger has paused it. Call it once before every frame, also in a pause, on the goroutine that owns the world.
// The editor touches the world at no other time. Sync never waits for a browser, and costs next to nothing while none is attached.
//
// A nil Editor always says true, so a game can leave the call in when it is not being debugged.
func (e *Editor) Sync() bool {
	return e == nil || e.debugger.Sync()
}

// SyncWorld is [Editor.Sync] for a game whose worlds run on goroutines of their own. Each calls it with its world,
// and only the one that is being debugged is looked at or paused. For the others it says true, and takes no lock.
func (e *Editor) SyncWorld(world *btecs.World) bool {
	return e == nil || e.debugger.SyncWorld(world)
}

// SetWorld points the debugger at another world, as when a level starts or a save is loaded. It touches neither world,
// so any goroutine may call it, and the old world may be running or closed. From then on [Editor.Sync] belongs to the
// new world's goroutine. A pause and the breakpoints carry over, and an open page picks the agent of the same name.
// Given the world that it has, it does nothing. Given nil, it lets go of the world and ends a pause; pages wait for the next.
//
// It does nothing on a nil Editor.
func (e *Editor) SetWorld(world *btecs.World) {
	if e != nil {
		e.debugger.SetWorld(world)
	}
}

// AddRoom lists one of a server's worlds by name, so that a page can choose it. The world's goroutine calls [Editor.SyncWorld].
// If no world is being debugged, this one is. Call remove when the room closes. Any goroutine may call either, also on a nil Editor.
func (e *Editor) AddRoom(name string, world *btecs.World) (remove func()) {
	if e == nil || world == nil {
		return func() {}
	}
	return e.debugger.AddRoom(name, world)
}

// Update is [Editor.Sync] as a donburi system, to be added before the others. It pauses and resumes the ECS,
// which Thicket's systems obey. It does not end a pause that the game began.
func (e *Editor) Update(game *ecs.ECS) {
	switch run := e.Sync(); {
	case !run && !game.IsPaused():
		game.Pause()
		e.paused = true
	case run && e != nil && e.paused:
		game.Resume()
		e.paused = false
	}
}
