package editor_test

import (
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/thicket/thicket/editor"
	"github.com/thicket/thicket/systems"
)

func ExampleEditor_Update() {
	game := ecs.NewECS(donburi.NewWorld())
	ai := systems.New(game.World, systems.Options{TimeStep: time.Second})
	defer ai.Close()
	debugger, err := editor.New(editor.Options{World: ai.World})
	if err != nil {
		log.Fatal(err)
	}
	defer debugger.Close()

	game.AddSystem(debugger.Update).AddSystem(ai.Update)

	game.Update()
	fmt.Println(ai.Now())
	// Output: 1s
}

func ExampleEditor_SetWorld() {
	ai := systems.New(donburi.NewWorld(), systems.Options{})
	debugger, err := editor.New(editor.Options{World: ai.World})
	if err != nil {
		log.Fatal(err)
	}
	defer debugger.Close()

	ai.Close()
	ai = systems.New(donburi.NewWorld(), systems.Options{}) // the next level
	defer ai.Close()
	debugger.SetWorld(ai.World)

	fmt.Println(debugger.Sync())
	// Output: true
}

func TestTheDebuggerPausesAnECSAndLeavesTheGamesOwnPauseAlone(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		game := ecs.NewECS(donburi.NewWorld())
		ai := systems.New(game.World, systems.Options{TimeStep: time.Second})
		defer ai.Close()
		debugger, err := editor.New(editor.Options{World: ai.World})
		if err != nil {
			t.Fatal(err)
		}
		game.AddSystem(debugger.Update).AddSystem(ai.Update)
		expect := func(action string, frames int) {
			t.Helper()
			r := localRequest(debugger, http.MethodPost, "/api/live/control", `{"action": "`+action+`"}`)
			go debugger.ServeHTTP(httptest.NewRecorder(), r)
			synctest.Wait()
			before := ai.Now()
			for range 3 {
				game.Update()
			}
			if got := int((ai.Now() - before) / time.Second); got != frames {
				t.Errorf("after %s, %d of 3 frames ran, want %d", action, got, frames)
			}
		}
		expect("pause", 0)
		expect("step", 1)
		expect("resume", 3)
		game.Pause()
		expect("pause", 0)
		expect("resume", 0)
		game.Resume()
		expect("pause", 0)
		debugger.Close()
		expect("pause", 3)
	})
}

func TestSetWorldKeepsThePauseAndBreakpoints(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		first, second := systems.New(donburi.NewWorld(), systems.Options{}), systems.New(donburi.NewWorld(), systems.Options{})
		defer second.Close()
		second.Step(7 * time.Second)
		debugger, err := editor.New(editor.Options{World: first.World})
		if err != nil {
			t.Fatal(err)
		}
		defer debugger.Close()
		ask := func(name, body string) string {
			w, r := httptest.NewRecorder(), localRequest(debugger, http.MethodPost, "/api/live/"+name, body)
			go debugger.ServeHTTP(w, r)
			synctest.Wait()
			debugger.Sync()
			synctest.Wait()
			return w.Body.String()
		}
		ask("control", `{"action": "pause"}`)
		ask("breakpoints", `{"breakpoints": [{"tree": "guard", "path": "root", "on": "halt"}]}`)
		session, _, _ := strings.Cut(ask("poll", "{}"), ",")
		if debugger.SetWorld(first.World); !strings.HasPrefix(ask("poll", "{}"), session) {
			t.Error("the same world began a new session")
		}
		first.Close()
		debugger.SetWorld(second.World)
		got := ask("poll", "{}")
		for _, want := range []string{`"seconds":7`, `"paused":true`, `"on":"halt"`} {
			if !strings.Contains(got, want) || strings.HasPrefix(got, session) {
				t.Errorf("got %s, want a new session with %s", got, want)
			}
		}
	})
}

func TestANilEditorLetsTheGameRun(t *testing.T) {
	var none *editor.Editor
	game := ecs.NewECS(donburi.NewWorld())
	none.SetWorld(nil)
	if none.Update(game); !none.Sync() || !none.SyncWorld(nil) || game.IsPaused() {
		t.Error("it paused the game")
	}
}

func ExampleEditor_SyncWorld() {
	rooms := []*systems.Systems{systems.New(donburi.NewWorld(), systems.Options{}), systems.New(donburi.NewWorld(), systems.Options{})}
	debugger, err := editor.New(editor.Options{World: rooms[0].World})
	if err != nil {
		log.Fatal(err)
	}
	defer debugger.Close()

	var running sync.WaitGroup
	for _, room := range rooms {
		running.Go(func() {
			defer room.Close()
			for range 60 {
				if debugger.SyncWorld(room.World) {
					room.Step(time.Second / 60)
				}
			}
		})
	}
	debugger.SetWorld(rooms[1].World)
	running.Wait()
	// Output:
}
