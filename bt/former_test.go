package bt_test

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/internal/tree/eval"
)

func noDefaults(string, any) bool { return false }

func TestAnOutlineThatIsNoTreeIsRefused(t *testing.T) {
	const root = `{"Type":"Invert","Parent":-1}`
	var chain strings.Builder
	for parent := range bt.MaxDepth {
		fmt.Fprintf(&chain, `,{"Parent":%d}`, parent)
	}
	for name, text := range map[string]string{
		"nothing":               ``,
		"null":                  `null`,
		"its own parent":        `{"Nodes":[` + root + `,{"Parent":1}],"Masks":2}`,
		"two roots":             `{"Nodes":[` + root + `,` + root + `],"Masks":2}`,
		"too deep":              `{"Nodes":[` + root + chain.String() + `],"Masks":300}`,
		"too many masks":        `{"Nodes":[` + root + `],"Masks":1000000000000}`,
		"a mask out of range":   `{"Nodes":[{"Parent":-1,"Active":1}],"Masks":1}`,
		"an owner out of range": `{"Nodes":[` + root + `],"Masks":1,"Columns":[{"Owner":1}]}`,
		"a variable as a timer": `{"Nodes":[` + root + `],"Masks":1,"Columns":[{"Owner":0,"Variable":true,"World":true,"Alarm":true}]}`,
		"world-wide memory":     `{"Nodes":[` + root + `],"Masks":1,"Columns":[{"Owner":0,"World":true}]}`,
	} {
		if _, err := engine(bt.MustCompile("tree", walk)).Former(text, noDefaults, nil); err == nil {
			t.Errorf("%s: there is no error", name)
		}
	}
}

// garble gives one field of one node or column of an outline a value that is odd, or another's.
func garble(random *rand.Rand, outline map[string]any) {
	list, fields := outline["Nodes"].([]any), []string{"Type", "Parent", "Label", "Params", "Amount", "Active", "Entered"}
	if random.IntN(2) == 0 {
		list, fields = outline["Columns"].([]any), []string{"Owner", "Slot", "Alarm", "Name", "Path", "Variable", "World"}
	}
	field := fields[random.IntN(len(fields))]
	entry, other := list[random.IntN(len(list))].(map[string]any), list[random.IntN(len(list))].(map[string]any)
	switch entry[field] = other[field]; {
	case random.IntN(2) == 0:
	case field == "Amount":
		entry[field] = []int64{math.MinInt64, -1, math.MaxInt64}[random.IntN(3)]
	case field == "Path":
		entry[field] = "\x00alert"
	case slices.Contains([]string{"Alarm", "Variable", "World"}, field):
		entry[field] = true
	case slices.Contains([]string{"Parent", "Active", "Entered", "Owner", "Slot"}, field):
		entry[field] = random.IntN(20) - 1
	}
}

func TestAGarbledOutlineIsRefusedOrHarmless(t *testing.T) {
	version := func(d time.Duration, last bt.Node) *bt.Tree {
		pause, alert := bt.NewVar("pause", d), bt.NewWorldVar("alert", d)
		return bt.MustCompile("tree", bt.Parallel(bt.Thresholds{Success: 3, Failure: 2},
			bt.Subtree(bt.MustCompile("inner", bt.Timeout(pause, walk))), bt.Cooldown(d, bt.Sleep(alert)), greet,
			bt.Repeat(int(d/time.Second), wave), bt.Random(bt.MemSequence(bow, bt.Wait(pause), last)), last))
	}
	old, edited := version(5*time.Second, rest), version(7*time.Second, bt.Invert(walk))
	saved := newRig(t, walk).migrate(old)
	saved.Tick()
	state, _ := saved.chunk.MarshalBinary()
	random, accepted := rand.New(rand.NewPCG(1, 2)), 0
	for range 1000 {
		var outline map[string]any
		_ = json.Unmarshal([]byte(engine(old).Outline()), &outline)
		for range 1 + random.IntN(6) {
			garble(random, outline)
		}
		text, _ := json.Marshal(outline)
		former, err := engine(edited).Former(string(text), noDefaults, []*eval.Tree{engine(old)})
		if err != nil {
			continue
		}
		r := &rig{t: t, tree: (*bt.Tree)(former), now: saved.now}
		if r.chunk, err = eval.NewChunk(former, &r.board, 1); err != nil || r.chunk.UnmarshalBinary(state) != nil {
			continue
		}
		accepted++
		eval.Migrate(former, engine(edited)).Board(&r.board)
		r.migrate(edited).Tick()
	}
	if accepted < 250 {
		t.Errorf("only %d outlines got as far as a migration", accepted)
	}
}
