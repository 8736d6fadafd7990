// Package jsonfile reads the JSON files that are not trees, such as designers' tests, and collects their problems.
package jsonfile

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strconv"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/internal/base/jsontree"
	"github.com/thicket/thicket/internal/base/suggest"
)

// File is a JSON file, with the problems found in it so far.
type File struct {
	*jsontree.File
	Name     string
	Problems bt.Problems
	Failures int // those that are not warnings
}

// Open reads a file. Its error is a [bt.Problems].
func Open(folder fs.FS, name string) (*File, error) {
	f := &File{Name: name}
	source, err := folder.Open(name)
	if err == nil {
		defer source.Close()
		f.File, err = jsontree.Read(source)
	}
	var syntax *jsontree.Error
	switch {
	case errors.As(err, &syntax):
		return nil, bt.Problems{{File: name, Line: syntax.Line, Column: syntax.Column, Message: syntax.Message}}
	case errors.Is(err, fs.ErrNotExist):
		return nil, bt.Problems{{File: name, Message: "there is no such file"}}
	case err != nil:
		return nil, bt.Problems{{File: name, Message: err.Error()}}
	}
	for _, member := range f.Duplicates {
		f.Fail(member, "duplicate key %q", member.Key)
	}
	return f, nil
}

const maxProblems = 200

// Fail adds an error.
func (f *File) Fail(at *jsontree.Value, format string, args ...any) {
	f.Failures++
	f.add(at, false, format, args...)
}

// Warn adds a warning.
func (f *File) Warn(at *jsontree.Value, format string, args ...any) { f.add(at, true, format, args...) }

func (f *File) add(at *jsontree.Value, warning bool, format string, args ...any) {
	if len(f.Problems) > maxProblems {
		return
	}
	p := bt.Problem{File: f.Name, Warning: warning, Message: fmt.Sprintf("stopped after %d problems", maxProblems)}
	if len(f.Problems) < maxProblems {
		p.Message, p.Pointer = fmt.Sprintf(format, args...), at.Pointer()
		p.Line, p.Column = f.Position(at.KeyStart)
	}
	f.Problems = append(f.Problems, p)
}

// Expect reports whether a value is of a kind, and fails if not.
func (f *File) Expect(v *jsontree.Value, kind jsontree.Kind, what string) bool {
	if v.Kind != kind {
		f.Fail(v, "%s must be %s, not %s", what, kind, v.Describe())
	}
	return v.Kind == kind
}

// Only fails for the members of an object that are not among known.
func (f *File) Only(object *jsontree.Value, known ...string) {
	for _, member := range object.Items {
		if !slices.Contains(known, member.Key) {
			f.Fail(member, "unknown field %q%s", member.Key, suggest.Hint(member.Key, known))
		}
	}
}

// Member returns an object's member, or an empty value if it is absent or of the wrong kind.
func (f *File) Member(object *jsontree.Value, key string, kind jsontree.Kind) *jsontree.Value {
	if v := object.Get(key); v != nil && f.Expect(v, kind, strconv.Quote(key)) {
		return v
	}
	return &jsontree.Value{}
}

// Result returns all the problems, unless they are only warnings.
func (f *File) Result() error {
	if f.Failures == 0 {
		return nil
	}
	return slices.Clone(f.Problems)
}
