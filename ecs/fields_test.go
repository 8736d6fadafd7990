package ecs_test

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"regexp"
	"testing"
	"time"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs"
)

// stockPaths reads the source of package components, so that a new component or field cannot be overlooked.
func stockPaths(t *testing.T) (paths []string) {
	files, err := filepath.Glob("../components/*.go")
	must(t, err)
	constructor := regexp.MustCompile(`^donburi\.NewComponentType(?:\[(.*?)\])?\(`)
	holds, fields := map[string]string{}, map[string][]string{}
	for _, name := range files {
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, 0)
		must(t, err)
		for n := range ast.Preorder(file) {
			if v, ok := n.(*ast.ValueSpec); ok && len(v.Values) > 0 && v.Names[0].IsExported() {
				if match := constructor.FindStringSubmatch(types.ExprString(v.Values[0])); match != nil {
					holds[v.Names[0].Name] = match[1]
				}
			} else if spec, ok := n.(*ast.TypeSpec); ok {
				fields[spec.Name.Name] = exportedFields(spec.Type)
			}
		}
	}
	for component, typ := range holds {
		if len(fields[typ]) == 0 {
			paths = append(paths, component)
		}
		for _, field := range fields[typ] {
			paths = append(paths, component+"."+field)
		}
	}
	return paths
}

func exportedFields(typ ast.Expr) (names []string) {
	if s, ok := typ.(*ast.StructType); ok {
		for _, field := range s.Fields.List {
			for _, name := range field.Names {
				if name.IsExported() {
					names = append(names, name.Name)
				}
			}
		}
	}
	return names
}

func TestExpressionsCanNameEveryFieldOfEveryStockComponent(t *testing.T) {
	s, paths := newShelf(t), stockPaths(t)
	if len(paths) < 30 {
		t.Fatalf("found only %q", paths)
	}
	for _, path := range paths {
		s.write("t", fmt.Sprintf(`"root": {"type": "Check", "params": {"that": {"expr": "%s == target.%[1]s"}}}`, path))
		if _, err := s.catalog.Load(s.files, "t.json"); err != nil {
			t.Errorf("%s: %v", path, err)
		}
	}
}

func TestExpressionsReadStockComponentsInEitherStorage(t *testing.T) {
	for _, dense := range []bool{false, true} {
		g := newGameWith(ecs.Options{Dense: dense})
		aim := ecs.Action("Aim", func(a *ecs.Agent) bt.Status {
			components.Intent.Get(a.Entry()).Pace = 0.5
			return bt.Success
		})
		agent := g.spawn(newShelf(t, aim, g.action("Go", "R")).tree("t", `"root": {"type": "Sequence", "children": [{"type": "Aim"},
			{"type": "Check", "params": {"that": {"expr": "Intent.Pace == 0.5 && Weapon.Ready == 2s && Vision.Hold == 3 && Brain.Interval == 1"}}},
			{"type": "Go"}]}`), components.Intent, components.Weapon, components.Vision)
		g.expect(t, "")
		components.Weapon.Get(agent).Ready, components.Vision.Get(agent).Hold, components.Brain.Get(agent).Interval = 2*time.Second, 3, 1
		g.expect(t, "+Go")
	}
}
