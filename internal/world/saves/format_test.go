package saves

import (
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestEveryStockComponentIsSaved(t *testing.T) {
	saved, declared := []string{"Brain"}, []string{}
	for _, c := range savedComponents {
		if saved = append(saved, c.name); c.name != c.Name() {
			t.Errorf("%s is saved as %s", c.Name(), c.name)
		}
	}
	paths, _ := filepath.Glob("../../../components/*.go")
	for _, path := range paths {
		if strings.HasSuffix(path, "_test.go") {
			continue
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, 0)
		if err != nil {
			t.Fatal(err)
		}
		var variable string
		for node := range ast.Preorder(file) {
			if spec, ok := node.(*ast.ValueSpec); ok {
				variable = spec.Names[0].Name
			} else if name, ok := node.(*ast.Ident); ok && name.Name == "NewComponentType" { // a tag has nothing to save
				declared = append(declared, variable)
			}
		}
	}
	slices.Sort(saved)
	if slices.Sort(declared); !slices.Equal(saved, declared) {
		t.Errorf("savedComponents has %v, but package components has %v", saved, declared)
	}
}
