package determinism_test

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"sync"
	"testing"

	"github.com/thicket/thicket/demo/scenes"
	"github.com/thicket/thicket/internal/tests/long"
)

var update = flag.Bool("update", false, "rewrite "+golden)

const (
	golden = "testdata/hashes.txt"
	seed   = 7
	frames = 200
	// A system takes a worker for every 2048 agents that it has to tick, so these get two and three.
	sceneAgents, busyAgents = 4200, 7000
)

func newScene(t *testing.T, name string, agents, workers int, dense bool) *scenes.Scene {
	t.Helper()
	s, err := scenes.New(name, scenes.Options{Agents: agents, Seed: seed, Workers: workers, Dense: dense})
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func playScene(s *scenes.Scene, frames int) string {
	defer s.Close()
	for frame := range frames {
		s.Step(scenes.Input{GoTo: frame%70 == 0, Point: vec{X: float64(frame) / 7, Y: 3}})
	}
	return fmt.Sprintf("%s %016x", s.Hash(), s.Systems.Hash())
}

// hashes plays every world, and returns the text of the golden file.
func hashes(t *testing.T, workers int, dense bool) string {
	t.Helper()
	var text strings.Builder
	for _, name := range scenes.Names() {
		fmt.Fprintln(&text, "scene", name, playScene(newScene(t, name, sceneAgents, workers, dense), frames))
	}
	b := newBusy(busyAgents, workers, dense)
	fmt.Fprintln(&text, "busy", b.play(frames))
	if b.deaths < frames {
		t.Errorf("only %d agents of the busy world died", b.deaths)
	}
	return text.String()
}

func TestWorldsReachTheGoldenHashes(t *testing.T) {
	if *update {
		if err := os.WriteFile(golden, []byte(hashes(t, 1, false)), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	file, err := os.ReadFile(golden)
	if err != nil {
		t.Fatal(err)
	}
	want, ways := strings.ReplaceAll(string(file), "\r", ""), []struct {
		workers int
		dense   bool
	}{{8, true}, {1, false}, {1, true}, {2, false}}
	for _, way := range ways[:long.Size(len(ways), 1)] {
		if got := hashes(t, way.workers, way.dense); got != want {
			t.Errorf("with %+v:\n%swant:\n%sIf a scene or a rule was meant to change, run this test with -update.", way, got, want)
		}
	}
}

func TestSixteenWorldsShareTreesOnSixteenGoroutines(t *testing.T) {
	const frames = 30
	names := scenes.Names()
	// donburi.NewWorld races with itself, so every world is made before any starts.
	prepare := func(i int) func() string {
		if i%2 == 0 {
			agents := 300
			if i%8 == 0 {
				agents = busyAgents // with workers of its own
			}
			b := newBusy(agents, 2, i%4 == 0)
			return func() string { return b.play(frames) }
		}
		s := newScene(t, names[i/2%len(names)], 300, 2, i%4 == 1)
		return func() string { return playScene(s, frames) }
	}
	var games [16]func() string
	var together [16]string
	for i := range games {
		games[i] = prepare(i)
	}
	var group sync.WaitGroup
	for i, play := range games {
		group.Go(func() { together[i] = play() })
	}
	group.Wait()
	for i, got := range together {
		if want := prepare(i)(); got != want {
			t.Errorf("world %d reached %s among others and %s alone", i, got, want)
		}
	}
}
