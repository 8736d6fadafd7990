package systems_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/ecs/leaves"
	"github.com/thicket/thicket/ecs/nav"
	"github.com/thicket/thicket/systems"
)

func operated(options systems.Options, roots ...bt.Node) *systems.Systems {
	ai := systems.New(donburi.NewWorld(), options)
	for i, root := range roots {
		entry := ai.Entry(ai.Donburi().Create(components.Agent()...))
		components.Brain.SetValue(entry, components.NewBrain(bt.MustCompile(fmt.Sprint("tree", i), root)))
		components.Mover.Get(entry).Speed, *components.Position.Get(entry) = 1, components.Vec2{X: 1.5, Y: 1.5}
	}
	return ai
}

var crashing = ecs.Action("Crash", func(*ecs.Agent) bt.Status { panic("boom") })

// deaf is an action whose work ignores its context.
func deaf(until chan struct{}) bt.Node {
	return ecs.DefineAsync(ecs.Async[ecs.None, int]{Name: "Deaf", Start: func(*ecs.Agent, *ecs.None) func(context.Context) (int, error) {
		return func(context.Context) (int, error) { <-until; return 0, nil }
	}})
}

func TestStatsCountAgentsWorkPathsAndFaultsAndTimeEachStage(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		level, never := nav.NewGrid(900, 900, nav.Options{}), make(chan struct{})
		for y := range 899 {
			level.SetBlocked(450, y, true)
		}
		slow := ecs.Action("Slow", func(*ecs.Agent) bt.Status { time.Sleep(time.Millisecond); return bt.Running })
		ai := operated(systems.Options{Terrain: nav.Terrain{Walls: level, Paths: level}, World: ecs.Options{MaxAsync: 1, OnFault: func(*ecs.LeafPanic) {}}},
			bt.Sleep(time.Hour), crashing, deaf(never), deaf(never), slow, leaves.MoveTo(components.Vec2{X: 890, Y: 2}, leaves.Approach{}))
		defer ai.Close()
		defer close(never)
		ai.Step(time.Second / 60)
		want := ecs.Stats{Awake: 5, Asleep: 1, PendingPaths: 1, AsyncRunning: 1, AsyncWaiting: 1, Faults: 1}
		if got := ai.Stats(); got != want {
			t.Errorf("got %+v, want %+v", got, want)
		}
		ai.Step(time.Second / 60)
		ai.Step(time.Second / 60)
		if got := ai.Stats(); got.Faults != 3 || got.Thinking != 2*time.Millisecond || got.Sensing+got.Planning+got.Moving != 0 {
			t.Errorf("two frames later: %+v", got)
		}
	})
}

func TestALoggerGetsFaultsAndMistakesAsValuesAndIsNotFlooded(t *testing.T) {
	var out bytes.Buffer
	ai := operated(systems.Options{World: ecs.Options{Logger: slog.New(slog.NewJSONHandler(&out, nil))}}, crashing)
	defer ai.Close()
	ai.Donburi().Create(components.Sensor, components.Position)
	for range 150 {
		ai.Step(time.Second / 60)
	}
	var got []string
	for line := range strings.Lines(out.String()) {
		var record struct {
			Count   int
			Fault   struct{ Tree, Node, Cause string }
			Mistake struct{ What, Remedy string }
		}
		_ = json.Unmarshal([]byte(line), &record)
		got = append(got, fmt.Sprint(record))
	}
	want := []string{"{1 {tree0 Crash boom} { }}", "{10 {tree0 Crash boom} { }}", "{0 {  } {a Sensor has no Target to fill add components.Target}}", "{100 {tree0 Crash boom} { }}"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestShutdownDoesNotWaitPastItsDeadline(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		never, began := make(chan struct{}), time.Now()
		defer close(never)
		ai := operated(systems.Options{}, deaf(never))
		ai.Step(time.Second)
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		if err := ai.Shutdown(ctx); !errors.Is(err, context.DeadlineExceeded) || time.Since(began) != time.Second || ai.Stats().Awake != 0 {
			t.Errorf("got %v after %v, with %+v", err, time.Since(began), ai.Stats())
		}
		if err := operated(systems.Options{}).Shutdown(ctx); err != nil {
			t.Errorf("with nothing to wait for: %v", err)
		}
	})
}
