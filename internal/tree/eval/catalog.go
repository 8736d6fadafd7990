package eval

import (
	"cmp"
	"errors"
	"io/fs"
	"reflect"
	"strings"

	"github.com/thicket/thicket/internal/base/jsontree"
	"github.com/thicket/thicket/internal/tree/files"
	"github.com/thicket/thicket/internal/tree/model"
	"github.com/thicket/thicket/internal/tree/value"
)

type Catalog struct {
	known  model.Catalog
	loaded programs
}

type Definition interface {
	addTo(c *Catalog)
}

// NewCatalog returns a catalog of some node types, and the basic types of variable.
func NewCatalog(types []*Kind) *Catalog {
	c := &Catalog{known: *model.NewCatalog()}
	for _, k := range types {
		c.known.AddKind(k)
	}
	return c
}

func (c *Catalog) With(definitions ...Definition) *Catalog {
	extended := &Catalog{known: *c.known.Clone()}
	for _, d := range definitions {
		d.addTo(extended)
	}
	return extended
}

type ValueType struct{ named model.Type }

func TypeOf[T any](name string) *ValueType {
	return &ValueType{model.Type{Name: name, Type: reflect.TypeFor[T]()}}
}

func (t *ValueType) addTo(c *Catalog) { c.known.AddType(&t.named) }

// FormatValue writes what a pointer points to as a tree file would, on one line. It also returns the name
// that files know its type by, or else its Go name, even if no file could hold the value.
func (c *Catalog) FormatValue(pointer any) (text, typeName string, err error) {
	v := reflect.ValueOf(pointer).Elem()
	typeName = v.Type().String()
	if t := c.known.TypeFor(v.Type()); t != nil {
		typeName = t.Name
	}
	encoded, err := value.Encode(v)
	if err != nil {
		return "", typeName, err
	}
	return encoded.Compact(), typeName, nil
}

// ParseValue is the reverse of [Catalog.FormatValue]. If it fails, it leaves the value as it was.
func (c *Catalog) ParseValue(text string, pointer any) error {
	file, err := jsontree.Read(strings.NewReader(text))
	if err != nil {
		return err
	}
	into := reflect.ValueOf(pointer).Elem()
	v, complaints := value.Decode(file.Root, into.Type())
	if len(complaints) > 0 {
		return errors.New(complaints[0].Message)
	}
	into.Set(v)
	return nil
}

func (c *Catalog) Load(fsys fs.FS, file string, variables ...Variable) (*Tree, *model.Report) {
	compiler := &Compiler{report: &report{}, dryRun: c.known.StandIn != nil}
	if doc := files.Read(&c.known, fsys, file, compiler.report, false); doc != nil {
		if tree := compiler.run(cmp.Or(doc.KindOf, doc), variables); tree != nil {
			if tree = c.loaded.Share(tree, variables); doc.KindOf != nil {
				tree = tree.as(doc)
			}
			return tree, nil
		}
	}
	return nil, compiler.report
}

func (c *Catalog) Check(fsys fs.FS, file string) *model.Report {
	compiler := &Compiler{report: &report{}, checking: true}
	if doc := files.Read(&c.known, fsys, file, compiler.report, true); doc != nil {
		if compiler.run(cmp.Or(doc.KindOf, doc), nil); !compiler.overLimit {
			files.Lint(doc, compiler.report)
			compiler.warnOfSignalledFractions()
		}
	}
	return compiler.report
}

func (c *Catalog) Marshal(tree *Tree) (map[string][]byte, error) {
	var given []setting
	for _, s := range tree.given {
		given = append(given, setting{Key: tree.program.scope.find(s.Key.Name).key, Value: s.Value})
	}
	top := tree.document()
	top = top.Kind(top.Name, top.Description, given)
	if tree.kind == nil {
		top.KindOf = nil
	}
	return files.Write(&c.known, top)
}

func (c *Catalog) Schema() ([]byte, error) { return files.Schema(&c.known) }

func (c *Catalog) File() ([]byte, error) { return files.WriteCatalog(&c.known) }

func (c *Catalog) WithFile(fsys fs.FS, file string) (*Catalog, *model.Report) {
	extended, r := c.With(), &report{}
	if files.ReadCatalog(&extended.known, fsys, file, r); r.Errors > 0 {
		return nil, r
	}
	return extended, nil
}
