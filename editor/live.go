package editor

import (
	"github.com/yohamta/donburi/ecs"

	btecs "github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/editor/internal/live"
)

// game is the editor's hold on a running world.
type game struct {
	debugger *live.Debugger // nil without a world
	holding  bool           // Update has paused donburi's ECS
}

func (e *Editor) attach() {
	e.game.debugger = live.New(e.options.World, e.options.Catalog)
	e.game.debugger.Routes(e.mux, "/api/live/")
	e.onClose(e.game.debugger.Close)
}

// Sync lets the debugger look at the world, and reports whether the game is to run a frame: it is false while
// the debugger has paused it. Call it once before every frame, also in a pause, on the goroutine that owns the world.
// The editor touches the world at no other time. Sync never waits, and costs next to nothing while no browser is attached.
//
// A nil Editor always says true, so a game can leave the call in when it is not being debugged.
func (e *Editor) Sync() bool {
	return e == nil || e.game.debugger == nil || e.game.debugger.Sync()
}

// SetWorld points the debugger at another world, as when a level starts or a save is loaded. Call it between frames,
// on the goroutine that calls [Editor.Sync]. The old world may be closed already. A pause and the breakpoints carry
// over, and an open page picks the agent of the same name. Given the world that it has, it does nothing.
//
// It does nothing on a nil Editor, and panics if world or [Options.World] is nil.
func (e *Editor) SetWorld(world *btecs.World) {
	if e == nil {
		return
	}
	if world == nil || e.game.debugger == nil {
		panic("editor: SetWorld needs a world, and an editor that was made with Options.World")
	}
	e.game.debugger.SetWorld(world)
}

// Update is [Editor.Sync] as a donburi system, to be added before the others. It pauses and resumes the ECS,
// which Thicket's systems obey. It does not end a pause that the game began.
func (e *Editor) Update(game *ecs.ECS) {
	switch run := e.Sync(); {
	case !run && !game.IsPaused():
		game.Pause()
		e.game.holding = true
	case run && e != nil && e.game.holding:
		game.Resume()
		e.game.holding = false
	}
}
