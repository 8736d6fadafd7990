package main

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/ecs/leaves"
	"github.com/thicket/thicket/internal/dryrun"
	"github.com/thicket/thicket/internal/jsonfile"
)

// userPath is a file as the user typed it. The library reads from an fs.FS, which takes
// no absolute or ../ path, so it is given the file's folder, and its problems are mapped back.
type userPath string

func (p userPath) split() (fs.FS, string) {
	folder, name := filepath.Split(string(p))
	if name == "" || name == ".." {
		return os.DirFS(string(p)), "."
	}
	return os.DirFS(folder + "."), name
}

// locate gives problems the paths by which the user would name their files.
func (p userPath) locate(problems bt.Problems) bt.Problems {
	folder, _ := filepath.Split(string(p))
	if info, err := os.Stat(string(p)); err == nil && info.IsDir() {
		return bt.Problems{{File: string(p), Message: "this is a folder, not a file"}}
	}
	for i := range problems {
		problem := &problems[i]
		if problem.File != "" {
			problem.File = folder + problem.File
		}
	}
	return problems
}

// explain is locate for an error from the library.
func (p userPath) explain(err error) error {
	var problems bt.Problems
	if errors.As(err, &problems) {
		return p.locate(problems)
	}
	return err
}

func (p userPath) sameFile(other userPath) bool {
	a, errA := os.Stat(string(p))
	b, errB := os.Stat(string(other))
	return errA == nil && errB == nil && os.SameFile(a, b)
}

// catalogWith returns the stock catalog, extended by a catalog file unless that is "".
func catalogWith(file userPath) (*bt.Catalog, error) {
	if file == "" {
		return leaves.Catalog(), nil
	}
	catalog, err := leaves.Catalog().WithFile(file.split())
	return catalog, file.explain(err)
}

// nodeType is what a catalog says of a type.
type nodeType struct {
	Type     string
	Category bt.Category
	BuiltIn  bool
}

func nodeTypes(catalog *bt.Catalog) (map[string]nodeType, error) {
	text, err := catalog.File()
	if err != nil {
		return nil, err
	}
	var file struct{ Nodes []nodeType }
	err = json.Unmarshal(text, &file)
	types := map[string]nodeType{}
	for _, t := range file.Nodes {
		types[t.Type] = t
	}
	return types, err
}

func openInput(path userPath) (*jsonfile.File, error) {
	f, err := jsonfile.Open(path.split())
	return f, path.explain(err)
}

func isTest(path userPath) bool { return dryrun.IsTest(path.split()) }
