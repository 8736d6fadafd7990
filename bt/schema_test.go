package bt_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/ecs"
)

// shout and percent are spelt in files otherwise than they are held.
type (
	shout   string
	percent float64
)

func (s *shout) UnmarshalText(text []byte) error {
	*s = shout(strings.ToUpper(string(text)))
	return nil
}

func (p *percent) UnmarshalJSON(text []byte) error {
	err := json.Unmarshal(text, (*float64)(p))
	*p /= 100
	return err
}

type bundle struct {
	X     float64
	Every time.Duration
	Inner *bundle
}

type oddParams struct {
	Delay   bt.Param[time.Duration] `min:"0s" max:"1h"`
	Delays  []time.Duration
	Ratio   float32            `min:"0.1" max:"0.7"`
	Count   uint8              `enum:"1,2"`
	Tags    []string           `enum:"ice"`
	School  string             `enum:"ice,"`
	Schools []bt.Param[string] `enum:"ice,"`
	Word    shout              `enum:"ICE"`
	Share   percent            `max:"1"`
	Bundle  bundle
	Bundles []bt.Param[bundle]
	Table   map[string]int
	Pair    [2]bool
	Any     any `enum:"ice"`
	Into    []bt.Var[float64]
}

var oddities = wizardry.With(ecs.Define(ecs.Leaf[oddParams, ecs.None]{Name: "Odd"}))

var spellings = strings.Fields(`null true 0 -0 0.0 1 1.0 1e0 -1 3 50 0.1 0.099999999 0.7 0.70000001
	"" "0" "+0" "1.s" ".5h" "-1m2ms" "1\u00b5s" "1\u03bcs" "1us" "ice" "speed" "<" [] [null] [0] ["fire"] ["1s",0] [true,null] ["speed"]
	{} {"x":null} {"every":0,"inner":{"x":1}} [{"every":"1\u03bcs","x":null}] {"var":"speed"} [{"var":"speed"}] [{"type":"Fear","params":null}]`)

// judge holds the schema, and a catalog that knows the game's types only from its file, to what loads.
type judge struct {
	*testing.T
	schema    *jsonschema.Resolved
	described *bt.Catalog
}

func newJudge(t *testing.T) judge {
	var schema jsonschema.Schema
	if err := json.Unmarshal(must(oddities.Schema()), &schema); err != nil {
		t.Fatal(err)
	}
	return judge{t, must(schema.Resolve(nil)), must(bt.NewCatalog().WithFile(folder(string(must(oddities.File()))), "main.json"))}
}

func parsed(text string) (plain any) {
	if err := json.Unmarshal([]byte(text), &plain); err != nil {
		panic(err)
	}
	return plain
}

func (j judge) loads(text string) bool {
	j.Helper()
	if _, err := oddities.Load(folder(text), "main.json"); err != nil {
		return false
	}
	if err := j.schema.Validate(parsed(text)); err != nil {
		j.Errorf("the schema refuses %s", text)
	}
	return true
}

func TestSchemaAcceptsEverySpellingOfAParamThatLoads(t *testing.T) {
	j := newJudge(t)
	for _, name := range strings.Fields("delay delays ratio count tags school schools word share bundle bundles table pair any into") {
		loaded := 0
		for _, spelling := range spellings {
			text := file(node("Odd", fmt.Sprintf("%q: %s", name, spelling)))
			if !j.loads(text) {
				continue
			}
			loaded++
			if problems := j.described.Check(folder(text), "main.json"); slices.ContainsFunc(problems, func(p bt.Problem) bool { return !p.Warning }) {
				t.Errorf("the catalog file refuses %s: %v", text, problems)
			}
		}
		if loaded < 2 {
			t.Errorf("only %d spellings of %q load", loaded, name)
		}
	}
}

// places lists a setter for each value in a document.
func places(v any) (all []func(any)) {
	switch v := v.(type) {
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(v)) {
			all = append(append(all, func(to any) { v[key] = to }), places(v[key])...)
		}
	case []any:
		for i := range v {
			all = append(append(all, func(to any) { v[i] = to }), places(v[i])...)
		}
	}
	return all
}

func TestSchemaAcceptsEveryRandomEditThatLoads(t *testing.T) {
	const whole = `{"$schema": "s", "format": 1, "name": "n", "description": "d", "root": %s, "variables": {
		"speed": {"type": "number", "default": 1, "world": false, "description": "d"}, "alert": {"type": "bool"}}}`
	roots := append([]string{`{"type": "Idle", "name": "n", "note": "n"}`, node("Utility", `"scores": [{"type": "Fear", "params": {}}]`, idle)}, soundRoots...)
	j, random, loaded := newJudge(t), rand.New(rand.NewPCG(1, 2)), 0
	for range 3000 {
		document := parsed(fmt.Sprintf(whole, roots[random.IntN(len(roots))]))
		for range 1 + random.IntN(2) {
			all := places(document)
			all[random.IntN(len(all))](parsed(spellings[random.IntN(len(spellings))*random.IntN(2)])) // half are null
		}
		if j.loads(string(must(json.Marshal(document)))) {
			loaded++
		}
	}
	if loaded < 500 {
		t.Errorf("only %d edits load", loaded)
	}
}

func TestSchemaStillRefusesNullForWhatIsRequired(t *testing.T) {
	j := newJudge(t)
	for _, root := range []string{
		`null`, `{"type": null}`, `{"type": "Invert", "children": null}`, `{"type": "Near", "params": null}`,
		node("Near", `"range": null`), node("Subtree", `"tree": null`), node("Wait", `"duration": 1`), node("Sequence", "", "null"),
	} {
		if j.loads(file(root)) || j.schema.Validate(parsed(file(root))) == nil {
			t.Errorf("%s is accepted", root)
		}
	}
}
