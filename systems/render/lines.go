package render

import (
	"fmt"
	"slices"
	"strings"

	"github.com/thicket/thicket/internal/tree/eval"
	"github.com/thicket/thicket/internal/world"
	"github.com/thicket/thicket/internal/world/record"
)

// line is one row of the panel. All is measured in columns.
type line struct {
	node          int // or -1
	indent        int
	label, detail string
	outcome       outcome
	continued     bool // holds the rest of the detail above
}

// outline is what does not change about a tree, and which of its nodes are folded.
type outline struct {
	tree      *eval.Tree
	nodes     []outlineNode
	variables []eval.VariableInfo
}

type outlineNode struct {
	depth, descendants int
	label, params      string
	folded             bool
	pinned             bool // folded or unfolded by a click
}

func newOutline(tree *eval.Tree) outline {
	o := outline{tree: tree, nodes: make([]outlineNode, tree.Len()), variables: tree.Variables()}
	for i := range o.nodes {
		info, n := tree.Node(i), &o.nodes[i]
		n.label, n.params = info.Type(), info.Summary()
		if info.Name() != "" {
			n.label += " “" + info.Name() + "”"
		}
		for up := info.Parent(); up >= 0; up = tree.Node(up).Parent() {
			n.depth++
			o.nodes[up].descendants++
		}
	}
	return o
}

// fold folds the branches that nobody has clicked on and whose outcome is among some.
func (o *outline) fold(t *trace, hidden []outcome) {
	for i := range o.nodes {
		if n := &o.nodes[i]; !n.pinned {
			n.folded = i > 0 && n.descendants > 0 && slices.Contains(hidden, t.outcomes[i])
		}
	}
}

// lines appends the nodes that are not folded away, and then the variables.
func (o *outline) lines(lines []line, w *world.World, t *trace, columns int) []line {
	for i := 0; i < len(o.nodes); i++ {
		n := &o.nodes[i]
		l := line{node: i, indent: min(2*n.depth, columns/2), label: n.label, detail: n.params, outcome: t.outcomes[i]}
		if n.folded {
			more := fmt.Sprintf(" +%d", n.descendants)
			l.detail = shorten(n.params, max(columns-l.indent-widthOf(n.label)-len(more)-1, 1)) + more
			i += n.descendants
		}
		lines = wrap(lines, l, columns)
	}
	if len(o.variables) > 0 {
		lines = append(lines, line{node: -1}, line{node: -1, detail: "variables"})
	}
	for _, v := range o.variables {
		name := v.Name
		if v.World {
			name += " (world)"
		} else if v.Subtree >= 0 {
			name += " (in " + o.nodes[v.Subtree].params + ")"
		}
		lines = wrap(lines, line{node: -1, label: name, detail: record.Describe(w, t.chunk.State.Variable(v, t.row))}, columns)
	}
	return lines
}

// wrap appends a line, and up to a few more for a detail that does not fit beside its label.
func wrap(lines []line, l line, columns int) []line {
	const mostLines = 6
	detail := oneLine(l.detail)
	l.label = shorten(oneLine(l.label), columns-l.indent)
	room := columns - l.indent - widthOf(l.label) - 1
	if l.detail = detail; widthOf(detail) <= max(room, 0) {
		return append(lines, l)
	}
	l.detail = ""
	lines = append(lines, l)
	l.label, l.continued, room = "", true, max(columns-l.indent, 2)
	for i := 1; widthOf(detail) > room && i < mostLines; i++ {
		l.detail = fitting(detail, room)
		if space := strings.LastIndexByte(l.detail, ' '); space >= len(l.detail)/2 {
			l.detail = l.detail[:space+1]
		}
		lines, detail = append(lines, l), detail[len(l.detail):]
	}
	l.detail = shorten(detail, room)
	return append(lines, l)
}
