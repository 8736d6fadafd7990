package scenes_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/demo/scenes"
)

func TestLimits(t *testing.T) {
	run(open(t, "crowd", scenes.Options{Agents: 10, Workers: scenes.MaxWorkers}), 1, scenes.Input{})
	if _, err := scenes.New("crowd", scenes.Options{Workers: scenes.MaxWorkers + 1}); !strings.Contains(fmt.Sprint(err), "workers must be") {
		t.Errorf("over MaxWorkers: %v", err)
	}
	// So many agents take too long to make, so trees that disagree stop New once it has accepted their number.
	broken := map[string]*bt.Tree{
		"a": bt.MustCompile("a", bt.Sequence(), bt.NewWorldVar("clash", 0)),
		"b": bt.MustCompile("b", bt.Sequence(), bt.NewWorldVar("clash", "")),
	}
	for agents, want := range map[int]string{scenes.MaxAgents: "clash", scenes.MaxAgents + 1: "agents must be"} {
		if _, err := scenes.New("crowd", scenes.Options{Agents: agents, Trees: broken}); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%d agents: got %v, want %q", agents, err, want)
		}
	}
}
