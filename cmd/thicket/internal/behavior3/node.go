package behavior3

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/internal/base/jsontree"
)

// walk converts one tree.
type walk struct {
	*importer
	tree      *tree
	result    Tree
	ancestors []*node
	seen      map[*node]bool
	overLimit bool
}

// draft is a node on its way to becoming ours.
type draft struct {
	*node
	walk     *walk
	typ      string
	children []*jsontree.Value // those of the node's that it keeps
	around   string            // the type of a decorator to put around its child, if any
	params   *jsontree.Value
	unused   []*jsontree.Value // properties that no param holds yet
	remarks  []string
}

func (im *importer) convertTree(t *tree) (Tree, []byte) {
	w := &walk{importer: im, tree: t, result: Tree{File: t.stem + ".json"}, seen: map[*node]bool{}}
	var remarks []string
	for _, oddity := range im.oddities[t.source] {
		remarks = append(remarks, warning+oddity)
	}
	root := jsontree.NewObject().Add("type", jsontree.NewString("Fail"))
	if t.root == nil {
		remarks, w.result.Nodes = append(remarks, "the tree has no root, so it is a Fail"), 1
	} else {
		root = w.convert(t.root, "", 0)
	}
	for _, p := range t.properties {
		if !isLiteral(p) {
			remarks = append(remarks, fmt.Sprintf("the property %q cannot be a variable's default: %s", p.Key, p.Compact()))
		}
	}
	description := append([]string{t.description}, remarks...)
	if t.title != t.stem && t.title != "" {
		description = slices.Insert(description, 0, "Behavior3 title: "+fillTitle(t.title, t.properties))
	}
	for _, n := range t.nodes {
		if !w.seen[n] {
			remarks = append(remarks, fmt.Sprintf("the node %q (id %q) is unattached, and is kept only in the tree's description", n.name, n.source.Key))
			description = append(description, "Unattached node "+n.source.Key+": "+n.source.Compact())
		}
	}
	w.result.Remarks = append(w.result.Remarks, remarks...)
	return w.result, jsontree.NewObject().Add("format", jsontree.NewInt(1)).Add("name", jsontree.NewString(t.stem)).
		AddFilled("description", jsontree.NewString(lines(description...))).AddFilled("variables", t.variables.asVariables()).Add("root", root).Format()
}

// enter returns nil after reporting why the node with that id cannot be converted.
func (w *walk) enter(id *jsontree.Value) *node {
	n := w.tree.nodeByID[id.Text]
	switch {
	case w.overLimit:
	case n == nil:
		w.fail(id, "tree %q has no node with the id %s", w.tree.title, id.Compact())
	case slices.Contains(w.ancestors, n):
		var cycle []string
		for _, step := range append(slices.Clone(w.ancestors[slices.Index(w.ancestors, n):]), n) {
			cycle = append(cycle, strconv.Quote(step.name))
		}
		w.fail(id, "the nodes of tree %q form a cycle: %s", w.tree.title, strings.Join(cycle, " -> "))
	case w.result.Nodes >= bt.MaxNodes || len(w.ancestors) == bt.MaxDepth:
		w.overLimit = true
		w.fail(id, "tree %q is over the limit of %d nodes or %d levels", w.tree.title, bt.MaxNodes, bt.MaxDepth)
	case w.expanded > maxExpansion:
		w.overLimit = true
		w.fail(w.Root, "with shared nodes copied, the project is over the limit of %d MiB", maxExpansion>>20)
	default:
		w.result.Nodes++
		w.expanded += n.source.End - n.source.Start
		return n
	}
	return nil
}

func (w *walk) convert(id *jsontree.Value, parentPath string, place int) *jsontree.Value {
	n := w.enter(id)
	if n == nil {
		return jsontree.NewObject()
	}
	d := &draft{node: n, walk: w, children: n.children, params: jsontree.NewObject(), unused: slices.Clone(n.properties)}
	for _, oddity := range w.oddities[n.source] {
		d.warn("%s", oddity)
	}
	if w.seen[n] {
		d.remark("the node has several parents; this is a copy, with state of its own")
	}
	w.seen[n] = true
	d.translate()
	for _, p := range d.unused {
		d.remark("the property %q is kept only in the note: %s", p.Key, p.Compact())
	}
	path := step(d.typ)
	if parentPath != "" {
		path = fmt.Sprintf("%s/%s[%d]", parentPath, path, place)
	}
	note := []string{n.description}
	for _, remark := range d.remarks {
		w.result.Remarks, note = append(w.result.Remarks, path+": "+remark), append(note, "Import: "+remark+".")
	}
	children := jsontree.NewArray()
	w.ancestors = append(w.ancestors, n)
	for i, child := range d.children {
		children.Items = append(children.Items, w.convertWithin(d.around, child, path, i))
	}
	w.ancestors = w.ancestors[:len(w.ancestors)-1]
	out := jsontree.NewObject().Add("type", jsontree.NewString(d.typ))
	if title := fillTitle(n.title, w.defaultsOf(n), n.properties); title != d.typ {
		out.AddFilled("name", jsontree.NewString(title))
	}
	return out.AddFilled("note", jsontree.NewString(lines(note...))).AddFilled("params", d.params).AddFilled("children", children)
}

func (w *walk) convertWithin(decorator string, id *jsontree.Value, parentPath string, place int) *jsontree.Value {
	if decorator == "" {
		return w.convert(id, parentPath, place)
	}
	w.result.Nodes++
	child := w.convert(id, fmt.Sprintf("%s/%s[%d]", parentPath, decorator, place), 0)
	return jsontree.NewObject().Add("type", jsontree.NewString(decorator)).Add("children", jsontree.NewArray(child))
}

// step makes a type's name short and safe to print.
func step(name string) string {
	quoted := fmt.Sprintf("%.60q", name)
	return quoted[1 : len(quoted)-1]
}

func (d *draft) translate() {
	w := d.walk
	if callee := w.treeByID[d.name]; callee != nil {
		d.call(callee)
	} else if ours, ok := w.mapping.targets[d.name]; ok {
		if game := w.mapping.branch(ours); game != nil {
			d.mapToGame(game)
		} else {
			d.mapTo(ours)
		}
		d.vet()
	} else if b, ok := builtIns[d.name]; ok && w.ownTypes[d.name] == nil {
		if d.fits(b.category) {
			b.convert(d)
		}
	} else if game := w.mapping.branch(d.name); game != nil && len(d.children) > 0 {
		d.mapToGame(game)
		d.vet()
	} else if category := w.categoryOf(d.node); d.fits(category) {
		d.custom(category)
		if b.convert != nil {
			d.remark("the project declares its own %q, which takes the place of Behavior3's", d.name)
		}
	}
}

// fits reports whether the node has the children that a category needs. If not, it has been dealt with.
func (d *draft) fits(category bt.Category) bool {
	switch count := len(d.children); {
	case category == bt.Composite, category == bt.Decorator && count == 1, category != bt.Decorator && count == 0:
		return true
	case count == 0:
		d.failAtOnce(fmt.Sprintf("the decorator %q has no child, an error in Behavior3", d.name))
	case category == bt.Decorator:
		d.fail("a decorator needs one child, not %d", count)
	default:
		d.fail("a leaf cannot have children")
	}
	return false
}

func (d *draft) call(callee *tree) {
	if !d.fits(bt.Action) {
		return
	}
	d.typ = "Subtree"
	d.params.Add("tree", jsontree.NewString(callee.stem)).AddFilled("variables", d.takeLiterals(jsontree.NewObject()))
	d.remark("this call of %q has state and variables of its own; in Behavior3 a subtree shares its caller's blackboard", callee.stem)
}

// takeLiterals moves into an object the properties that a file can hold as they are.
func (d *draft) takeLiterals(into *jsontree.Value) *jsontree.Value {
	for _, p := range d.unused {
		if isLiteral(p) {
			into.Add(p.Key, clone(p))
		}
	}
	d.unused = slices.DeleteFunc(d.unused, isLiteral)
	return into
}

// take removes a property from the unused ones. It returns nil if there is none, or it is null.
func (d *draft) take(key string) *jsontree.Value {
	i := slices.IndexFunc(d.unused, keyed(key))
	if i < 0 || d.unused[i].Kind == jsontree.Null {
		return nil
	}
	p := d.unused[i]
	d.unused = slices.Delete(d.unused, i, i+1)
	return p
}

func (d *draft) remark(format string, args ...any) {
	d.remarks = append(d.remarks, fmt.Sprintf(format, args...))
}

// warning begins a remark about something that the import could not use, and that its user should look at.
const warning = "warning: "

func (d *draft) warn(format string, args ...any) { d.remark(warning+format, args...) }

func (d *draft) fail(format string, args ...any) {
	d.walk.fail(d.source, "tree %q, node %q: %s", d.walk.tree.title, d.name, fmt.Sprintf(format, args...))
}

// lines joins the texts that are not empty.
func lines(texts ...string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(texts), func(s string) bool { return s == "" }), "\n")
}
