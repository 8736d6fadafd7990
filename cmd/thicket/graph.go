package main

import (
	"cmp"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/internal/base/jsontree"
	"github.com/thicket/thicket/internal/base/printable"
	"github.com/thicket/thicket/internal/jsonfile"
)

type graphCmd struct {
	File    userPath `arg:"" help:"A tree file."`
	Format  string   `enum:"text,mermaid" default:"text" help:"text or mermaid."`
	Catalog userPath `placeholder:"FILE" help:"A catalog file, so that Mermaid draws the game's own conditions rounded, like the stock ones."`
}

func (*graphCmd) Help() string {
	return `Draws the file as it is written, with names and params, even if it has unknown types or placeholders. A Subtree is one node.

Example:

    thicket graph guard.json --format mermaid > guard.mmd`
}

func (c *graphCmd) Run(out *streams) error {
	catalog, err := catalogWith(c.Catalog)
	if err != nil {
		return err
	}
	root, err := readDrawing(c.File, catalog)
	if err != nil {
		return err
	}
	var b strings.Builder
	if c.Format == "text" {
		root.writeText(&b, "", "")
	} else {
		types, err := nodeTypes(catalog)
		if err != nil {
			return err
		}
		b.WriteString("flowchart TD\n")
		root.writeMermaid(&b, types, 0)
	}
	_, err = io.WriteString(out.out, b.String())
	return err
}

// drawnNode is a node as its file has it. It is not compiled, so that a draft can be drawn.
type drawnNode struct {
	typeName, name string
	params         []string
	children       []drawnNode
}

func readDrawing(path userPath, catalog *bt.Catalog) (drawnNode, error) {
	f, err := openInput(path)
	if err != nil {
		return drawnNode{}, err
	}
	root, format := f.Root.Get("root"), f.Root.Get("format")
	if base := f.Root.Get("kindOf"); base != nil && root == nil {
		kind := drawnNode{typeName: "kind of", name: base.Text}
		for _, v := range f.Member(f.Root, "defaults", jsontree.Object).Items {
			kind.params = append(kind.params, printable.Text(v.Key+"="+v.Compact()))
		}
		return kind, path.explain(f.Result())
	}
	if root == nil || format == nil || !isFormatOne(format) {
		// The loader knows best what else the file might be.
		return drawnNode{}, path.locate(catalog.Check(path.split()))
	}
	drawn := readDrawnNode(f, root)
	return drawn, path.explain(f.Result())
}

func isFormatOne(format *jsontree.Value) bool {
	version, _ := strconv.ParseFloat(format.Text, 64)
	return format.Kind == jsontree.Number && version == 1
}

func readDrawnNode(f *jsonfile.File, v *jsontree.Value) (n drawnNode) {
	if !f.Expect(v, jsontree.Object, "a node") {
		return n
	}
	if v.Get("type") == nil {
		f.Fail(v, `the node needs a "type"`)
	}
	f.Only(v, "type", "name", "note", "params", "children")
	field := func(key string, kind jsontree.Kind) *jsontree.Value { return f.Member(v, key, kind) }
	n.typeName, n.name = field("type", jsontree.String).Text, field("name", jsontree.String).Text
	for _, param := range field("params", jsontree.Object).Items {
		n.params = append(n.params, printable.Text(param.Key+"="+param.Compact()))
	}
	for _, child := range field("children", jsontree.Array).Items {
		n.children = append(n.children, readDrawnNode(f, child))
	}
	return n
}

func (n drawnNode) writeText(b *strings.Builder, branch, indent string) {
	b.WriteString(branch + printable.Node(n.typeName, n.name))
	if len(n.params) > 0 {
		b.WriteString(" (" + strings.Join(n.params, ", ") + ")")
	}
	b.WriteString("\n")
	for i, child := range n.children {
		if i < len(n.children)-1 {
			child.writeText(b, indent+"├─ ", indent+"│  ")
		} else {
			child.writeText(b, indent+"└─ ", indent+"   ")
		}
	}
}

// writeMermaid numbers the nodes depth first from id, and returns the next free number.
func (n drawnNode) writeMermaid(b *strings.Builder, types map[string]nodeType, id int) int {
	lines := append([]string{printable.Node(n.typeName, n.name)}, n.params...)
	for i, line := range lines {
		lines[i] = mermaidText(line)
	}
	shape := `  n%d["%s"]`
	if types[n.typeName].Category == bt.Condition {
		shape = `  n%d(["%s"])`
	}
	fmt.Fprintf(b, shape+"\n", id, cmp.Or(strings.Join(lines, "<br>"), " "))
	next := id + 1
	for _, child := range n.children {
		fmt.Fprintf(b, "  n%d --> n%d\n", id, next)
		next = child.writeMermaid(b, types, next)
	}
	return next
}

// mermaidText writes nearly all punctuation as entity codes, since a label is read as Mermaid, Markdown and HTML in turn.
func mermaidText(text string) string {
	var b strings.Builder
	for _, r := range text {
		if unicode.In(r, unicode.L, unicode.M, unicode.N) || strings.ContainsRune(" ,=", r) {
			b.WriteRune(r)
		} else {
			fmt.Fprintf(&b, "#%d;", r)
		}
	}
	// Mermaid can take a line with "direction LR" in it for a statement, even within quotes.
	return strings.ReplaceAll(b.String(), "direction ", "direction#32;")
}
