package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/ecs/leaves"
	"github.com/thicket/thicket/internal/base/jsontree"
	"github.com/thicket/thicket/internal/base/suggest"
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

// inputFile is a JSON file that a command reads itself, with the problems found in it so far.
type inputFile struct {
	*jsontree.File
	path     userPath
	problems bt.Problems
	failures int // those that are not warnings
}

func openInput(path userPath) (*inputFile, error) {
	folder, name := path.split()
	f := &inputFile{path: path}
	source, err := folder.Open(name)
	if err == nil {
		defer source.Close()
		f.File, err = jsontree.Read(source)
	}
	var syntax *jsontree.Error
	switch {
	case errors.As(err, &syntax):
		return nil, path.locate(bt.Problems{{File: name, Line: syntax.Line, Column: syntax.Column, Message: syntax.Message}})
	case errors.Is(err, fs.ErrNotExist):
		return nil, path.locate(bt.Problems{{File: name, Message: "there is no such file"}})
	case err != nil:
		return nil, path.locate(bt.Problems{{File: name, Message: err.Error()}})
	}
	for _, member := range f.Duplicates {
		f.fail(member, "duplicate key %q", member.Key)
	}
	return f, nil
}

const maxInputProblems = 200

func (f *inputFile) fail(at *jsontree.Value, format string, args ...any) {
	f.failures++
	f.note(at, false, format, args...)
}

func (f *inputFile) note(at *jsontree.Value, warning bool, format string, args ...any) {
	if len(f.problems) > maxInputProblems {
		return
	}
	_, name := f.path.split()
	p := bt.Problem{File: name, Warning: warning, Message: fmt.Sprintf("stopped after %d problems", maxInputProblems)}
	if len(f.problems) < maxInputProblems {
		p.Message = fmt.Sprintf(format, args...)
		p.Line, p.Column = f.Position(at.KeyStart)
	}
	f.problems = append(f.problems, p)
}

func (f *inputFile) expect(v *jsontree.Value, kind jsontree.Kind, what string) bool {
	if v.Kind != kind {
		f.fail(v, "%s must be %s, not %s", what, kind, v.Describe())
	}
	return v.Kind == kind
}

// only reports the members of an object that are not among known.
func (f *inputFile) only(object *jsontree.Value, known ...string) {
	for _, member := range object.Items {
		if !slices.Contains(known, member.Key) {
			f.fail(member, "unknown field %q%s", member.Key, suggest.Hint(member.Key, known))
		}
	}
}

// member returns an object's member, or an empty value if it is absent or of the wrong kind.
func (f *inputFile) member(object *jsontree.Value, key string, kind jsontree.Kind) *jsontree.Value {
	if v := object.Get(key); v != nil && f.expect(v, kind, strconv.Quote(key)) {
		return v
	}
	return &jsontree.Value{}
}

func (f *inputFile) located() bt.Problems { return f.path.locate(slices.Clone(f.problems)) }

// result returns all the problems, unless they are only warnings.
func (f *inputFile) result() error {
	if f.failures == 0 {
		return nil
	}
	return f.located()
}
