package bt

import (
	"cmp"
	"io/fs"

	"github.com/thicket/thicket/internal/tree/files"
)

// MaxFileSize is the largest tree file or catalog file that loads, in bytes.
const MaxFileSize = 4 << 20

// Load reads a tree file, and the files NAME.json beside it for its subtrees, and compiles it.
// variables are those that game code needs: the file may declare them, with the same types, or leave them out.
// A kind of another tree shares that tree's batches if one catalog loads both, with the same variables.
// The error, if any, is a [Problems] with everything found wrong.
func (c *Catalog) Load(fsys fs.FS, file string, variables ...Variable) (*Tree, error) {
	compiler := &compiler{report: &report{}, dryRun: c.known.StandIn != nil}
	if doc := files.Read(&c.known, fsys, file, compiler.report, false); doc != nil {
		if tree := compiler.run(cmp.Or(doc.KindOf, doc), variables); tree != nil {
			if tree = c.loaded.share(tree, variables); doc.KindOf != nil {
				tree = tree.as(doc)
			}
			return tree, nil
		}
	}
	return nil, problemsOf(compiler.report)
}

// Check returns what [Catalog.Load] would find wrong with a file, and warnings of what is probably
// a mistake. Unlike Load, it accepts node types that a catalog file describes but no Go code implements.
func (c *Catalog) Check(fsys fs.FS, file string) Problems {
	compiler := &compiler{report: &report{}, checking: true}
	if doc := files.Read(&c.known, fsys, file, compiler.report, true); doc != nil {
		if compiler.run(cmp.Or(doc.KindOf, doc), nil); !compiler.overLimit {
			files.Lint(doc, compiler.report)
			compiler.warnOfSignalledFractions()
		}
	}
	return problemsOf(compiler.report)
}

// Marshal writes a tree as files that [Catalog.Load] reads back: NAME.json for the tree and for each of its
// subtrees. The layout is fixed, one node a line. Settings from [Tree.With] become the variables' defaults.
// It fails if a value has no JSON form, a variable's type is not in the catalog, or a name cannot be a file's.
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

// Schema returns a JSON Schema of the tree files that the catalog loads, for completion in text editors.
// It accepts every file that loads, and some that do not: it cannot know which variables a file declares.
func (c *Catalog) Schema() ([]byte, error) { return files.Schema(&c.known) }

// File returns the catalog as a file, from which tools learn a game's node types without the game.
func (c *Catalog) File() ([]byte, error) { return files.WriteCatalog(&c.known) }

// WithFile returns a catalog that also has the types that a catalog file describes. Trees that use them can be
// checked, edited and dry-run, but not loaded until Go code replaces them. The error, if any, is a [Problems].
func (c *Catalog) WithFile(fsys fs.FS, file string) (*Catalog, error) {
	extended, r := c.With(), &report{}
	if files.ReadCatalog(&extended.known, fsys, file, r); r.Errors > 0 {
		return nil, problemsOf(r)
	}
	return extended, nil
}
