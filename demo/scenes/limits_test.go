package scenes_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/thicket/thicket/demo/scenes"
)

func TestLimits(t *testing.T) {
	run(open(t, "crowd", scenes.Options{Agents: 10, Workers: scenes.MaxWorkers}), 1, scenes.Input{})
	if _, err := scenes.New("crowd", scenes.Options{Workers: scenes.MaxWorkers + 1}); !strings.Contains(fmt.Sprint(err), "workers must be") {
		t.Errorf("over MaxWorkers: %v", err)
	}
	// So many agents take too long to make, so a broken tree stops New once it has accepted their number.
	broken := fstest.MapFS{"sentry.json": {Data: []byte("{")}}
	for agents, want := range map[int]string{scenes.MaxAgents: "sentry.json", scenes.MaxAgents + 1: "agents must be"} {
		if _, err := scenes.New("crowd", scenes.Options{Agents: agents, Trees: broken}); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%d agents: got %v, want %q", agents, err, want)
		}
	}
}
