package eval

import (
	"cmp"
	"io/fs"

	"github.com/thicket/thicket/internal/tree/files"
	"github.com/thicket/thicket/internal/tree/model"
)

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
