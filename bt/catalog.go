package bt

import (
	"io/fs"

	"github.com/thicket/thicket/internal/tree/eval"
	"github.com/thicket/thicket/internal/tree/node"
)

// MaxFileSize is the largest tree file or catalog file that loads, in bytes.
const MaxFileSize = 4 << 20

// Catalog is the node types and variable types that tree files may name. It is immutable.
// Games start from leaves.Catalog, which has the stock leaves, and add their own with [Catalog.With].
type Catalog eval.Catalog

func (c *Catalog) engine() *eval.Catalog { return (*eval.Catalog)(c) }

// Definition is something that a catalog can hold: a leaf, a [Branch], a [Scorer], a [ValueType] or a [Component].
// A [Node] with children stands for all the leaves below it.
type Definition = eval.Definition

// NewCatalog returns a catalog of this package's node types and the basic types of variable.
func NewCatalog() *Catalog { return (*Catalog)(eval.NewCatalog(node.All)) }

// With returns a catalog that also has the definitions, and the types of their params. One replaces
// an earlier one of its name, stock or built in, so a game can have its own Attack or Limit.
func (c *Catalog) With(definitions ...Definition) *Catalog {
	return (*Catalog)(c.engine().With(definitions...))
}

// Load reads a tree file, and the files NAME.json beside it for its subtrees, and compiles it.
// variables are those that game code needs: the file may declare them, with the same types, or leave them out.
// A kind of another tree shares that tree's batches if one catalog loads both, with the same variables.
// The error, if any, is a [Problems] with everything found wrong.
func (c *Catalog) Load(fsys fs.FS, file string, variables ...Variable) (*Tree, error) {
	tree, report := c.engine().Load(fsys, file, variables...)
	return (*Tree)(tree), errorOf(report)
}

// Check returns what [Catalog.Load] would find wrong with a file, and warnings of what is probably
// a mistake. Unlike Load, it accepts node types that a catalog file describes but no Go code implements.
func (c *Catalog) Check(fsys fs.FS, file string) Problems {
	return problemsOf(c.engine().Check(fsys, file))
}

// Marshal writes a tree as files that [Catalog.Load] reads back: NAME.json for the tree and for each of its
// subtrees. The layout is fixed, one node a line. Settings from [Tree.With] become the variables' defaults.
// It fails if a value has no JSON form, a variable's type is not in the catalog, or a name cannot be a file's.
func (c *Catalog) Marshal(tree *Tree) (map[string][]byte, error) {
	return c.engine().Marshal(tree.engine())
}

// Schema returns a JSON Schema of the tree files that the catalog loads, for completion in text editors.
// It accepts every file that loads, and some that do not: it cannot know which variables a file declares.
func (c *Catalog) Schema() ([]byte, error) { return c.engine().Schema() }

// File returns the catalog as a file, from which tools learn a game's node types without the game.
func (c *Catalog) File() ([]byte, error) { return c.engine().File() }

// WithFile returns a catalog that also has the types that a catalog file describes. Trees that use them can be
// checked, edited and dry-run, but not loaded until Go code replaces them. The error, if any, is a [Problems].
func (c *Catalog) WithFile(fsys fs.FS, file string) (*Catalog, error) {
	extended, report := c.engine().WithFile(fsys, file)
	return (*Catalog)(extended), errorOf(report)
}

// ValueType is a type of variable, with the name that files know it by.
type ValueType = eval.ValueType

// TypeOf lets files declare variables of type T, and "[]name" for lists of them. A catalog learns
// the types of its leaves' params unasked, under their Go names.
//
// Structs are written as objects, with field names as for params. A type can instead
// implement encoding.TextMarshaler or json.Marshaler, and the matching unmarshaler.
func TypeOf[T any](name string) *ValueType { return eval.TypeOf[T](name) }
