package bt_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"testing/fstest"
	"unicode/utf16"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/ecs/leaves"
)

var stock = leaves.Catalog()

// file wraps a root node, which starts on line 2, in a file that has a number and a bool.
func file(root string) string {
	return `{"format": 1, "variables": {"speed": {"type": "number"}, "alert": {"type": "bool"}}, "root":` + "\n" + root + "}"
}

// callee is a file whose variables hide none of file's.
func callee(root string) string { return `{"format": 1, "root":` + "\n" + root + "}" }

func node(name, params string, children ...string) string {
	return fmt.Sprintf(`{"type": %q, "params": {%s}, "children": [%s]}`, name, params, strings.Join(children, ","))
}

func call(tree string) string { return node("Subtree", `"tree": "`+tree+`"`) }

// folder holds main.json, and the trees that the tests call.
func folder(main string) fstest.MapFS {
	return fstest.MapFS{
		"main.json":   {Data: []byte(main)},
		"patrol.json": {Data: []byte(file(node("Chase", "")))},
		"walk.json":   {Data: []byte(callee(chase))},
		"loop.json":   {Data: []byte(file(call("main")))},
	}
}

var (
	idle, chase, seen = node("Idle", ""), node("Chase", ""), node("HasTarget", "")
	wait              = node("Wait", `"duration": "1s"`)
)

// wrongFiles maps a file to a part of its only problem.
var wrongFiles = map[string]string{
	file(node("Check", `"that": {"expr": "sped > 1"}`)):                                                                        `column 1 of the expression: nothing is called "sped"; did you mean "speed"?`,
	file(node("Check", `"that": {"expr": "speed"}`)):                                                                           `true or false is needed`,
	file(node("Check", `"that": "speed > 1"`)):                                                                                 `an expression is written {"expr": "speed > 1"}`,
	file(node("If", ``, seen)):                                                                                                 `needs 2 to 3 children`,
	file(node("States", `"transitions": [{"to": "rset"}]`, `{"type": "Idle", "name": "rest"}`)):                                `did you mean "rest"`,
	file(node("States", `"transitions": [{"from": "rest"}]`, `{"type": "Idle", "name": "rest"}`)):                              `"to" is required`,
	file(node("Token", `"pool": "a", "per": {"var": "speed"}`, idle)):                                                          `needs type entity`,
	`{"format": 1, "variables": {"a": {"type": "int", "scope": "sqad"}}, "root": {"type": "Idle"}}`:                            `did you mean "squad"`,
	`{"format": 1, "variables": {"a": {"type": "int", "scope": "squad"}, "squad": {"type": "int"}}, "root": {"type": "Idle"}}`: `must be a string`,
	`{"format": 1, "kindOf": "patrol", "defaults": {"sped": 1}}`:                                                               `did you mean "speed"`,
	`{"format": 1, "kindOf": "patrol", "defaults": {"speed": true}}`:                                                           `expected a number`,
	`{"format": 1, "kindOf": "patrol", "root": {"type": "Idle"}}`:                                                              `can only change "defaults"`,
	`{"format": 1, "kindOf": "patrol", "name": "patrol"}`:                                                                      `a name of its own`,
	`{"format": 1, "kindOf": "patrl"}`:                                                                                         `did you mean "patrol"`,
	`{"format": 1, "kindOf": "main"}`:                                                                                          `main -> main`,
	file(`{"type": "Selecter"}`):                                                                                               `2:10: Selecter: unknown node type "Selecter"; did you mean "Selector"?`,
	file(node("Wait", `"duraton": "1s"`)):                                                                                      `did you mean "duration"`,
	file(node("Wait", `"duration": 2`)):                                                                                        `a duration with a unit`,
	file(node("Wait", `"duration": "-1s"`)):                                                                                    `below the minimum`,
	file(node("TargetWithin", `"range": "2"`)):                                                                                 `expected a number`,
	file(node("TargetWithin", ``)):                                                                                             `"range" is required`,
	file(node("TargetWithin", `"range": {"var": "sped"}`)):                                                                     `did you mean "speed"`,
	file(node("TargetWithin", `"range": {"var": "alert"}`)):                                                                    `needs type number`,
	file(node("Parallel", `"success": {"var": "speed"}`, idle)):                                                                `must be a literal`,
	file(node("Repeat", `"times": 1.5`, idle)):                                                                                 `whole number`,
	file(node("Random", `"weights": [0, 0]`, idle, idle)):                                                                      `weight`,
	file(node("Random", `"weights": [1, 2]`, idle)):                                                                            `2 entries for 1`,
	file(node("Utility", `"scores": [{"type": "Idle"}]`, idle)):                                                                `not a scoring function`,
	file(node("Invert", ``)):                                                                                                   `needs one child`,
	file(node("Idle", ``, idle)):                                                                                               `cannot have children`,
	file(node("SetVar", `"var": "alert", "value": 3`)):                                                                         `param "value"`,
	file(node("SetVar", `"var": "alert"`)):                                                                                     `"value" is required`,
	file(node("AddVar", `"var": "alert", "value": true`)):                                                                      `can be added to`,
	file(node("CompareVar", `"var": "alert", "op": "<", "value": true`)):                                                       `cannot be compared`,
	file(node("CompareVar", `"var": "speed", "op": "=", "value": 1`)):                                                          `not one of`,
	file(node("MoveTo", `"entity": 7`)):                                                                                        `expected a string`,
	file(node("Subtree", `"tree": "patrol", "variables": {"sped": 1}`)):                                                        `did you mean "speed"`,
	file(node("Subtree", `"tree": "patrol", "variables": {"speed": {"var": "x"}}`)):                                            `"x" is not declared`,
	file(call("patrl")):                            `did you mean "patrol"`,
	file(call("sub/patrol")):                       `slash`,
	file(call("loop")):                             `main -> loop -> main`,
	file(`{"type": "Idle", "type": "Chase"}`):      `2:18: Idle: duplicate key "type"`,
	file(`{"type": "Idle",}`):                      `2:16: JSON allows no trailing comma`,
	file(`// rest` + "\n" + idle):                  `2:1: JSON has no comments`,
	file(`{"name": "경비병", "type": 1}`):             `2:25:`,
	file(`"Idle"`):                                 `must be an object`,
	file(idle)[:50]:                                `half written`,
	file(`{"type": "Idle", "name": "` + "\xb5\"}"): `not UTF-8`,
	`{"format": 2, "tree": []}`:                    `format 2 is newer`,
	`{"format": 1}`:                                `needs a "root"`,
	``:                                             `empty`,
	`{"format": 1, "variables": {"a": {"type": "numbr"}}, "root": {"type": "Idle"}}`: `did you mean "number"`,
}

func TestLoadNamesEachMistakeOnceWithItsPlace(t *testing.T) {
	for text, want := range wrongFiles {
		tree, err := stock.Load(folder(text), "main.json")
		var problems bt.Problems
		if !errors.As(err, &problems) || tree != nil || len(problems) != 1 || problems[0].Line == 0 || !strings.Contains(err.Error(), want) {
			t.Errorf("%s\ngot: %v\nwant: %s", text, err, want)
		}
	}
}

func TestLoadReportsAllProblemsAtOnce(t *testing.T) {
	files := folder(file(`{"type": "Selector", "children": [` + "\n" + `{"type": "Idel"},` + "\n" + `{"type": "Near"},` + "\n" + call("patrol") + "]}"))
	files["patrol.json"].Data = []byte(file(`{"type": "Invert"}`))
	want := `main.json:3:10: Selector/Idel[0]: unknown node type "Idel"; did you mean "Idle"?
main.json:4:1: Selector/Near[1]: param "range" is required
patrol.json:2:1: Invert: a decorator needs one child, not 0`
	if _, err := stock.Load(files, "main.json"); fmt.Sprint(err) != want {
		t.Errorf("got:\n%v", err)
	}
}

func TestLoadHoldsAFileToTheVariablesOfTheGame(t *testing.T) {
	if _, err := stock.Load(folder(file(idle)), "main.json", bt.NewVar("speed", "")); err == nil {
		t.Error("a string was taken for a number")
	}
	if tree, err := stock.Load(folder(file(idle)), "main.json", bt.NewVar("speed", 1.0), bt.NewVar("more", 1)); err != nil || len(tree.Variables()) != 3 {
		t.Errorf("the game's variable was not added: %v", err)
	}
}

func TestEncodingsLoadLikeTheCleanFile(t *testing.T) {
	clean := file(`{"type": "Idle", "name": "守卫 경비병 😀"}`)
	windows := "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n")
	var little, big []byte
	for _, unit := range utf16.Encode([]rune(windows)) {
		little, big = append(little, byte(unit), byte(unit>>8)), append(big, byte(unit>>8), byte(unit))
	}
	for _, text := range []string{clean, windows, string(little), string(big)} {
		if tree, err := stock.Load(folder(text), "main.json"); err != nil || tree.Node(0).Name() != "守卫 경비병 😀" {
			t.Errorf("%q: %v", text, err)
		}
	}
}

func TestFileLimits(t *testing.T) {
	for _, limit := range []struct {
		max   int
		named string
		file  func(n int) string
	}{
		{bt.MaxFileSize, "4 MiB", func(n int) string { return file(idle) + strings.Repeat(" ", n-len(file(idle))) }},
		{bt.MaxNodes, "20000 nodes", func(n int) string { return file(node("Sequence", "", strings.Repeat(chase+",", n-2)+idle)) }},
		{bt.MaxNodes, "20000 nodes", func(n int) string { return file(node("Sequence", "", strings.Repeat(chase+",", n-3)+call("patrol"))) }},
		{bt.MaxDepth, "256 levels", func(n int) string {
			return file(strings.Repeat(`{"type": "Invert", "children": [`, n-1) + idle + strings.Repeat("]}", n-1))
		}},
		{bt.MaxVariables, "4096 variables", func(n int) string {
			variables := make([]string, n)
			for i := range variables {
				variables[i] = fmt.Sprintf(`"v%d": {"type": "int"}`, i)
			}
			return `{"format": 1, "variables": {` + strings.Join(variables, ",") + `}, "root": ` + idle + "}"
		}},
	} {
		if _, err := stock.Load(folder(limit.file(limit.max)), "main.json"); err != nil {
			t.Errorf("at %s: %.200v", limit.named, err)
		}
		if _, err := stock.Load(folder(limit.file(limit.max+1)), "main.json"); !strings.Contains(fmt.Sprint(err), limit.named) {
			t.Errorf("over %s: %.200v", limit.named, err)
		}
	}
}

func TestAFileThatDoublesFortyTimesIsRefused(t *testing.T) {
	files := fstest.MapFS{"40.json": {Data: []byte(`{"format": 1, "root": ` + idle + "}")}}
	for i := range 40 {
		next := call(fmt.Sprint(i + 1))
		files[fmt.Sprint(i, ".json")] = &fstest.MapFile{Data: []byte(`{"format": 1, "root": ` + node("Sequence", "", next, next) + "}")}
	}
	_, err := stock.Load(files, "0.json")
	for _, got := range []string{fmt.Sprint(err), stock.Check(files, "0.json").Error()} {
		if !strings.Contains(got, "more than 20000 nodes") {
			t.Errorf("got %.200s", got)
		}
	}
}

func FuzzLoad(f *testing.F) {
	for text := range wrongFiles {
		f.Add(text)
	}
	for _, root := range soundRoots {
		f.Add(file(root))
	}
	f.Fuzz(func(t *testing.T, text string) {
		tree, err := stock.Load(folder(text), "main.json")
		refused := false
		for _, p := range stock.Check(folder(text), "main.json") {
			refused = refused || !p.Warning
		}
		if refused != (err != nil) {
			t.Fatalf("Check refused: %v; Load: %v", refused, err)
		}
		if err != nil {
			return
		}
		if files, err := stock.Marshal(tree); err == nil {
			if _, err := stock.Load(folder(string(files[tree.Name()+".json"])), "main.json"); err != nil {
				t.Fatalf("what was written does not load: %v", err)
			}
		}
	})
}
