package scenes

import (
	"embed"
	"io/fs"
	"strings"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/demo/internal/doors"
	"github.com/thicket/thicket/demo/internal/stealth"
	btecs "github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/ecs/leaves"
)

//go:embed trees
var embedded embed.FS

// Files returns the built-in copy of the folder trees.
func Files() fs.FS {
	files, err := fs.Sub(embedded, "trees")
	if err != nil {
		panic(err)
	}
	return files
}

// Catalog returns the stock nodes and those of every scene.
func Catalog() *bt.Catalog {
	return leaves.Catalog(roam, errand, doors.Open, btecs.Fields("Health", Health)).With(stealth.Leaves()...).With(battleDefinitions...)
}

// roots is the trees that agents run. The other files are their subtrees.
var roots = strings.Fields("sentry patroller dog guard intruder soldier boss minion brute townsman cart archer wolf kobold bowman hopper imp")

// LoadTrees loads every scene's trees, by name, from a folder like [Files].
func LoadTrees(files fs.FS) (map[string]*bt.Tree, error) {
	catalog := Catalog()
	return Trees(func(name string) (*bt.Tree, error) { return catalog.Load(files, name+".json") })
}

// Trees asks for every scene's trees, and returns them by name.
func Trees(find func(name string) (*bt.Tree, error)) (map[string]*bt.Tree, error) {
	trees := map[string]*bt.Tree{}
	for _, name := range roots {
		tree, err := find(name)
		if err != nil {
			return nil, err
		}
		trees[name] = tree
	}
	return trees, nil
}
