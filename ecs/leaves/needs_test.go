package leaves_test

import (
	"encoding/json"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/ecs/leaves"
	"github.com/thicket/thicket/ecs/nav"
	"github.com/thicket/thicket/systems"
)

// needsIn returns the needs of each leaf of a catalog's file that is not built in.
func needsIn(t *testing.T, catalog *bt.Catalog) map[string][]string {
	t.Helper()
	var file struct {
		Nodes []struct {
			Type    string
			BuiltIn bool
			Needs   []string
		}
	}
	data, err := catalog.File()
	if err == nil {
		err = json.Unmarshal(data, &file)
	}
	if err != nil {
		t.Fatal(err)
	}
	all := map[string][]string{}
	for _, node := range file.Nodes {
		if !node.BuiltIn {
			all[node.Type] = node.Needs
		}
	}
	return all
}

var busyParams = map[string]string{
	"TargetWithin": `"range": 9`, "Near": `"range": 9`, "RememberTarget": `"var": {"var": "foe"}`,
	"ChooseTarget": `"score": 1`, "FindPlace": `"var": {"var": "spot"}`,
	"MoveTo": `"point": {"x": 5, "y": 1}`, "Patrol": `"points": [{"x": 5, "y": 1}]`,
}

// trial ticks a leaf for agents that have the named components and no others, and something to do with each.
// It returns the faults, and what became of each agent.
func trial(t *testing.T, leaf string, walls bool, agents ...[]string) (faults, outcomes []string) {
	t.Helper()
	options := systems.Options{World: ecs.Options{OnFault: func(f *ecs.LeafPanic) { faults = append(faults, f.Summary()) }}}
	if walls {
		grid := nav.NewGrid(20, 20, nav.Options{})
		options.Terrain = nav.Terrain{Walls: grid, Paths: grid}
	}
	world := donburi.NewWorld()
	ai := systems.New(world, options)
	defer ai.Close()
	hits := map[donburi.Entity]int{}
	leaves.Hits.Handle(ai.World, func(by donburi.Entity, _ leaves.Hit) { hits[by]++ })
	text := fmt.Sprintf(`{"format": 1, "variables": {"foe": {"type": "entity"}, "spot": {"type": "vec2"}}, "root": {"type": %q, "params": {%s}}}`, leaf, busyParams[leaf])
	tree, err := leaves.Catalog().Load(fstest.MapFS{"t.json": {Data: []byte(text)}}, "t.json")
	if err != nil {
		t.Fatal(err)
	}
	foe, there := world.Create(components.Position), components.Vec2{X: 5, Y: 5}
	var entries []*donburi.Entry
	for _, names := range agents {
		entry := world.Entry(world.Create(slices.DeleteFunc(components.Agent(components.Memory, components.Sensed), func(c donburi.IComponentType) bool {
			return c != components.Brain && !slices.Contains(names, c.Name())
		})...))
		fill(entry, components.Brain, components.NewBrain(tree))
		fill(entry, components.Position, components.Vec2{X: 8, Y: 8})
		fill(entry, components.Target, components.TargetData{Entity: foe, Position: there})
		fill(entry, components.Home, components.HomeData{Position: there})
		fill(entry, components.Memory, components.MemoryData{Position: there, Known: true})
		entries = append(entries, entry)
	}
	ai.Step(time.Second)
	for _, entry := range entries {
		var intent components.IntentData
		if entry.HasComponent(components.Intent) {
			intent = components.Intent.GetValue(entry)
		}
		outcomes = append(outcomes, fmt.Sprintf("%q %d %v", ai.Action(entry.Entity()), hits[entry.Entity()], intent))
	}
	return faults, outcomes
}

func fill[T any](entry *donburi.Entry, c *donburi.ComponentType[T], value T) {
	if entry.HasComponent(c) {
		c.SetValue(entry, value)
	}
}

func TestEachLeafNeedsWhatItListsAndNoMore(t *testing.T) {
	_, idle := trial(t, "HasTarget", false, []string{"Target"})
	for leaf, needs := range needsIn(t, leaves.Catalog()) {
		for _, walls := range []bool{false, true} {
			faults, want := trial(t, leaf, walls, needs, needs)
			if faults != nil {
				t.Errorf("%s with only %v: %v", leaf, needs, faults)
			}
			for i, need := range needs {
				// The agent that lacks it shares a batch with one that must not notice.
				faults, got := trial(t, leaf, walls, needs, slices.Delete(slices.Clone(needs), i, i+1))
				if len(faults) != 1 || !strings.Contains(faults[0], "component "+need) || got[0] != want[0] || got[1] != idle[0] {
					t.Errorf("%s without %s: faults %q and outcomes %q, want one fault, %q and %q", leaf, need, faults, got, want[0], idle[0])
				}
			}
		}
	}
}

func TestCatalogFilesCarryNeeds(t *testing.T) {
	file, err := leaves.Catalog().File()
	if err != nil {
		t.Fatal(err)
	}
	without := regexp.MustCompile(`,\s*"needs": \[[^]]*]`).ReplaceAll(file, nil)
	for text, want := range map[string][]string{string(file): {"Memory", "Intent", "Position"}, string(without): nil} {
		read, err := ecs.NewCatalog().WithFile(fstest.MapFS{"c.json": {Data: []byte(text)}}, "c.json")
		if err != nil {
			t.Fatal(err)
		}
		if got, ok := needsIn(t, read)["Investigate"]; !ok || !slices.Equal(got, want) {
			t.Errorf("Investigate read back with the needs %v, want %v", got, want)
		}
	}
}

func TestTheManualListsTheNeeds(t *testing.T) {
	page, err := os.ReadFile("../../docs/nodes.md")
	if err != nil {
		t.Fatal(err)
	}
	for leaf, needs := range needsIn(t, leaves.Catalog()) {
		if !regexp.MustCompile("\\| `" + leaf + "` \\|[^|]*\\| " + strings.Join(needs, ", ") + ` ?\|`).Match(page) {
			t.Errorf("docs/nodes.md does not say that %s needs %v", leaf, needs)
		}
	}
}
