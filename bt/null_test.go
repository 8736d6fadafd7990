package bt_test

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/internal/tree/eval"
)

var nullCatalog = stock.With(bt.TypeOf[map[string]int]("table"), bt.TypeOf[map[int]int]("ranks"), bt.TypeOf[*int]("maybe"), bt.TypeOf[[2]int]("pair"))

// overriding has a tree with a variable v, and a kind of it and a caller that both give v a value.
func overriding(typ, initial, given string) fstest.MapFS {
	return fstest.MapFS{
		"base.json":   {Data: fmt.Appendf(nil, `{"format": 1, "variables": {"v": {"type": %q, "default": %s}}, "root": %s}`, typ, initial, idle)},
		"kind.json":   {Data: []byte(`{"format": 1, "kindOf": "base", "defaults": {"v": ` + given + `}}`)},
		"caller.json": {Data: []byte(callee(node("Subtree", `"tree": "base", "variables": {"v": `+given+`}`)))},
	}
}

func TestNullInADefaultOrACallCountsAsOmitted(t *testing.T) {
	for _, c := range []struct{ typ, initial, given, want, warning string }{
		{"number", `2`, `null`, `2`, ""},
		{"int", `2`, `null`, `2`, ""},
		{"bool", `true`, `null`, `true`, ""},
		{"string", `"calm"`, `null`, `"calm"`, ""},
		{"duration", `"1s"`, `null`, `"1s"`, ""},
		{"entity", `"gate"`, `null`, `"gate"`, ""},
		{"vec2", `{"x": 1, "y": 2}`, `null`, `{"x": 1, "y": 2}`, ""},
		{"[]int", `[1]`, `null`, `[1]`, ""},
		{"[]int", `[1]`, `[2, null, 3]`, `[2, 3]`, "this entry is left out"},
		{"table", `{}`, `{"a": null, "b": 1}`, `{"b": 1}`, "this entry is left out"},
		{"ranks", `{}`, `{"1": null, "2": 1}`, `{"2":1}`, "this entry is left out"},
		{"vec2", `{}`, `{"x": null, "y": 2}`, `{"x": 0, "y": 2}`, "this is zero"},
		{"pair", `[1, 1]`, `[null, 2]`, `[0, 2]`, "this is zero"},
		// For these, null is a value.
		{"any", `2`, `null`, `null`, ""},
		{"maybe", `2`, `null`, `null`, ""},
		{"[]maybe", `[]`, `[null, 2]`, `[null, 2]`, ""},
	} {
		files := overriding(c.typ, c.initial, c.given)
		for _, name := range []string{"kind.json", "caller.json"} {
			tree := must(nullCatalog.Load(files, name))
			chunk := must(eval.NewChunk(engine(tree), &eval.Board{}, 1))
			chunk.Add(engine(tree))
			got, _, err := (*eval.Catalog)(nullCatalog).FormatValue(chunk.Variable(tree.Variables()[0], 0))
			if err != nil || !reflect.DeepEqual(parsed(got), parsed(c.want)) {
				t.Errorf("%s: a %s given %s is %s, want %s (%v)", name, c.typ, c.given, got, c.want, err)
			}
			problems := nullCatalog.Check(files, name)
			if len(problems) != min(len(c.warning), 1) || !strings.Contains(problems.Error(), c.warning) {
				t.Errorf("%s: a %s given %s: got %v, want %q", name, c.typ, c.given, problems, c.warning)
			}
		}
	}
}

func TestNullAmongWeightsIsTheDefaultWeight(t *testing.T) {
	files := folder(file(node("Random", `"weights": [2, null]`, idle, chase)))
	if got := literals[float64](must(stock.Load(files, "main.json"))); !slices.Equal(got, []float64{2, 1}) {
		t.Errorf("the weights are %v", got)
	}
	if problems := stock.Check(files, "main.json"); len(problems) > 0 {
		t.Error(problems)
	}
}

func TestCheckWarnsOfNullAmongScores(t *testing.T) {
	files := folder(file(node("Utility", `"scores": [2, null]`, idle, chase)))
	if got := stock.Check(files, "main.json"); len(got) != 1 || !got[0].Warning || !strings.Contains(got[0].Message, "no default, so this is zero") {
		t.Errorf("got %v", got)
	}
	must(stock.Load(files, "main.json"))
}

func TestParseValueRefusesNull(t *testing.T) {
	reach := 2.0
	if err := (*eval.Catalog)(stock).ParseValue("null", &reach); err == nil || reach != 2 {
		t.Errorf("got %v, %v", reach, err)
	}
}
