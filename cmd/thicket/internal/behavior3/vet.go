package behavior3

import (
	"slices"
	"strings"
	"testing/fstest"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/ecs/leaves"
	"github.com/thicket/thicket/internal/base/jsontree"
)

// catalog returns all that a node can be mapped to.
func (m Mapping) catalog() (*bt.Catalog, error) {
	file := m.withGame(jsontree.NewObject().Add("format", jsontree.NewInt(1)).Add("nodes", jsontree.NewArray()))
	return leaves.Catalog().WithFile(fstest.MapFS{CatalogFile: {Data: file.Format()}}, CatalogFile)
}

// vet has the loader judge a mapped node's params, so that a wrong one costs no more than this node.
// It leaves out those that are refused. If the node cannot do without them, it stays a placeholder.
func (d *draft) vet() {
	if d.typ == "" || len(d.children) == 0 {
		return
	}
	problems := d.problems()
	for _, param := range slices.Clone(d.params.Items) {
		pointer := (&jsontree.Value{Key: param.Key, Parent: d.params}).Pointer()
		blames := func(p bt.Problem) bool { return strings.HasPrefix(p.Pointer+"/", "/root/params"+pointer+"/") }
		if i := slices.IndexFunc(problems, blames); i >= 0 {
			d.warn("%s does without %q, which cannot be %s: %s", d.typ, param.Key, param.Compact(), problems[i].Message)
			d.params.Items = slices.DeleteFunc(d.params.Items, keyed(param.Key))
		}
	}
	if len(problems) > 0 {
		problems = d.problems()
	}
	if len(problems) > 0 {
		d.warn("it cannot be a %s: %s", d.typ, problems[0].Message)
		d.params, d.unused = jsontree.NewObject(), slices.Clone(d.properties)
		d.custom(d.walk.categoryOf(d.node))
	}
}

// problems returns the errors of a tree that has only this node, with stand-ins for its children.
func (d *draft) problems() bt.Problems {
	children := jsontree.NewArray()
	for range d.children {
		children.Items = append(children.Items, jsontree.NewObject().Add("type", jsontree.NewString("Idle")))
	}
	root := jsontree.NewObject().Add("type", jsontree.NewString(d.typ)).Add("params", d.params).Add("children", children)
	file := jsontree.NewObject().Add("format", jsontree.NewInt(1)).Add("variables", d.walk.tree.variables.asVariables()).Add("root", root)
	return errorsIn(d.walk.targets, fstest.MapFS{"node.json": {Data: file.Format()}}, "node.json")
}

func errorsIn(catalog *bt.Catalog, files fstest.MapFS, name string) bt.Problems {
	return slices.DeleteFunc(catalog.Check(files, name), func(p bt.Problem) bool { return p.Warning })
}
