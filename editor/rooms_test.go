package editor_test

import (
	"net/http"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/ecs/leaves"
	"github.com/thicket/thicket/editor"
	"github.com/thicket/thicket/internal/frame/think"
)

// room is a world on a goroutine of its own, with one selected agent whose tree has the room's name.
type room struct {
	*ecs.World
	name   string
	frames atomic.Int64
}

func newRoom(name string) *room {
	r := &room{World: ecs.NewWorld(donburi.NewWorld(), ecs.Options{Workers: 1}), name: name}
	agent := r.Entry(r.Donburi().Create(components.Brain))
	components.Brain.SetValue(agent, components.NewBrain(bt.MustCompile(name, leaves.Idle())))
	r.Tick(time.Second)
	(*think.World)(r.World).State().Selected = agent.Entity()
	return r
}

// awaitFrames returns only if the room is not paused.
func (r *room) awaitFrames() {
	for until := r.frames.Load() + 3; r.frames.Load() < until; {
		runtime.Gosched()
	}
}

// runRooms plays two rooms during a test, and then checks that the debugger has left nothing in them.
func runRooms(t *testing.T, test func(e *editor.Editor, a, b *room)) {
	rooms := []*room{newRoom("a"), newRoom("b")}
	e := editFolder(t, editor.Options{World: rooms[0].World}, nil).Editor
	var running sync.WaitGroup
	var over atomic.Bool
	for _, r := range rooms {
		running.Go(func() {
			for ; !over.Load(); runtime.Gosched() {
				if e.SyncWorld(r.World) {
					ecs.SetResource(r.World, r)
					r.Tick(time.Second)
					r.frames.Add(1)
				}
			}
		})
	}
	test(e, rooms[0], rooms[1])
	e.SetWorld(nil)
	over.Store(true)
	running.Wait()
	for _, r := range rooms {
		if e.SyncWorld(r.World); len((*think.World)(r.World).State().Watchers) > 0 {
			t.Errorf("room %s is still watched", r.name)
		}
		r.Close()
	}
}

func askLive(e *editor.Editor, name, body string) string {
	return responseOf(e, localRequest(e, http.MethodPost, "/api/live/"+name, body)).Body.String()
}

func TestTheDebuggerTurnsBetweenRunningRooms(t *testing.T) {
	runRooms(t, func(e *editor.Editor, a, b *room) {
		askLive(e, "breakpoints", `{"breakpoints": [{"tree": "a", "path": "Idle", "on": "halt"}]}`)
		for turn := range 100 {
			r := []*room{a, b}[turn%2]
			e.SetWorld(r.World)
			askLive(e, "poll", "{}")
			askLive(e, "reset", `{"tree": 1}`) // starts a count
			r.awaitFrames()
			if got := askLive(e, "poll", "{}"); !strings.Contains(got, `"treeName":`+strconv.Quote(r.name)) || !strings.Contains(got, `"on":"halt"`) {
				t.Errorf("turn %d, to room %s: %s", turn, r.name, got)
				return
			}
		}
	})
}

func TestOnlyTheDebuggedRoomIsPausedAndNoneWithoutOne(t *testing.T) {
	runRooms(t, func(e *editor.Editor, a, b *room) {
		askLive(e, "control", `{"action": "pause"}`)
		for _, turn := range [][2]*room{{a, b}, {b, a}} {
			paused, other := turn[0], turn[1]
			e.SetWorld(paused.World)
			askLive(e, "poll", "{}")
			before := paused.frames.Load()
			if other.awaitFrames(); paused.frames.Load() != before {
				t.Errorf("room %s runs in a pause", paused.name)
			}
		}
		e.SetWorld(nil)
		b.awaitFrames()
		if got := askLive(e, "poll", "{}"); !e.Sync() || !strings.Contains(got, "no world") {
			t.Errorf("without a world, a page is told %s", got)
		}
		e.SetWorld(a.World)
		if got := askLive(e, "poll", "{}"); !strings.Contains(got, `"paused":false`) {
			t.Errorf("with a world again, a page is told %s", got)
		}
	})
}
