package bt

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/thicket/thicket/internal/base/pinned"
	"github.com/thicket/thicket/internal/tree/model"
)

// Limits on one tree, in which a subtree counts in full at each call. A composite may have any number of children within them.
const (
	MaxNodes     = model.MaxNodes     // 20,000
	MaxDepth     = model.MaxDepth     // 256 levels, the root being the first
	MaxVariables = model.MaxVariables // 4,096
)

// maxColumns bounds what an agent keeps: variables, nodes' memory and the results of expressions.
const maxColumns = 3*MaxNodes + MaxVariables

// Compile turns a tree of nodes into a [Tree]. Variables that nodes name are declared by that;
// pass any others that game code needs. The error, if any, is a [Problems].
func Compile(name string, root Node, variables ...Variable) (*Tree, error) {
	doc := &document{Name: name, Root: sourceOf(root)}
	c := &compiler{report: &report{}}
	tree := c.run(doc, variables)
	if tree == nil {
		return nil, problemsOf(c.report)
	}
	for _, v := range c.scope.variables {
		doc.Variables = append(doc.Variables, v.key)
	}
	return tree, nil
}

// MustCompile is [Compile] for trees written in code. It panics on an error.
func MustCompile(name string, root Node, variables ...Variable) *Tree {
	tree, err := Compile(name, root, variables...)
	if err != nil {
		panic(err)
	}
	return tree
}

type compiler struct {
	*program
	*report
	checking   bool // only problems are wanted, so node types need no code
	dryRun     bool // components need no code either
	alone      bool // the root stands without its children, for its hooks
	building   *instr
	extraMasks []*int
	declared   int
	written    []int // the columns of variables that nodes may write
	copies     copies
	overLimit  bool
}

// run returns nil if there are errors, its own or earlier ones in the report.
func (c *compiler) run(doc *document, needed []Variable) *Tree {
	c.program = &program{document: doc, scope: &scope{document: doc}, receivers: map[string][]*variable{}}
	top := &instr{scope: c.scope}
	for _, k := range doc.Variables {
		c.declare(top, k)
	}
	for _, v := range needed {
		c.declare(top, v.declaration())
	}
	c.compile(doc.Root, nil, c.scope, 0, 1)
	c.declareSquad(top)
	c.limit(len(c.columns) > maxColumns, "keeps more than %d values for each agent", maxColumns)
	c.limit(c.copies.excessive(), "copies more than %d MiB into each agent's variables", maxCopiedMiB)
	if c.Errors > 0 {
		return nil
	}
	c.markLastToken()
	c.pinned = slices.ContainsFunc(c.columns, func(col column) bool { return !col.shared() && pinned.ByType(col.typ) })
	c.masks = len(c.nodes)
	for _, index := range c.extraMasks {
		*index = c.masks
		c.masks++
	}
	c.base = &Tree{program: c.program}
	return c.base
}

func (c *compiler) compile(s *spec, parent *instr, in *scope, place, depth int) *instr {
	n := &instr{index: len(c.nodes), parent: parent, place: place, spec: s, scope: in}
	c.limit(len(c.nodes) >= MaxNodes, "has more than %d nodes", MaxNodes)
	c.limit(depth > MaxDepth, "is more than %d levels deep", MaxDepth)
	if c.overLimit {
		return n
	}
	c.nodes = append(c.nodes, n)
	if s == nil {
		c.fail(n, "the node is nil")
		return n
	}
	params, sound := c.bindParams(n)
	if s.Call != nil && s.Call.Callee != nil {
		n.children = []*instr{c.compile(s.Call.Callee.Root, n, c.enter(n), 0, depth+1)}
	}
	for i, child := range s.Children {
		n.children = append(n.children, c.compile(child, n, in, i, depth+1))
	}
	n.listens = slices.ContainsFunc(n.children, func(child *instr) bool { return child.listens })
	if sound = c.countChildren(n) && sound; sound && !c.overLimit {
		if n.op = c.build(n, params); len(n.computed) > 0 {
			n.ticked = computing{}
		} else {
			n.ticked = n.op
		}
	}
	return n
}

func (c *compiler) countChildren(n *instr) (fit bool) {
	k, count := n.spec.Kind, len(n.spec.Children)
	switch fewest, most := k.Children(); {
	case c.alone || !k.Category.Branches() || count >= fewest && count <= most:
		return true
	case k.Category == model.Decorator:
		c.fail(n, "a decorator needs one child, not %d", count)
	case !c.overLimit:
		c.fail(n, "%s needs %d to %d children, not %d", k.Name, fewest, most, count)
	}
	return false
}

func (c *compiler) limit(exceeded bool, format string, limit int) {
	if exceeded && !c.overLimit {
		c.overLimit = true
		var at origin
		if c.Root != nil {
			at = c.Root.Origin
		}
		c.Add(model.Problem{Tree: c.Name, Message: "the tree " + fmt.Sprintf(format, limit) + ", counting each subtree at each call"}, at)
	}
}

func (c *compiler) build(n *instr, params reflect.Value) op {
	k := n.spec.Kind
	c.serial, c.onRequest = c.serial || k.Serial, c.onRequest || k.OnRequest
	switch {
	case k.Code != nil:
		c.building = n
		return k.Code.(builder)(c, n, params)
	case k.Unknown:
	case k.Placeholder:
		c.complain(n, origin{}, c.checking, "%q is a placeholder for a %s that Thicket lacks, and cannot run; replace it", k.Name, k.Category)
	case !c.checking:
		c.fail(n, "%q is only described by a catalog file; add the Go code that implements it to the catalog", k.Name)
	}
	return nil
}

// reserveMask gives a node a set of agents of its own. *index is set when the tree is complete.
func (c *compiler) reserveMask(index *int) { c.extraMasks = append(c.extraMasks, index) }

func (c *compiler) fail(n *instr, format string, args ...any) {
	c.complain(n, origin{}, false, format, args...)
}

// complain reports a problem at a place within a node, or at the node itself if at is zero.
func (c *compiler) complain(n *instr, at origin, warning bool, format string, args ...any) {
	p := model.Problem{Tree: n.scope.Name, Warning: warning}
	if !c.Full() {
		p.Message = fmt.Sprintf(format, args...)
		if n.spec != nil || n.parent != nil {
			p.Path = n.pathBelow(n.scope.call)
		}
	}
	if n.spec != nil {
		at = at.Or(n.spec.Origin)
	}
	c.Add(p, at)
}
