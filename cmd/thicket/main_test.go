package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

type outcome struct {
	code     int
	out, err string
}

func commandLine(line string) outcome {
	var out, err strings.Builder
	code := run(strings.Fields(line), &out, &err)
	return outcome{code, out.String(), err.String()}
}

// inFolder moves to a new folder with the given files.
func inFolder(t *testing.T, files map[string]string) {
	t.Helper()
	t.Chdir(t.TempDir())
	for name, text := range files {
		if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

func treeOf(root string) string { return `{"format": 1, "root": ` + root + `}` }

func (o outcome) want(t *testing.T, code int, parts ...string) {
	t.Helper()
	shown := o.out + o.err
	if code != 0 {
		shown = o.err
	}
	if o.code != code || code != 0 && o.out != "" {
		t.Errorf("got %+v, want exit code %d", o, code)
	}
	for _, part := range parts {
		if strings.Count(shown, part) != 1 {
			t.Errorf("want %q once in:\n%s", part, shown)
		}
	}
}

const gameCatalog = `{"format": 1, "nodes": [{"type": "Hungry", "category": "condition"}, {"type": "Eat", "category": "action"},
	{"type": "Limiter", "category": "decorator"}]}`

func TestHelpAndUsage(t *testing.T) {
	commandLine("").want(t, 0, "Usage: thicket", "Dry-run a tree")
	for _, command := range []string{"check", "trace", "graph", "schema"} {
		commandLine(command+" --help").want(t, 0, "Usage: thicket "+command, "Example:")
	}
	commandLine("chekc").want(t, 2, `did you mean "check"`)
	commandLine("trace a.json").want(t, 2, "--script")
	commandLine("graph a.json --format dot").want(t, 2, "mermaid")
	for _, tps := range []string{"0", "-1", "NaN", "Inf", "fast"} {
		commandLine("trace a.json --script s.json --tps="+tps).want(t, 2, "--tps")
	}
}

func TestCheck(t *testing.T) {
	inFolder(t, map[string]string{
		"ok/catalog.json": gameCatalog, "ok/a.json": treeOf(`{"type": "Eat"}`), "empty.json": treeOf(`{"type": "Sequence"}`),
		"bad/a.json": treeOf(`{"type": "Subtree", "params": {"tree": "b"}}`), "bad/b.json": treeOf(`{"type": "Atack"}`),
		"escape.json": treeOf(`{"type": "\u001b[2J"}`),
	})
	commandLine("check --catalog ok/catalog.json ok/a.json ./ok/catalog.json").want(t, 0, "1 file: 0 errors")
	commandLine("check --catalog ok/catalog.json ok/catalog.json").want(t, 1, "nothing to check")
	commandLine("check --catalog no/catalog.json ok/a.json").want(t, 1, "no/catalog.json: there is no such file")
	commandLine("check ok/../bad/a.json bad/b.json").want(t, 1, "ok/../bad/b.json:1:32: ", `did you mean "Attack"`)
	commandLine("check empty.json").want(t, 0, "empty.json:1:23: warning:")
	commandLine("check --strict empty.json").want(t, 1, "1 warning")
	commandLine("check ok/ gone.json").want(t, 1, "ok/: this is a folder", "gone.json: there is no such file")
	if o := commandLine("check escape.json"); o.code != 1 || strings.Contains(o.err, "\x1b") {
		t.Errorf("got %q", o.err)
	}
	t.Chdir("ok")
	commandLine("check ../bad/a.json").want(t, 1, "../bad/b.json:1:32: ")
	absolute, _ := filepath.Abs("a.json")
	var err strings.Builder
	if run([]string{"check", absolute}, &err, &err) != 1 || !strings.HasPrefix(err.String(), absolute+":1:32: ") {
		t.Errorf("got %q", err.String())
	}
}

func TestTraceConforms(t *testing.T) {
	text, err := os.ReadFile("../../ecs/testdata/conformance/cases.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	cases := strings.Split(strings.TrimSpace(string(text)), "\n")
	if len(cases) != 254 {
		t.Fatalf("%d cases, want 254", len(cases))
	}
	for _, line := range cases {
		var c struct {
			Name         string
			Tree, Script json.RawMessage
			Frames       []json.RawMessage
		}
		if err := json.Unmarshal([]byte(line), &c); err != nil {
			t.Fatal(err)
		}
		t.Run(c.Name, func(t *testing.T) {
			inFolder(t, map[string]string{"t.json": string(c.Tree), "s.json": string(c.Script)})
			var want outcome
			for _, frame := range c.Frames {
				want.out += string(frame) + "\n"
			}
			if got := commandLine("trace t.json --script s.json --json"); got != want {
				t.Errorf("got %v\nwant %v", got, want)
			}
		})
	}
}

func TestTraceKeepsTime(t *testing.T) {
	for _, c := range []struct {
		duration, tps string
		frame         int
	}{{"1s", "60", 60}, {"100s", "60", 6000}, {"1s", "7", 7}, {"4s", "0.5", 2}} {
		inFolder(t, map[string]string{
			"t.json": treeOf(`{"type": "Wait", "params": {"duration": "` + c.duration + `"}}`),
			"s.json": `{"frames": "` + strings.Repeat("R", c.frame+1) + `"}`,
		})
		const rest = `","ticked":[],"started":[],"halted":[]}` + "\n"
		want := strings.Repeat(`{"status":"running`+rest, c.frame) + `{"status":"success` + rest
		if got := commandLine("trace t.json --script s.json --json --tps " + c.tps); got.out != want {
			t.Errorf("%+v: the Wait did not end in that frame %s", c, got.err)
		}
	}
}

func TestTraceTable(t *testing.T) {
	inFolder(t, map[string]string{
		"t.json": treeOf(`{"type": "Selector", "children": [{"type": "C1"}, {"type": "Subtree", "params": {"tree": "rest"}}]}`),
		"rest.json": treeOf(`{"type": "MemSequence", "children": [{"type": "Wait", "params": {"duration": "2s"}},
			{"type": "Eat", "name": "吃饭"}]}`),
		"s.json": `{"C1": "FFFS", "Eat": "RRRR"}`,
	})
	commandLine("trace t.json --script s.json --tps 1").want(t, 0, `FRAME  TIME    TREE     RUNNING           HALTED      FINISHED
0      0.000s  running  Wait (new)        -           C1: failure
1      1.000s  running  Wait              -           C1: failure
2      2.000s  running  Eat "吃饭" (new)  -           C1: failure, Wait: success
3      3.000s  success  -                 Eat "吃饭"  C1: success
`)
}

func TestTraceTakesKindsFromTheCatalogOnly(t *testing.T) {
	inFolder(t, map[string]string{
		"c.json": gameCatalog, "s.json": `{"Hungry": "S", "HasTarget": "S", "Eat": "R"}`,
		"t.json": treeOf(`{"type": "Sequence", "children": [{"type": "Hungry"}, {"type": "HasTarget"}, {"type": "Eat"}]}`),
		"p.json": treeOf(`{"type": "Limiter", "children": [{"type": "Eat"}]}`),
	})
	commandLine("trace t.json --script s.json --json").want(t, 0, `"started":["Hungry","HasTarget","Eat"]`)
	commandLine("trace t.json --script s.json --json --catalog c.json").want(t, 0, `"started":["Eat"]`)
	commandLine("trace p.json --script s.json --catalog c.json").want(t, 1, `"Limiter" is a placeholder`)
}

func TestTraceScoresAndSeeds(t *testing.T) {
	const children = `"children": [{"type": "A"}, {"type": "B"}]}`
	inFolder(t, map[string]string{
		"u.json": treeOf(`{"type": "Utility", "params": {"scores": [5, {"type": "Fear"}]}, ` + children),
		"r.json": treeOf(`{"type": "Random", ` + children),
		"s.json": `{"A": "RR", "B": "RR", "Fear": "46"}`, "letters.json": `{"A": "RR", "B": "RR", "Fear": "4S"}`,
		"long.json": fmt.Sprintf(`{"A": %[1]q, "B": %[1]q}`, strings.Repeat("S", 64)),
	})
	commandLine("trace u.json --script s.json --json").want(t, 0, `["A"],"halted":[]`, `"started":["B"],"halted":["A"]`)
	commandLine("trace u.json --script letters.json").want(t, 1, "one digit a frame")
	commandLine("trace u.json --script long.json").want(t, 1, `"Fear", which has no script`)
	const seeded = "trace r.json --script long.json --seed "
	one, again, two := commandLine(seeded+"1"), commandLine(seeded+"1"), commandLine(seeded+"2")
	if one != again || one == two || !strings.Contains(one.out, "A: success") || !strings.Contains(one.out, "B: success") {
		t.Errorf("seed 1: %v\nseed 2: %v", one, two)
	}
}

func TestTraceRefusesBadScripts(t *testing.T) {
	for script, message := range map[string]string{
		`{"C1": "SS", "Attack": "R"}`:           `s.json:1:14: "Attack" has 1 frame but "C1" has 2`,
		`{"C1": "SS", "Attack": "Ré"}`:          `"Attack" has 'é' in frame 1`,
		`{"C1": "SR", "Attack": "RR"}`:          "never running",
		`{"C1": "S", "Atack": "R"}`:             `the script has "Atack"; did you mean "Attack"?`,
		`{"C1": "S", "Attack": ["R"]}`:          "must be a string",
		`{"C1": "S", "C1": "F", "Attack": "R"}`: "duplicate key",
		`{"C1": "", "Attack": ""}`:              "no frames",
		`["S"]`:                                 "not a script",
		`{"C1": `:                               "s.json:1:",
	} {
		inFolder(t, map[string]string{"s.json": script, "t.json": treeOf(`{"type": "Sequence", "children": [{"type": "C1"}, {"type": "Attack"}]}`)})
		commandLine("trace t.json --script s.json").want(t, 1, message)
	}
}

func TestGraph(t *testing.T) {
	inFolder(t, map[string]string{
		"c.json": gameCatalog, "new.json": `{"format": 2, "root": {"type": "Idle"}}`, "typo.json": treeOf(`{"type": "A", "childern": []}`),
		"t.json": treeOf(`{"type": "Selector", "children": [{"type": "Limiter", "params": {"max": 2}, "children": [{"type": "Hungry"}]},
			{"type": "Mystery", "name": "odd"}]}`),
	})
	commandLine("graph t.json").want(t, 0, "Selector\n├─ Limiter (max=2)\n│  └─ Hungry\n└─ Mystery \"odd\"\n")
	commandLine("graph t.json --format mermaid --catalog c.json").want(t, 0, `n1["Limiter<br>max=2"]`, `n2(["Hungry"])`, "n0 --> n1", "n1 --> n2", "n0 --> n3")
	commandLine("graph new.json").want(t, 1, "format 2 is newer")
	commandLine("graph typo.json").want(t, 1, `did you mean "children"`)
	commandLine("graph c.json").want(t, 1, `needs a "root" node`)
}

func TestGraphKeepsNamesAsText(t *testing.T) {
	name, _ := json.Marshal("\"]) <b>#35; `x` %%{init}%% $$\n\r\x1b[31m\u009b\u202e守")
	inFolder(t, map[string]string{"t.json": treeOf(fmt.Sprintf(`{"type": %[1]s, "name": %[1]s, "params": {%[1]s: %[1]s}}`, name))})
	if text := commandLine("graph t.json").out; strings.Count(text, "守") != 4 || strings.ContainsAny(strings.TrimSuffix(text, "\n"), "\n\r\x1b\u009b\u202e") {
		t.Errorf("got %q", text)
	}
	inert := regexp.MustCompile(`^flowchart TD\n  n0\["([\pL\d ,=]|#\d+;|<br>)+"\]\n$`)
	if text := commandLine("graph t.json --format mermaid").out; !inert.MatchString(text) || strings.Count(text, "#60;b#62;#35;35#59;") != 4 {
		t.Errorf("got %q", text)
	}
}

func TestSchemaHasTheCatalogsTypes(t *testing.T) {
	inFolder(t, map[string]string{"c.json": gameCatalog})
	stock, own := commandLine("schema").out, commandLine("schema --catalog c.json").out
	if !json.Valid([]byte(own)) || !strings.Contains(own, `"Hungry"`) || strings.Contains(stock, `"Hungry"`) || !strings.Contains(stock, `"Chase"`) {
		t.Errorf("the schemas do not follow the catalogs:\n%s", own)
	}
}

func TestAFileNestedTooDeeplyGetsOurLimit(t *testing.T) {
	for _, levels := range []int{300, 6000} {
		inFolder(t, map[string]string{"deep.json": treeOf(strings.Repeat(`{"type": "Invert", "children": [`, levels) + `{"type": "Idle"}` + strings.Repeat("]}", levels))})
		commandLine("check deep.json").want(t, exitFailure, "256")
	}
}

func TestTheFilesOfRelease2OpenForEver(t *testing.T) {
	t.Chdir("../../ecs/testdata/release2")
	commandLine("check --strict --catalog catalog.json raider.json coward.json idol.json").want(t, 0)
	commandLine("test --strict --catalog catalog.json .").want(t, 0, "1 passed")
}
