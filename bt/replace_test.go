package bt_test

import (
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/internal/tree/eval"
)

func TestAGamesTypeReplacesABuiltInOne(t *testing.T) {
	type params struct{ Turns int }
	own := eval.NewLeaf(eval.LeafSpec[params, struct{}]{Name: "Wait", Decide: func(b *eval.Batch, _ *params, _ []struct{}) { b.SetAll(bt.Success) }})
	// The built-in Wait that comes later, inside a node, must not take the name back.
	game := bt.NewCatalog().With(own, bt.Sequence(bt.Wait(bt.Lit(time.Second))))
	file, err := game.File()
	if err != nil {
		t.Fatal(err)
	}
	folder := fstest.MapFS{
		"catalog.json": {Data: file},
		"own.json":     {Data: []byte(`{"format": 1, "root": {"type": "Selector", "children": [{"type": "Wait", "params": {"turns": 2}}, {"type": "Wait"}]}}`)},
		"stock.json":   {Data: []byte(`{"format": 1, "root": {"type": "Wait", "params": {"duration": "1s"}}}`)},
	}
	described, err := bt.NewCatalog().WithFile(folder, "catalog.json")
	if err != nil {
		t.Fatal(err)
	}
	for name, catalog := range map[string]*bt.Catalog{"in code": game, "in a file": described} {
		if problems := catalog.Check(folder, "own.json"); len(problems) > 0 { // the built-in rule would call the second child dead
			t.Errorf("%s: %v", name, problems)
		}
		if problems := catalog.Check(folder, "stock.json"); !strings.Contains(problems.Error(), `unknown param "duration"`) {
			t.Errorf("%s: the built-in params gave %v", name, problems)
		}
		if schema, _ := catalog.Schema(); strings.Count(string(schema), `"const": "Wait"`) != 2 || !strings.Contains(string(schema), `"turns"`) {
			t.Errorf("%s: the schema does not have the game's Wait alone", name)
		}
	}
	if _, err := game.Marshal(bt.MustCompile("t", bt.Wait(time.Second))); err == nil || !strings.Contains(err.Error(), "another type called Wait") {
		t.Errorf("writing the built-in Wait, which would load as the game's, gave %v", err)
	}
}
