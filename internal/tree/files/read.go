package files

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"hash"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/thicket/thicket/internal/base/jsontree"
	"github.com/thicket/thicket/internal/tree/model"
)

// loader reads a tree and its subtrees, each file once.
type loader struct {
	catalog   *model.Catalog
	fsys      fs.FS
	report    *model.Report
	documents map[string]*model.Document // nil for a file that could not be read
	chain     []string                   // the files being read, outermost first
	nodes     int
	checking  bool
	beside    func() []fs.DirEntry // the folder that holds the tree, and so all its subtrees
}

// Read returns a tree file with its subtrees, or nil if there is nothing to compile. checking asks for warnings too.
func Read(c *model.Catalog, fsys fs.FS, file string, into *model.Report, checking bool) *model.Document {
	l := &loader{catalog: c, fsys: fsys, report: into, documents: map[string]*model.Document{}, checking: checking}
	l.beside = sync.OnceValue(func() []fs.DirEntry {
		entries, _ := fs.ReadDir(fsys, path.Dir(file)) // it only serves hints and warnings
		return entries
	})
	doc, err := l.load(file)
	if err != nil {
		l.report.Add(model.Problem{File: file, Message: whyUnreadable(err)}, model.Origin{})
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

func (l *loader) load(file string) (*model.Document, error) {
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
	l.chain, f.checking = append(l.chain, file), l.checking
	r := &treeReader{treeFile: f, loader: l, digest: sha256.New()}
	if doc := r.readTree(); doc != nil {
		_, _ = fmt.Fprintf(r.digest, "%q%s", doc.Name, r.Root.Compact())
		r.digest.Sum(doc.Digest[:0])
		l.documents[file] = doc
	}
	l.chain = l.chain[:len(l.chain)-1]
	return l.documents[file], nil
}

// treeReader turns one file into a document. It reads on past mistakes, to report them all.
type treeReader struct {
	*treeFile
	loader *loader
	doc    *model.Document
	digest hash.Hash
}

func (r *treeReader) readTree() *model.Document {
	r.tree = cmp.Or(r.text(r.Root, "name"), stem(r.Name))
	r.reportDuplicates()
	r.only(r.Root, "format", "name", "description", "variables", "root", "kindOf", "defaults", "$schema")
	if r.Root.Get("kindOf") != nil {
		return r.readKind()
	}
	if defaults := r.Root.Get("defaults"); defaults != nil {
		r.fail(defaults, `only a kind of another tree has "defaults"; name that tree in "kindOf"`)
	}
	r.doc = &model.Document{Name: r.tree, Description: r.text(r.Root, "description"), Variables: r.withSquad(r.readVariables(r.Root))}
	root := r.Root.Get("root")
	if root == nil {
		r.fail(r.Root, `the file needs a "root" node`)
		return nil
	}
	r.doc.Root = r.readNode(root, 0)
	return r.doc
}

func (r *treeReader) readNode(v *jsontree.Value, place int) *model.Spec {
	r.path = append(r.path, model.PathStep(typeNameOf(v), place, len(r.path) == 0))
	defer func() { r.path = r.path[:len(r.path)-1] }()
	s := &model.Spec{Kind: &model.Kind{Name: typeNameOf(v), Unknown: true}, Origin: r.at(v)}
	if !r.expect(v, jsontree.Object, "a node") {
		return s
	}
	// Past a limit, the compiler is sure to refuse what has been read so far.
	if r.loader.nodes++; r.loader.nodes > model.MaxNodes || len(r.path) > model.MaxDepth || len(r.loader.chain) > model.MaxDepth {
		return s
	}
	r.only(v, "type", "name", "note", "params", "children")
	s.Name, s.Note = r.text(v, "name"), r.text(v, "note")
	children := r.member(v, "children", jsontree.Array).Items
	if k := r.findKind(v, false, len(children) == 0); k != nil {
		s.Kind = k
	}
	if params := r.member(v, "params", jsontree.Object); s.Kind.Calls {
		s.Call = r.readCall(v, params)
	} else {
		r.readParams(s, params)
	}
	for i, child := range children {
		s.Children = append(s.Children, r.readNode(child, i))
	}
	if category := s.Kind.Category; (category == model.Condition || category == model.Action) && len(children) > 0 {
		r.fail(v.Get("children"), "%s is a leaf, and cannot have children", s.Kind.Name)
	}
	return s
}

// findKind returns nil after reporting why a node, or a scoring function, has no type that fits.
func (r *treeReader) findKind(v *jsontree.Value, scoring, childless bool) *model.Kind {
	typed := v.Get("type")
	if typed == nil {
		r.fail(v, `the node needs a "type"`)
		return nil
	}
	if !r.expect(typed, jsontree.String, `"type"`) {
		return nil
	}
	k := r.catalog.Kinds[typed.Text]
	if stand := r.catalog.StandIn; stand != nil {
		k = stand(k, typed.Text, scoring, childless)
	}
	switch {
	case k == nil:
		known := func() []string { return slices.Sorted(maps.Keys(r.catalog.Kinds)) }
		r.fail(typed, "unknown node type %q%s", typed.Text, cmp.Or(r.hint(typed.Text, known), "; if it is the game's own, add it to the catalog"))
	case scoring && k.Category != model.Score:
		r.fail(typed, "%q is not a scoring function", k.Name)
	case !scoring && k.Category == model.Score:
		r.fail(typed, `%q is a scoring function, which belongs in the "scores" of a Utility`, k.Name)
	default:
		return k
	}
	return nil
}

func (r *treeReader) readCall(node, params *jsontree.Value) *model.Call {
	for _, member := range params.Items {
		if known := []string{"tree", "variables"}; !slices.Contains(known, member.Key) {
			r.unknownKey(member, "param", known)
		}
	}
	c := &model.Call{Name: r.text(params, "tree")}
	if c.Name == "" {
		r.fail(node, `param "tree" is required`)
		return c
	}
	if c.Callee = r.readOther(params.Get("tree"), "subtree"); c.Callee == nil {
		return c
	}
	for _, member := range r.member(params, "variables", jsontree.Object).Items {
		own := r.variableOf(c.Callee, c.Name, member)
		if own == nil || own.Described.Omits(member) {
			continue
		}
		if a := r.readArg(member, model.LiteralOrVar, own.Described, "variable "+strconv.Quote(member.Key)); !a.Omitted() {
			c.Settings = append(c.Settings, model.Setting{Key: own, Value: a.Literal, Source: a.Variable, Expr: a.Expr, Origin: r.at(member)})
		}
	}
	return c
}

// variableOf returns the variable of another tree that a member sets, or nil if there is a mistake in either.
func (r *treeReader) variableOf(other *model.Document, name string, member *jsontree.Value) *model.Key {
	k := other.Variable(member.Key)
	if k == nil {
		r.failAt(model.Origin{File: r.Source, Value: member, AtKey: true}, "tree %q has no variable %q%s", name, member.Key, r.hint(member.Key, other.VariableNames))
	} else if k.Described != nil {
		return k
	}
	return nil
}

// readOther reads a tree that this one names. what is "subtree" or "base tree".
func (r *treeReader) readOther(name *jsontree.Value, what string) *model.Document {
	if strings.ContainsAny(name.Text, `/\`) {
		r.fail(name, "a %s is a file beside this one, so its name cannot have a slash", what)
		return nil
	}
	file := path.Join(path.Dir(r.Name), name.Text+".json")
	if start := slices.Index(r.loader.chain, file); start >= 0 {
		var cycle []string
		for _, step := range r.loader.chain[start:] {
			cycle = append(cycle, stem(step))
		}
		r.fail(name, "the %ss form a cycle: %s -> %s", what, strings.Join(cycle, " -> "), name.Text)
		return nil
	}
	doc, err := r.loader.load(file)
	if err != nil {
		r.fail(name, "cannot read the %s %q from %s: %s%s", what, name.Text, file, whyUnreadable(err),
			r.hint(stem(name.Text), r.loader.treeNames))
	} else if r.loader.checking {
		r.checkCase(name, path.Base(file))
	}
	if doc != nil {
		r.digest.Write(doc.Digest[:])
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
		r.warn(at, "the file is called %s, not %s, so this will not load where letter case counts, as on Linux or in an embed.FS", actual, file)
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
