package bt_test

import (
	"bytes"
	"encoding/json"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/ecs"
)

type spell struct{ Cost int }

type castParams struct {
	Power  bt.Param[float64]       `default:"3" min:"1" max:"9" doc:"How hard."`
	Delay  bt.Param[time.Duration] `default:"1s" min:"0s"`
	School string                  `enum:"fire,ice"`
	Spell  spell
	At     bt.Param[ecs.Ref]
}

var wizardry = stock.With(
	ecs.Define(ecs.Leaf[castParams, ecs.None]{Name: "Cast", Doc: "Casts.", Uses: []bt.Variable{bt.NewVar("mana", 5)}}),
	ecs.Score("Fear", func(*ecs.Agent) float64 { return 1 }),
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func TestLoaderCatalogFileAndSchemaAgree(t *testing.T) {
	written := must(wizardry.File())
	described := must(bt.NewCatalog().WithFile(folder(string(written)), "main.json"))
	var schema jsonschema.Schema
	if err := json.Unmarshal(must(wizardry.Schema()), &schema); err != nil {
		t.Fatal(err)
	}
	resolved := must(schema.Resolve(nil))
	roots := map[string]bool{
		node("Cast", `"power": 9, "delay": "1.5s", "school": "ice", "spell": {"cost": 2}, "at": "player"`): true,
		node("Utility", `"scores": [{"type": "Fear"}]`, node("Cast", "")):                                  true,
	}
	for _, root := range soundRoots {
		roots[root] = true
	}
	for _, params := range []string{`"power": 10`, `"power": 0`, `"delay": "soon"`, `"school": "mud"`, `"spell": {"cots": 1}`, `"at": 1`, `"pwer": 1`} {
		roots[node("Cast", params)] = false
	}
	for _, root := range []string{node("Csat", ""), node("Fear", ""), node("Invert", ""), node("Near", ""), node("Subtree", ""), node("Idle", "", idle)} {
		roots[root] = false
	}
	for root, good := range roots {
		var plain any
		if err := json.Unmarshal([]byte(file(root)), &plain); err != nil {
			t.Fatal(err)
		}
		_, loading := wizardry.Load(folder(file(root)), "main.json")
		checking, validating := described.Check(folder(file(root)), "main.json"), resolved.Validate(plain)
		if (loading == nil) != good || (len(checking) == 0) != good || (validating == nil) != good {
			t.Errorf("%s\nloader: %v\ncatalog file: %v\nschema: %v", root, loading, checking, validating)
		}
	}
	if _, err := described.Load(folder(file(node("Cast", ""))), "main.json"); err == nil || !strings.Contains(err.Error(), "Cast") {
		t.Errorf("a leaf without code gave %v", err)
	}
}

func TestCatalogFileRoundTrips(t *testing.T) {
	written := must(wizardry.File())
	again := must(must(stock.WithFile(folder(string(written)), "main.json")).File())
	if !bytes.Equal(written, again) || !bytes.Contains(written, []byte("How hard.")) {
		t.Errorf("at first:\n%s\nwritten again:\n%s", written, again)
	}
}

func TestEveryStockTypeIsInTheManual(t *testing.T) {
	var catalog struct {
		Nodes []struct {
			Type   string
			Params []struct{ Name string }
		}
	}
	if err := json.Unmarshal(must(stock.File()), &catalog); err != nil || len(catalog.Nodes) == 0 {
		t.Fatal("no node types: ", err)
	}
	page := string(must(os.ReadFile("../docs/nodes.md")))
	for _, n := range catalog.Nodes {
		_, row, found := strings.Cut(page, "\n| `"+n.Type+"` |")
		row, _, _ = strings.Cut(row, "\n")
		for _, param := range n.Params {
			found = found && strings.Contains(row, "`"+param.Name+"`")
		}
		if !found {
			t.Errorf("docs/nodes.md has no row for %s with all its params", n.Type)
		}
	}
}

func FuzzCatalogFile(f *testing.F) {
	f.Add(string(must(wizardry.File())), file(node("Cast", `"power": 2`)))
	for _, param := range []string{
		`"type": "[]T"`, `"type": "any", "min": 1`, `"type": "number", "list": true, "perChild": true`, `"type": "T", "form": "variable"`,
	} {
		f.Add(`{"format": 1, "types": {"T": {"type": "integer"}}, "nodes": [{"type": "A", "category": "action", "params": [{"name": "p", `+param+`}]}]}`,
			file(node("A", `"p": [1]`)))
	}
	f.Fuzz(func(t *testing.T, catalog, tree string) {
		c, err := stock.WithFile(folder(catalog), "main.json")
		if err != nil {
			return
		}
		_ = c.Check(folder(tree), "main.json")
		_, _ = c.Schema()
		if written, err := c.File(); err == nil {
			if _, err := stock.WithFile(folder(string(written)), "main.json"); err != nil {
				t.Fatalf("what was written does not load: %v", err)
			}
		}
	})
}
