// Package session is what outlasts a scene: the quick save, the watched trees, and what to tell the player of both.
// It links no Ebitengine, so the window and the headless loop share it.
package session

import (
	"cmp"
	"fmt"
	"io"

	"github.com/thicket/thicket/demo/scenes"
	"github.com/thicket/thicket/ecs"
)

// Options configures [Open]. The zero value works.
type Options struct {
	// First names the first scene. "" means the game.
	First string
	// Scene is the options of every scene, except that Agents counts only for the one that First names,
	// and that the session handles faults itself.
	Scene scenes.Options
	// Trees, if not "", is a folder of tree files to run and watch. If it is empty or missing, it gets the built-in ones.
	Trees string
	// SaveFile is the quick save. "" means one under [os.UserConfigDir], and in a browser one in memory.
	SaveFile string
	// Load starts from the quick save instead of First.
	Load bool
	// Log, if not nil, gets the first fault of each node, with its stack.
	Log io.Writer
}

// Notice is something that has just happened.
type Notice struct {
	Text   string
	Failed bool
}

// Debugger is what the demo needs of an editor, which the browser build leaves out.
type Debugger interface {
	SetWorld(world *ecs.World)
	Sync() bool
}

// Session is one run of the demo. Call its methods between frames.
type Session struct {
	// Scene is the scene in play. Start and Load replace it.
	Scene *scenes.Scene

	// Debugger, if not nil, is kept on the world of the scene in play.
	Debugger Debugger

	options Options
	slot    slot
	trees   *liveTrees // nil without a folder
	notices []Notice
	faults  faults
}

// Open starts the first scene. Close the session when done.
func Open(options Options) (s *Session, err error) {
	options.First = cmp.Or(options.First, scenes.Names()[0])
	s = &Session{options: options, slot: newSlot(options.SaveFile)}
	s.options.Scene.OnFault = s.noteFault
	if options.Trees != "" {
		if err = s.watch(options.Trees); err != nil {
			return nil, err
		}
	}
	if options.Load {
		err = s.load()
	} else {
		err = s.start(options.First)
	}
	if err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

// Start replaces the scene with a fresh one, and reports whether it could. If not, a notice says why.
func (s *Session) Start(name string) bool { return s.succeeded(s.start(name)) }

// Sync serves the debugger, and is false while that has paused the game. Call it before every frame.
func (s *Session) Sync() bool { return s.Debugger == nil || s.Debugger.Sync() }

// Notices returns what has happened since it was last called.
func (s *Session) Notices() (notices []Notice) {
	notices, s.notices = s.notices, nil
	return notices
}

// Close halts the scene and stops watching.
func (s *Session) Close() {
	if s.Scene != nil {
		s.Scene.Close()
	}
	if s.trees != nil {
		_ = s.trees.folder.Close() // it has only read
	}
}

func (s *Session) start(name string) error {
	options, err := s.sceneOptions()
	if name != s.options.First {
		options.Agents = 0
	}
	var scene *scenes.Scene
	if err == nil {
		scene, err = scenes.New(name, options)
	}
	if err != nil {
		return fmt.Errorf("cannot start %s: %w", name, err)
	}
	s.replace(scene)
	return nil
}

func (s *Session) sceneOptions() (options scenes.Options, err error) {
	if options = s.options.Scene; s.trees != nil {
		options.Trees, err = scenes.Trees(s.findTree)
	}
	return options, err
}

func (s *Session) replace(scene *scenes.Scene) {
	if s.Scene != nil {
		s.Scene.Close()
	}
	s.Scene, s.faults = scene, faults{}
	for _, mistake := range scene.Systems.Mistakes() {
		s.notices = append(s.notices, Notice{Text: mistake, Failed: true})
	}
	if s.Debugger != nil {
		s.Debugger.SetWorld(scene.Systems.World)
	}
}

func (s *Session) say(format string, args ...any) {
	s.notices = append(s.notices, Notice{Text: fmt.Sprintf(format, args...)})
}

func (s *Session) succeeded(err error) bool {
	if err != nil {
		s.notices = append(s.notices, Notice{Text: err.Error(), Failed: true})
	}
	return err == nil
}
