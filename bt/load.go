package bt

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/thicket/thicket/internal/jsontree"
)

// Load reads a tree file, and the files NAME.json beside it for its subtrees, and compiles it.
// variables are those that game code needs: the file may declare them, with the same types, or leave them out.
// The error, if any, is a [Problems] with everything found wrong.
func (c *Catalog) Load(fsys fs.FS, file string, variables ...Variable) (*Tree, error) {
	compiler := &compiler{report: &report{}}
	if doc := c.read(fsys, file, compiler); doc != nil {
		if tree := compiler.run(doc, variables); tree != nil {
			return tree, nil
		}
	}
	return nil, compiler.sorted()
}

// Check returns what [Catalog.Load] would find wrong with a file, and warnings of what is probably
// a mistake. Unlike Load, it accepts node types that a catalog file describes but no Go code implements.
func (c *Catalog) Check(fsys fs.FS, file string) Problems {
	compiler := &compiler{report: &report{}, checking: true}
	if doc := c.read(fsys, file, compiler); doc != nil {
		compiler.run(doc, nil)
		if !compiler.overLimit {
			compiler.lint(compiler.nodes[0])
		}
	}
	return compiler.sorted()
}

// loader reads a tree and its subtrees, each file once.
type loader struct {
	catalog   *Catalog
	fsys      fs.FS
	report    *report
	documents map[string]*document // nil for a file that could not be read
	chain     []string             // the files being read, outermost first
	nodes     int
	checking  bool
	beside    func() []fs.DirEntry // the folder that holds the tree, and so all its subtrees
}

func (c *Catalog) read(fsys fs.FS, file string, into *compiler) *document {
	l := &loader{catalog: c, fsys: fsys, report: into.report, documents: map[string]*document{}, checking: into.checking}
	l.beside = sync.OnceValue(func() []fs.DirEntry {
		entries, _ := fs.ReadDir(fsys, path.Dir(file)) // it only serves hints and warnings
		return entries
	})
	doc, err := l.load(file)
	if err != nil {
		l.report.add(Problem{File: file, Message: whyUnreadable(err)}, origin{})
	}
	return doc
}

func whyUnreadable(err error) string {
	if errors.Is(err, fs.ErrNotExist) {
		return "there is no such file"
	}
	return err.Error()
}

func stem(file string) string { return strings.TrimSuffix(path.Base(file), ".json") }

func (l *loader) load(file string) (*document, error) {
	if doc, ok := l.documents[file]; ok {
		return doc, nil
	}
	f, err := openFile(l.fsys, file, l.catalog, l.report)
	if err != nil {
		return nil, err
	}
	l.documents[file] = nil
	if f == nil {
		return nil, nil
	}
	l.chain = append(l.chain, file)
	r := &treeReader{treeFile: f, loader: l}
	l.documents[file] = r.readTree()
	l.chain = l.chain[:len(l.chain)-1]
	return l.documents[file], nil
}

// treeReader turns one file into a document. It reads on past mistakes, to report them all.
type treeReader struct {
	*treeFile
	loader *loader
	doc    *document
}

func (r *treeReader) readTree() *document {
	r.tree = cmp.Or(r.text(r.Root, "name"), stem(r.name))
	r.reportDuplicates()
	r.only(r.Root, "format", "name", "description", "variables", "root", "$schema")
	r.doc = &document{name: r.tree, description: r.text(r.Root, "description"), variables: r.readVariables(r.Root), file: r.name}
	root := r.Root.Get("root")
	if root == nil {
		r.fail(r.Root, `the file needs a "root" node`)
		return nil
	}
	r.doc.root = r.readNode(root, 0)
	return r.doc
}

func (r *treeReader) readNode(v *jsontree.Value, place int) *spec {
	r.path = append(r.path, pathStep(typeNameOf(v), place, len(r.path) == 0))
	defer func() { r.path = r.path[:len(r.path)-1] }()
	s := &spec{kind: &kind{name: typeNameOf(v), unknown: true}, origin: r.at(v)}
	if !r.expect(v, jsontree.Object, "a node") {
		return s
	}
	// Past a limit, the compiler is sure to refuse what has been read so far.
	if r.loader.nodes++; r.loader.nodes > MaxNodes || len(r.path) > MaxDepth || len(r.loader.chain) > MaxDepth {
		return s
	}
	r.only(v, "type", "name", "note", "params", "children")
	s.name, s.note = r.text(v, "name"), r.text(v, "note")
	children := r.member(v, "children", jsontree.Array).Items
	if k := r.findKind(v, false, len(children) == 0); k != nil {
		s.kind = k
	}
	if params := r.member(v, "params", jsontree.Object); s.kind == subtreeType.kind {
		s.call = r.readCall(v, params)
	} else {
		r.readParams(s, params)
	}
	for i, child := range children {
		s.children = append(s.children, r.readNode(child, i))
	}
	switch category := s.kind.category; {
	case category == Decorator && len(children) != 1:
		r.fail(v, "a decorator needs one child, not %d", len(children))
	case (category == Condition || category == Action) && len(children) > 0:
		r.fail(v.Get("children"), "%s is a leaf, and cannot have children", s.kind.name)
	}
	return s
}

// findKind returns nil after reporting why a node, or a scoring function, has no type that fits.
func (r *treeReader) findKind(v *jsontree.Value, scoring, childless bool) *kind {
	typed := v.Get("type")
	if typed == nil {
		r.fail(v, `the node needs a "type"`)
		return nil
	}
	if !r.expect(typed, jsontree.String, `"type"`) {
		return nil
	}
	k := r.catalog.kinds[typed.Text]
	if stand := r.catalog.standIns; stand != nil && childless {
		k = stand.replace(k, typed.Text, scoring)
	}
	switch {
	case k == nil:
		known := func() []string { return slices.Sorted(maps.Keys(r.catalog.kinds)) }
		r.fail(typed, "unknown node type %q%s", typed.Text, cmp.Or(r.hint(typed.Text, known), "; if it is the game's own, add it to the catalog"))
	case scoring && k.category != Score:
		r.fail(typed, "%q is not a scoring function", k.name)
	case !scoring && k.category == Score:
		r.fail(typed, `%q is a scoring function, which belongs in the "scores" of a Utility`, k.name)
	default:
		return k
	}
	return nil
}

func (r *treeReader) readCall(node, params *jsontree.Value) *call {
	for _, member := range params.Items {
		if known := []string{"tree", "variables"}; !slices.Contains(known, member.Key) {
			r.unknownKey(member, "param", known)
		}
	}
	c := &call{name: r.text(params, "tree")}
	if c.name == "" {
		r.fail(node, `param "tree" is required`)
		return c
	}
	if c.callee = r.readCallee(params.Get("tree")); c.callee == nil {
		return c
	}
	for _, member := range r.member(params, "variables", jsontree.Object).Items {
		own := c.callee.variable(member.Key)
		if own == nil {
			r.failAt(origin{r.treeFile, member, true}, "tree %q has no variable %q%s", c.name, member.Key, r.hint(member.Key, c.callee.variableNames))
			continue
		}
		if own.described == nil {
			continue
		}
		if a := r.readArg(member, literalOrVar, own.described, "variable "+strconv.Quote(member.Key)); !a.omitted() {
			c.settings = append(c.settings, Setting{key: own, value: a.literal, source: a.variable, origin: r.at(member)})
		}
	}
	return c
}

func (r *treeReader) readCallee(name *jsontree.Value) *document {
	if strings.ContainsAny(name.Text, `/\`) {
		r.fail(name, "a subtree is a file beside this one, so its name cannot have a slash")
		return nil
	}
	file := path.Join(path.Dir(r.name), name.Text+".json")
	if start := slices.Index(r.loader.chain, file); start >= 0 {
		var cycle []string
		for _, step := range r.loader.chain[start:] {
			cycle = append(cycle, stem(step))
		}
		r.fail(name, "the subtrees form a cycle: %s -> %s", strings.Join(cycle, " -> "), name.Text)
		return nil
	}
	doc, err := r.loader.load(file)
	if err != nil {
		r.fail(name, "cannot read the subtree %q from %s: %s%s", name.Text, file, whyUnreadable(err),
			r.hint(stem(name.Text), r.loader.treeNames))
	} else if r.loader.checking {
		r.checkCase(name, path.Base(file))
	}
	return doc
}

// checkCase warns of a file that opened only because the file system ignores letter case.
func (r *treeReader) checkCase(at *jsontree.Value, file string) {
	actual := ""
	for _, entry := range r.loader.beside() {
		if entry.Name() == file {
			return
		} else if strings.EqualFold(entry.Name(), file) {
			actual = entry.Name()
		}
	}
	if actual != "" {
		message := fmt.Sprintf("the file is called %s, not %s, so this will not load where letter case counts, as on Linux or in an embed.FS", actual, file)
		r.report.add(Problem{Tree: r.tree, Path: strings.Join(r.path, "/"), Message: message, Warning: true}, r.at(at))
	}
}

func (l *loader) treeNames() (names []string) {
	for _, entry := range l.beside() {
		if path.Ext(entry.Name()) == ".json" {
			names = append(names, stem(entry.Name()))
		}
	}
	return names
}
