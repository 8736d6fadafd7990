// Package files reads, writes and lints tree files and catalog files. It knows nothing of the evaluator, and no node type by name.
package files

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unique"

	"github.com/thicket/thicket/internal/base/jsontree"
	"github.com/thicket/thicket/internal/base/suggest"
	"github.com/thicket/thicket/internal/tree/model"
	"github.com/thicket/thicket/internal/tree/value"
)

// fileFormat is the version of tree files and catalog files that this release writes.
const fileFormat = 1

// treeFile is a tree file or a catalog file that is being read.
type treeFile struct {
	*model.Source
	tree     string
	catalog  *model.Catalog
	report   *model.Report
	path     []string // of the node being read
	checking bool     // warnings are wanted too
}

// openFile returns nil if the file cannot be read at all. It returns the error
// of opening it, for the caller to report where it sees fit, and reports all others.
func openFile(fsys fs.FS, name string, catalog *model.Catalog, r *model.Report) (*treeFile, error) {
	source, err := fsys.Open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = source.Close() }()
	f := &treeFile{Source: &model.Source{Name: name}, catalog: catalog, report: r}
	var syntax *jsontree.Error
	if f.File, err = jsontree.Read(source); errors.As(err, &syntax) {
		r.Add(model.Problem{File: name, Line: syntax.Line, Column: syntax.Column, Message: syntax.Message}, model.Origin{})
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	if !f.expect(f.Root, jsontree.Object, "the file") || !f.readFormat() {
		return nil, nil
	}
	return f, nil
}

func (f *treeFile) readFormat() bool {
	format := f.Root.Get("format")
	if format == nil {
		if f.Root.Get("custom_nodes") != nil || f.Root.Get("trees") != nil || f.Root.Get("data").Get("trees") != nil {
			f.fail(f.Root, "this is a Behavior3 file; convert it with thicket import")
			return false
		}
		f.fail(f.Root, `the file needs "format": %d`, fileFormat)
		return true
	}
	switch version, _ := strconv.ParseFloat(format.Text, 64); {
	case version > fileFormat:
		f.fail(format, "format %s is newer than this version of Thicket, which reads format %d", format.Text, fileFormat)
		return false
	case version != fileFormat || format.Kind != jsontree.Number:
		f.fail(format, `"format" must be the number %d, not %s`, fileFormat, format.Describe())
	}
	return true
}

func (f *treeFile) at(v *jsontree.Value) model.Origin { return model.Origin{File: f.Source, Value: v} }

func (f *treeFile) fail(at *jsontree.Value, format string, args ...any) {
	f.failAt(f.at(at), format, args...)
}

func (f *treeFile) failAt(at model.Origin, format string, args ...any) {
	p := model.Problem{Tree: f.tree}
	if !f.report.Full() {
		p.Path, p.Message = strings.Join(f.path, "/"), fmt.Sprintf(format, args...)
	}
	f.report.Add(p, at)
}

func (f *treeFile) warn(at *jsontree.Value, format string, args ...any) {
	if f.checking && !f.report.Full() {
		f.report.Add(model.Problem{Tree: f.tree, Path: strings.Join(f.path, "/"), Message: fmt.Sprintf(format, args...), Warning: true}, f.at(at))
	}
}

// hint stops looking once no more problems are shown, so that a huge wrong file is still refused quickly.
func (f *treeFile) hint(typed string, known func() []string) string {
	if f.report.Full() {
		return ""
	}
	return suggest.Hint(typed, known())
}

func (f *treeFile) unknownKey(member *jsontree.Value, what string, known []string) {
	hint := f.hint(member.Key, func() []string { return known })
	f.failAt(model.Origin{File: f.Source, Value: member, AtKey: true}, "unknown %s %q%s", what, member.Key, hint)
}

func (f *treeFile) expect(v *jsontree.Value, want jsontree.Kind, what string) bool {
	if v.Kind != want {
		f.fail(v, "%s must be %s, not %s", what, want, v.Describe())
	}
	return v.Kind == want
}

// only reports the members of an object that are not among known.
func (f *treeFile) only(object *jsontree.Value, known ...string) {
	for _, member := range object.Items {
		if !slices.Contains(known, member.Key) {
			f.unknownKey(member, "field", known)
		}
	}
}

// member returns an object's member, or an empty value if it is absent or of the wrong kind.
func (f *treeFile) member(object *jsontree.Value, key string, want jsontree.Kind) *jsontree.Value {
	if v := object.Get(key); v != nil && f.expect(v, want, strconv.Quote(key)) {
		return v
	}
	return &jsontree.Value{Kind: want}
}

func (f *treeFile) text(object *jsontree.Value, key string) string {
	return f.member(object, key, jsontree.String).Text
}

func (f *treeFile) flag(object *jsontree.Value, key string) bool {
	return f.member(object, key, jsontree.Bool).Text == "true"
}

// reportDuplicates names each key that its object has twice, with the path of the node that it is in.
func (f *treeFile) reportDuplicates() {
	for _, member := range f.Duplicates {
		f.path = nil
		for v := member.Parent; v.Parent != nil && !f.report.Full(); v = v.Parent {
			if root := v == f.Root.Get("root"); root || v.Parent.Key == "children" {
				place, _ := strconv.Atoi(v.Key)
				f.path = slices.Insert(f.path, 0, model.PathStep(typeNameOf(v), place, root))
			}
		}
		f.failAt(model.Origin{File: f.Source, Value: member, AtKey: true}, "duplicate key %q", member.Key)
	}
	f.path = nil
}

func typeNameOf(node *jsontree.Value) string {
	if name := node.Get("type"); name != nil && name.Kind == jsontree.String {
		return name.Text
	}
	return "?"
}

// decode returns an invalid value, and false, after reporting why v is not a t.
func (f *treeFile) decode(v *jsontree.Value, t *model.Type, what string) (reflect.Value, bool) {
	decoded, complaints := t.Decode(v)
	for _, c := range complaints {
		f.fail(c.At, "%s: %s", what, c.Message)
	}
	if len(complaints) > 0 {
		return reflect.Value{}, false
	}
	if f.checking {
		for _, gap := range value.Gaps(v, t.Type) {
			f.warn(gap.At, "%s: %s", what, gap.Message)
		}
	}
	return decoded, true
}

// readVariables reads the "variables" of a tree, or of a leaf in a catalog.
func (f *treeFile) readVariables(owner *jsontree.Value) []*model.Key {
	var keys []*model.Key
	for _, v := range f.member(owner, "variables", jsontree.Object).Items {
		if len(keys) == model.MaxVariables {
			f.fail(v, "there are more than %d variables", model.MaxVariables)
			break
		}
		keys = append(keys, f.readVariable(v))
	}
	return keys
}

// withSquad lets a tree that has a squad's variable name the agent's squad.
func (f *treeFile) withSquad(keys []*model.Key) []*model.Key {
	if !slices.ContainsFunc(keys, func(k *model.Key) bool { return k.Scope == model.SquadScope }) {
		return keys
	}
	if own := (&model.Document{Variables: keys}).Variable(model.Squad.Name.Value()); own != nil {
		own.Scope = cmp.Or(own.Scope, model.AgentScope)
		return keys
	}
	squad := *model.Squad
	squad.Described = f.catalog.TypeFor(squad.Type)
	return append(keys, &squad)
}

var scopes = []string{"tree", string(model.AgentScope), string(model.SquadScope), string(model.WorldScope)}

// readScope also takes "world": true, which is how that scope is written.
func (f *treeFile) readScope(v *jsontree.Value, what string) model.Scope {
	name, world := f.text(v, "scope"), f.flag(v, "world")
	switch {
	case name != "" && !slices.Contains(scopes, name):
		hint := cmp.Or(f.hint(name, func() []string { return scopes }), "; the scopes are "+strings.Join(scopes, ", "))
		f.fail(v.Get("scope"), "%s: unknown scope %q%s", what, name, hint)
	case world && name != "" && name != string(model.WorldScope):
		f.fail(v.Get("scope"), `%s: "world" is true, so the scope cannot be %q`, what, name)
	case world:
		return model.WorldScope
	case name != "tree":
		return model.Scope(name)
	}
	return model.TreeScope
}

// readVariable leaves described nil if the type is wrong, so that uses of the variable are not reported too.
func (f *treeFile) readVariable(v *jsontree.Value) *model.Key {
	what := fmt.Sprintf("variable %q", v.Key)
	k := &model.Key{Name: unique.Make(v.Key), Type: model.AnyType.Type, Initial: reflect.Zero(model.AnyType.Type), Origin: f.at(v)}
	if v.Kind != jsontree.Object {
		f.fail(v, `%s must be an object such as {"type": "number", "default": 1}, not %s`, what, v.Describe())
		return k
	}
	f.only(v, "type", "default", "scope", "world", "event", "description")
	k.Doc, k.Scope, k.Event = f.text(v, "description"), f.readScope(v, what), f.text(v, "event")
	if k.Described = f.readType(v, what); k.Described == nil {
		return k
	}
	k.Type, k.Initial = k.Described.Type, reflect.Zero(k.Described.Type)
	if initial := v.Get("default"); initial != nil {
		if decoded, ok := f.decode(initial, k.Described, what); ok {
			k.Initial = decoded
		}
	}
	return k
}

func (f *treeFile) readType(owner *jsontree.Value, what string) *model.Type {
	name := f.text(owner, "type")
	t := f.catalog.TypeNamed(name)
	if t == nil {
		hint := cmp.Or(f.hint(name, f.catalog.TypeNames), "; the types are "+strings.Join(f.catalog.TypeNames(), ", "))
		f.fail(cmp.Or(owner.Get("type"), owner), "%s: unknown type %q%s", what, name, hint)
	}
	return t
}
