package behavior3

import (
	"cmp"
	"slices"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/internal/jsontree"
)

type project struct {
	*jsontree.File
	name     string
	trees    []*tree
	treeByID map[string]*tree
	declared []*node // the entries of custom_nodes
	ownTypes map[string]*node
}

type tree struct {
	source             *jsontree.Value
	title, description string
	properties         []*jsontree.Value
	root               *jsontree.Value
	nodes              []*node
	nodeByID           map[string]*node

	stem      string // of its file's name
	variables fields
}

type node struct {
	source                   *jsontree.Value
	name, title, description string
	category                 bt.Category
	properties               []*jsontree.Value
	children                 []*jsontree.Value // ids
}

func (im *importer) read() {
	for _, member := range im.Duplicates {
		im.fail(member, "duplicate key %q", member.Key)
	}
	im.treeByID, im.ownTypes = map[string]*tree{}, map[string]*node{}
	top := cmp.Or(im.Root.Get("data"), im.Root)
	switch {
	case top.Get("root").Get("name") != nil:
		im.fail(top, `this is the nested format of the newer behavior3 editor, whose "root" holds the nodes; `+
			`import reads only the original editor's format, with a "nodes" table`)
	case top.Get("format") != nil:
		im.fail(top, "this is already a Thicket file")
	case top.Get("trees") != nil:
		im.readProject(top)
	case top.Get("nodes") != nil:
		im.readTree(top)
	default:
		im.fail(top, `this is not a Behavior3 file: it has neither "trees" nor "nodes"`)
	}
	if about := im.text(im.Root, "description"); about != "" && len(im.trees) > 0 && im.trees[0].source != im.Root {
		im.trees[0].description = lines(im.trees[0].description, "Project: "+about)
	}
}

func (im *importer) readProject(v *jsontree.Value) {
	im.readDeclarations(v)
	trees := im.member(v, "trees", jsontree.Array).Items
	if len(trees) == 0 || len(trees) > maxTrees {
		im.fail(v.Get("trees"), "a project needs from 1 to %d trees, not %d", maxTrees, len(trees))
		return
	}
	for _, t := range trees {
		im.readTree(t)
	}
}

func (im *importer) readDeclarations(owner *jsontree.Value) {
	for _, v := range im.member(owner, "custom_nodes", jsontree.Array).Items {
		if n := im.readNode(v); im.ownTypes[n.name] == nil {
			im.declared, im.ownTypes[n.name] = append(im.declared, n), n
		}
	}
}

func (im *importer) readTree(v *jsontree.Value) {
	if v.Kind != jsontree.Object {
		im.fail(v, "a tree must be an object, not %s", v.Describe())
		return
	}
	im.readDeclarations(v)
	t := &tree{
		source: v, title: im.text(v, "title"), description: im.text(v, "description"),
		properties: im.member(v, "properties", jsontree.Object).Items, nodeByID: map[string]*node{},
	}
	if im.text(v, "root") != "" {
		t.root = v.Get("root")
	}
	for _, member := range im.member(v, "nodes", jsontree.Object).Items {
		n := im.readNode(member)
		t.nodes, t.nodeByID[member.Key] = append(t.nodes, n), n
	}
	if id := im.text(v, "id"); im.treeByID[id] != nil {
		im.fail(v.Get("id"), "two trees have the id %q, so a call could mean either", id)
	} else if id != "" {
		im.treeByID[id] = t
	}
	im.trees = append(im.trees, t)
}

func (im *importer) readNode(v *jsontree.Value) *node {
	n := &node{
		source: v, name: im.text(v, "name"), title: im.text(v, "title"), description: im.text(v, "description"),
		category:   bt.Category(im.text(v, "category")),
		properties: slices.Clone(im.member(v, "properties", jsontree.Object).Items),
		children:   slices.Clone(im.member(v, "children", jsontree.Array).Items),
	}
	if n.name == "" {
		im.fail(v, `a node must be an object with a "name"`)
	}
	// The editor's first versions kept a node's settings under "parameters".
	for _, p := range im.member(v, "parameters", jsontree.Object).Items {
		if v.Get("properties").Get(p.Key) == nil {
			n.properties = append(slices.DeleteFunc(n.properties, keyed(p.Key)), p)
		}
	}
	if im.text(v, "child") != "" {
		n.children = append(n.children, v.Get("child"))
	}
	return n
}

func keyed(key string) func(*jsontree.Value) bool {
	return func(v *jsontree.Value) bool { return v.Key == key }
}

// member returns an empty value if the member is absent, null or of the wrong kind.
func (im *importer) member(object *jsontree.Value, key string, kind jsontree.Kind) *jsontree.Value {
	if v := object.Get(key); v != nil && v.Kind == kind {
		return v
	} else if v != nil {
		im.fail(v, "%q must be %s, not %s", key, kind, v.Describe())
	}
	return &jsontree.Value{Kind: kind}
}

// text takes a number too, as programs that write these files use numbers for ids.
func (im *importer) text(object *jsontree.Value, key string) string {
	if v := object.Get(key); v != nil && v.Kind == jsontree.Number {
		return v.Text
	}
	return im.member(object, key, jsontree.String).Text
}
