package repotest

import (
	"bytes"
	"encoding/json"
	"go/ast"
	"go/doc"
	"go/parser"
	"go/token"
	"os/exec"
	"path"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/thicket/thicket/"

// goPackage is what go list says of a package, its tests aside. The module's own paths have lost their prefix.
type goPackage struct {
	ImportPath, Name string
	Imports, Deps    []string
}

// packages lists the library's module as it is built for an operating system.
func packages(t *testing.T, goos, goarch string) (all []goPackage) {
	t.Helper()
	files(t, ".go") // go test caches a result until a file that the test itself has read changes
	var stderr strings.Builder
	list := exec.Command("go", "list", "-e", "-buildvcs=false", "-json=ImportPath,Name,Imports,Deps", "./...")
	list.Dir, list.Stderr, list.Env = "../../..", &stderr, append(list.Environ(), "GOOS="+goos, "GOARCH="+goarch)
	out, err := list.Output()
	if err != nil {
		t.Fatalf("go list: %v\n%s", err, &stderr)
	}
	for decoder := json.NewDecoder(bytes.NewReader(bytes.ReplaceAll(out, []byte(module), []byte("./")))); decoder.More(); {
		var p goPackage
		if err := decoder.Decode(&p); err != nil {
			t.Fatal(err)
		}
		if !strings.Contains(p.ImportPath, "/node_modules/") {
			all = append(all, p)
		}
	}
	if !slices.ContainsFunc(all, func(p goPackage) bool { return p.ImportPath == "./bt" }) {
		t.Fatalf("go list did not find the module:\n%s", &stderr)
	}
	return all
}

func isInternal(pkg string) bool { return strings.Contains(pkg+"/", "/internal/") }

func TestEveryPublicPackageHasADocFileAndARunnableExample(t *testing.T) {
	sources := files(t, ".go")
	for _, p := range packages(t, "linux", "amd64") {
		if p.Name == "main" || isInternal(p.ImportPath) || under(p.ImportPath, "./demo") {
			continue
		}
		var comment string
		var tests []*ast.File
		for name, text := range sources {
			if path.Dir(name) != path.Clean(p.ImportPath) {
				continue
			}
			file, err := parser.ParseFile(token.NewFileSet(), name, text, parser.ParseComments)
			switch {
			case err != nil:
				t.Fatal(err)
			case strings.HasSuffix(name, "_test.go"):
				tests = append(tests, file)
			case path.Base(name) == "doc.go":
				comment = file.Doc.Text()
			case file.Doc != nil:
				t.Errorf("%s has a package comment, which belongs in doc.go", name)
			}
		}
		if !strings.HasPrefix(comment, "Package "+p.Name+" ") {
			t.Errorf("%s needs a doc.go that begins \"Package %s\"", p.ImportPath, p.Name)
		}
		if !slices.ContainsFunc(doc.Examples(tests...), func(e *doc.Example) bool { return e.Output != "" || e.EmptyOutput }) {
			t.Errorf("%s needs an Example with an Output comment", p.ImportPath)
		}
	}
}
