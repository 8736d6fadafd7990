package behavior3_test

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/cmd/thicket/internal/behavior3"
	"github.com/thicket/thicket/ecs/leaves"
	"github.com/thicket/thicket/internal/base/jsontree"
)

// oneTree has the root "a", and a leaf "z" for it to use.
func oneTree(nodes string) string {
	return `{"id": "t", "title": "T", "root": "a", "nodes": {"a": ` + nodes + `, "z": {"name": "Step"}}}`
}

func chain(levels int, children string) string {
	nodes := `{"name": "Sequence", "children": ["0"]}`
	for i := range levels {
		nodes += fmt.Sprintf(`, "%d": {"name": "Sequence", "children": [%s]}`, i, strings.ReplaceAll(children, "N", fmt.Sprint(i+1)))
	}
	return oneTree(nodes + fmt.Sprintf(`, "%d": {"name": "Step"}`, levels))
}

func convert(source string, pairs ...string) (*behavior3.Result, error) {
	mapping, err := behavior3.ParseMapping(pairs, nil)
	if err != nil {
		return nil, err
	}
	return behavior3.Import("in.b3", strings.NewReader(source), mapping)
}

// checked requires that the result passes check.
func checked(t *testing.T, result *behavior3.Result) (*bt.Catalog, fstest.MapFS) {
	t.Helper()
	files := fstest.MapFS{}
	for name, content := range result.Files {
		files[name] = &fstest.MapFile{Data: content}
	}
	catalog, err := leaves.Catalog().WithFile(files, behavior3.CatalogFile)
	if err != nil || len(files) != len(result.Trees)+1 {
		t.Fatalf("%d files for %d trees: %v", len(files), len(result.Trees), err)
	}
	for _, tree := range result.Trees {
		for _, p := range catalog.Check(files, tree.File) {
			if !p.Warning {
				t.Error(p)
			}
		}
	}
	return catalog, files
}

func contains(t *testing.T, text string, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if !strings.Contains(text, want) {
			t.Errorf("missing %s in\n%s", want, text)
		}
	}
}

var conversions = []struct{ node, want, remark string }{
	{`{"name": "MemPriority", "children": ["z"]}`, `"MemSelector"`, ""},
	{`{"name": "Inverter", "child": "z"}`, `"Invert"`, ""},
	{`{"name": "Inverter"}`, `"Fail"`, "has no child"},
	{`{"name": "Sequence"}`, `"Succeed"`, "succeeds in Behavior3"},
	{`{"name": "Sequence", "children": ["z", "z"]}`, `"Sequence"`, "this is a copy"},
	{`{"name": "Repeater", "child": "z", "properties": {"maxLoop": 2}}`, `"times": 2`, "goes on after a failure"},
	{`{"name": "RepeatUntilFailure", "child": "z", "properties": {"maxLoop": -1}}`, `"UntilFailure"`, "behavior3go refuses"},
	{`{"name": "RepeatUntilFailure", "child": "z", "parameters": {"maxLoop": 2}}`, `"Repeat"`, "once a tick"},
	{`{"name": "Repeater", "child": "z"}`, `{"type": "ForceSuccess", "children"`, "goes on after a failure"},
	{`{"name": "Repeater", "child": "z", "properties": {"maxLoop": 0}}`, `"type": "Succeed"`, "never runs its child"},
	{`{"name": "RepeatUntilSuccess", "child": "z", "properties": {"maxLoop": "0"}}`, `"type": "Fail"`, "never runs its child"},
	{`{"name": "Repeater", "child": "z", "properties": {"maxLoop": 0.5}}`, `"times": 1`, ""},
	{`{"name": "Repeater", "child": "z", "properties": {"maxLoop": -0.5}}`, `"times": 0`, "no limit"},
	{`{"name": "Repeater", "child": "z", "properties": {"maxLoop": "1e999"}}`, `"times": 0`, "no limit"},
	{`{"name": "RepeatUntilFailure", "child": "z", "properties": {"maxLoop": 1e10}}`, `"UntilFailure"`, "no limit"},
	{`{"name": "Limiter", "child": "z", "properties": {"maxLoop": 1e999}}`, `"times": 2147483647`, ""},
	{`{"name": "Wait", "properties": {"milliseconds": "Infinity"}}`, `"277777h46m40s"`, "30 years"},
	{`{"name": "Wait", "properties": {"milliseconds": 1, "milliseconds": 2}}`, `"2ms"`, "written twice"},
	{`{"name": "Step", "properties": "none", "title": true}`, `"Step"`, "so it is left out"},
	{`{"name": "Wait", "title": "Wait <milliseconds>ms", "properties": {"milliseconds": 50}}`, `"name": "Wait 50ms"`, ""},
	{`{"name": "Wait", "title": "Wait <milliseconds>ms", "properties": []}`, `"name": "Wait 0ms"`, ""},
	{`{"name": "Say", "title": "<a><b c>, <d> <e>", "properties": {"a": "<d>", "b c": "", "d": [1]}}`, `"name": "<d>, [1] <e>"`, ""},
	{`{"name": "RepeatUntilSuccess", "child": "z"}`, `"UntilSuccess"`, "once a tick"},
	{`{"name": "MaxTime", "child": "z", "properties": {"maxTime": 250}}`, `"250ms"`, "game time"},
	{`{"name": "Limiter", "child": "z", "properties": {"maxLoop": 1}}`, `"times": 1`, "only its child's successes"},
	{`{"name": "Wait", "properties": {"milliseconds": 0.5, "why": "tea"}}`, `"500µs"`, "tea"},
	{`{"name": "Succeeder"}`, `"Succeed"`, ""},
	{`{"name": "Failer"}`, `"Fail"`, ""},
	{`{"name": "Error"}`, `"Fail"`, "no error status"},
	{`{"name": "Runner"}`, `"Idle"`, "no Runner"},
	{`{"name": "Parallel", "children": ["z", "y"]}, "y": {"name": "B3Parallel"}`, `"B3Parallel-2"`, "renamed"},
	{`{"name": "Check", "properties": {"what": 1}}`, `"B3Check"`, "renamed"},
	{`{"name": "Fail"}`, `"B3Fail"`, "renamed"},
	{`{"name": "Step", "child": "z"}`, `"Step_action"`, "another category"},
	{`{"name": "other", "category": "tree"}`, `"other"`, "not in the file"},
	{`{"name": "Odd", "properties": {"a": null, "b": {"var": "x"}, "c": [1e999], "": 1, "d": [{}]}}`, `{"d": [{}]}`, "[1e999]"},
}

func TestNodes(t *testing.T) {
	for _, c := range conversions {
		result, err := convert(oneTree(c.node))
		if err != nil {
			t.Errorf("%s: %v", c.node, err)
			continue
		}
		checked(t, result)
		contains(t, string(result.Files["T.json"]), c.want, c.remark)
		contains(t, strings.Join(result.Trees[0].Remarks, "\n"), c.remark)
	}
}

func TestAnOddPropertyCostsOnlyItsNode(t *testing.T) {
	game, _ := jsontree.Read(strings.NewReader(`{"format": 1, "nodes": [
		{"type": "Patience", "category": "decorator", "implemented": true, "params": [{"name": "tries", "type": "int", "min": 1}]},
		{"type": "Mood", "category": "decorator", "implemented": true, "params": [{"name": "level", "type": "number", "required": true}]}]}`))
	for _, c := range []struct{ name, key, mapped, becomes string }{
		{"Repeater", "maxLoop", "", "Repeat"}, {"RepeatUntilFailure", "maxLoop", "", "UntilFailure"}, {"Limiter", "maxLoop", "", "Limit"},
		{"MaxTime", "maxTime", "", "Timeout"}, {"own", "n", "Retry", "Retry"}, {"own", "ms", "Cooldown", "Cooldown"},
		{"own", "success", "Parallel", "Parallel"}, {"own", "n", "Patience", "Patience"}, {"own", "n", "Mood", "own"}, {"Mood", "level", "", "B3Mood"},
	} {
		var pairs []string
		if c.mapped != "" {
			pairs = []string{c.name + "=" + c.mapped}
		}
		mapping, err := behavior3.ParseMapping(pairs, game.Root)
		if err != nil {
			t.Fatal(err)
		}
		for _, odd := range []string{`"$:expr"`, `""`, `"NaN"`, `true`, `[3]`, `{"var": "x"}`, `null`} {
			node := fmt.Sprintf(`{"name": %q, "child": "z", "properties": {%q: %s}}`, c.name, c.key, odd)
			source := `{"trees": [` + oneTree(node) + `, {"title": "Sound", "root": "a", "nodes": {"a": {"name": "Runner"}}}]}`
			result, err := behavior3.Import("in.b3", strings.NewReader(source), mapping)
			if err != nil {
				t.Errorf("%s: %v", node, err)
				continue
			}
			checked(t, result)
			contains(t, strings.Join(result.Trees[0].Remarks, "\n"), `"`+c.key+`"`, odd)
			contains(t, string(result.Files["T.json"]), `"root": {"type": "`+c.becomes+`"`, `"Step"`)
			contains(t, string(result.Files["Sound.json"]), `"Idle"`)
			if c.becomes == "Limit" && strings.Contains(string(result.Files["T.json"]), `"times"`) {
				t.Errorf("%s does not have the default", node)
			}
		}
	}
}

func TestAMappedLoopCountsAsBehavior3sDo(t *testing.T) {
	for n, want := range map[string]string{`0`: `"type": "Succeed"`, `-1`: `"times": 0`, `"1e999"`: `"times": 0`, `2.5`: `"times": 3`} {
		result, err := convert(oneTree(`{"name": "again", "child": "z", "properties": {"n": `+n+`}}`), "again=Repeat")
		if err != nil {
			t.Fatal(err)
		}
		checked(t, result)
		contains(t, string(result.Files["T.json"]), want)
	}
}

func TestStandInsDrawNoWarning(t *testing.T) {
	sources := []string{`{"title": "T", "nodes": {}}`, oneTree(`{"name": "MaxTime", "child": "z"}`),
		oneTree(`{"name": "Repeater", "child": "f"}, "f": {"name": "Failer"}`)}
	for _, name := range strings.Fields("Failer Error Succeeder Runner Wait Sequence MemSequence Priority MemPriority Inverter Limiter MaxTime Repeater") {
		sources = append(sources, oneTree(`{"name": "`+name+`"}`))
	}
	sources = append(sources, oneTree(`{"name": "all"}`))
	for _, source := range sources {
		var pairs []string
		if strings.Contains(source, `"all"`) {
			pairs = []string{"all=Parallel"}
		}
		result, err := convert(source, pairs...)
		if err != nil {
			t.Fatal(err)
		}
		catalog, files := checked(t, result)
		if problems := catalog.Check(files, "T.json"); len(problems) > 0 {
			t.Errorf("%s: %v", source, problems)
		} else if tree, err := catalog.Load(files, "T.json"); err == nil && tree.Len() != result.Trees[0].Nodes {
			t.Errorf("%s: %d nodes are reported as %d", source, tree.Len(), result.Trees[0].Nodes)
		}
	}
}

var refusals = []struct{ source, pairs, want string }{
	{`{"root": {"name": "Sequence", "children": []}}`, "", "nested format"},
	{`[]`, "", "not a Behavior3 file"},
	{`{"trees": []}`, "", "from 1 to 1000 trees"},
	{`{"nodes": {},}`, "", "in.b3:1:13: JSON allows no trailing comma"},
	{`{"root": "a", "nodes": {}}`, "", `no node with the id "a"`},
	{`{"trees": [{"id": "x"}, {"id": "x"}]}`, "", "two trees"},
	{oneTree(`{"name": "Sequence", "children": ["q"]}`), "", `no node with the id "q"`},
	{oneTree(`{"name": "Inverter", "child": "a"}`), "", `"Inverter" -> "Inverter"`},
	{oneTree(`{"name": "t"}`), "", "cycle: T -> T"},
	{oneTree(`{"name": "Wait", "child": "z"}`), "", "cannot have children"},
	{oneTree(`{"name": "A", "name": "B"}`), "", "duplicate key"},
	{chain(40, `"N", "N"`), "", "over the limit"},
	{chain(300, `"N"`), "", "over the limit"},
	{oneTree(`{"name": "all", "children": ["z", "z"]}`), "all=Invert", "one child, not 2"},
	{oneTree(`{"name": "pick"}`), "pik=Selector", `"pick"`},
	{"", "pick=Wait", "must be one of"},
	{"", "pick", "OLD=NEW"},
	{"", "a=Selector a=Sequence", "already mapped"},
}

func TestRefusals(t *testing.T) {
	for _, c := range refusals {
		_, err := convert(c.source, strings.Fields(c.pairs)...)
		contains(t, fmt.Sprint(err), c.want)
	}
}

func village(t testing.TB) string {
	source, err := os.ReadFile("testdata/village.b3")
	if err != nil {
		t.Fatal(err)
	}
	return string(source)
}

func TestProjectLosesNothing(t *testing.T) {
	result, err := convert(village(t))
	if err != nil {
		t.Fatal(err)
	}
	catalog, files := checked(t, result)
	contains(t, string(result.Files["Baker.json"]), "Up early", "Who lives here", `"Day"`, "The dough", "Rye", `"1.5s"`,
		`"B3Attack"`, `{"tree": "산책-散步", "variables": {"pace": 1.5, "mood": "glad"}}`)
	contains(t, string(result.Files["산책-散步.json"]), "산책 / 散步", `"pace": {"type": "number", "default": 1}`, `"Retry"`)
	contains(t, string(result.Files["catalog.json"]), `"force", "type": "any"`, "At home?", `"condition"`, `"default": 5`)
	_, err = catalog.Load(files, "Baker.json")
	contains(t, fmt.Sprint(err), "steps")
	if result.Trees[0].Nodes != 7 {
		t.Errorf("%d nodes, want 7", result.Trees[0].Nodes)
	}
}

func TestMapping(t *testing.T) {
	result, err := convert(village(t), "steps=MemSequence", "again=Repeat")
	if err != nil {
		t.Fatal(err)
	}
	checked(t, result)
	contains(t, string(result.Files["Baker.json"]), `"type": "MemSequence"`, `{"times": {"var": "loaves"}}`)
}

func TestMappingToAGamesBranches(t *testing.T) {
	game, _ := jsontree.Read(strings.NewReader(`{"format": 1, "nodes": [
		{"type": "Patience", "category": "decorator", "implemented": true, "params": [{"name": "limit", "type": "duration"}]},
		{"type": "Rota", "category": "composite", "implemented": true}]}`))
	mapping, err := behavior3.ParseMapping([]string{"until=Patience"}, game.Root)
	if err != nil {
		t.Fatal(err)
	}
	source := oneTree(`{"name": "Rota", "children": ["b"]}, "b": {"name": "until", "child": "z", "properties": {"ms": "1500"}}`)
	result, err := behavior3.Import("in.b3", strings.NewReader(source), mapping)
	if err != nil {
		t.Fatal(err)
	}
	contains(t, string(result.Files["T.json"]), `"type": "Rota"`, `"type": "Patience"`, `{"limit": "1.5s"}`)
	if catalog, files := checked(t, result); len(catalog.Check(files, "T.json")) > 0 {
		t.Error(catalog.Check(files, "T.json"))
	}
}

func TestFileNames(t *testing.T) {
	for titles, want := range map[string]string{
		`A|a|A|a-2`: "A a-2 A-3 a-2-2", `|..|../../x.y|a\u0000\n\\b`: "tree tree-2 x-y a-b",
		`Catalog|nul|COM1`: "Catalog-2 nul-tree COM1-tree", `\u00e9|e\u0301`: "é é-2",
		strings.Repeat("树", 200): strings.Repeat("树", 33),
	} {
		result, err := convert(`{"trees": [{"title": "` + strings.ReplaceAll(titles, "|", `"}, {"title": "`) + `"}]}`)
		if err != nil {
			t.Fatal(err)
		}
		checked(t, result)
		for i, stem := range strings.Fields(want) {
			if got := result.Trees[i].File; got != stem+".json" {
				t.Errorf("%s: got %q, want %s.json", titles, got, stem)
			}
		}
	}
}

func FuzzImport(f *testing.F) {
	f.Add(village(f))
	for _, c := range conversions {
		f.Add(oneTree(c.node))
	}
	for _, c := range refusals[:12] {
		f.Add(c.source)
	}
	f.Fuzz(func(t *testing.T, source string) {
		result, err := convert(source)
		if err == nil {
			checked(t, result)
			return
		}
		// The loader has the last word on cycles and limits. Any other complaint of its is the importer's fault.
		if _, why, ok := strings.Cut(err.Error(), "would not load"); ok && !strings.Contains(why, "cycle") && !strings.Contains(why, "more than") {
			t.Fatal(err)
		}
	})
}
