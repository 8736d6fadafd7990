package behavior3

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/internal/base/jsontree"
)

type project struct {
	*jsontree.File
	name     string
	trees    []*tree
	treeByID map[string]*tree
	declared []*node // the entries of custom_nodes
	ownTypes map[string]*node
	// oddities is what could not be read as it is written, by the node or the tree that has it.
	oddities map[*jsontree.Value][]string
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
	im.treeByID, im.ownTypes, im.oddities = map[string]*tree{}, map[string]*node{}, map[*jsontree.Value][]string{}
	for _, member := range im.Duplicates {
		im.readDuplicate(member)
	}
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
	if len(im.trees) > 0 {
		im.attachTo(im.trees[0])
	}
}

// attachTo gives a tree what there is to say of the project as a whole, which has no file of its own.
func (im *importer) attachTo(first *tree) {
	if first.source != im.Root {
		if about := im.text(im.Root, "description"); about != "" {
			first.description = lines(first.description, "Project: "+about)
		}
		for _, oddity := range im.oddities[im.Root] {
			im.noteOddity(first.source, "in the project, %s", oddity)
		}
	}
	for _, own := range im.declared {
		for _, oddity := range im.oddities[own.source] {
			im.noteOddity(first.source, "in the node type %q, %s", own.name, oddity)
		}
	}
}

// readDuplicate takes the last of a property's values, as JavaScript does. Anywhere else, a node could be lost that way.
func (im *importer) readDuplicate(member *jsontree.Value) {
	for holder := member.Parent; holder.Parent != nil; holder = holder.Parent {
		if owner := holder.Parent; (holder.Key == "properties" || holder.Key == "parameters") && owner.Key != "nodes" {
			first := &member.Parent.Items[slices.IndexFunc(member.Parent.Items, keyed(member.Key))]
			im.noteOddity(owner, "the property %q is written twice, so its earlier value, %s, is dropped", member.Key, (*first).Compact())
			*first = member
			return
		}
	}
	im.fail(member, "duplicate key %q", member.Key)
}

func (im *importer) noteOddity(owner *jsontree.Value, format string, args ...any) {
	im.oddities[owner] = append(im.oddities[owner], fmt.Sprintf(format, args...))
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

// details is the members that have no bearing on the structure of a project.
var details = []string{"title", "description", "category", "properties", "parameters"}

// member returns an empty value if the member is absent, null or of the wrong kind.
func (im *importer) member(object *jsontree.Value, key string, kind jsontree.Kind) *jsontree.Value {
	switch v := object.Get(key); {
	case v == nil:
	case v.Kind == kind:
		return v
	case kind == jsontree.Object && v.Kind == jsontree.Array && len(v.Items) == 0: // which is how some languages write an empty object
	case slices.Contains(details, key):
		im.noteOddity(object, "%q is %s, not %s, so it is left out", key, v.Compact(), kind)
	default:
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
