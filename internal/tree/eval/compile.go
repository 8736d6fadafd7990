package eval

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/thicket/thicket/internal/base/pinned"
	"github.com/thicket/thicket/internal/tree/model"
)

// Compile returns a tree, or else what is wrong with it.
func Compile(name string, root Node, variables ...Variable) (*Tree, *model.Report) {
	doc := &document{Name: name, Root: SourceOf(root)}
	c := &Compiler{report: &report{}}
	tree := c.run(doc, variables)
	if tree == nil {
		return nil, c.report
	}
	for _, v := range c.scope.variables {
		doc.Variables = append(doc.Variables, v.key)
	}
	return tree, nil
}

type Compiler struct {
	*program
	*report
	checking   bool // only problems are wanted, so node types need no code
	dryRun     bool // components need no code either
	alone      bool // the root stands without its children, for its hooks
	building   *Instr
	extraMasks []*int
	declared   int
	written    []int // the columns of variables that nodes may write
	Copies     copies
	overLimit  bool
}

// run returns nil if there are errors, its own or earlier ones in the report.
func (c *Compiler) run(doc *document, needed []Variable) *Tree {
	c.program = &program{document: doc, scope: &scope{document: doc}, receivers: map[string][]*Slot{}}
	top := &Instr{scope: c.scope}
	for _, k := range doc.Variables {
		c.declare(top, k)
	}
	for _, v := range needed {
		c.declare(top, v.declaration())
	}
	c.compile(doc.Root, nil, c.scope, 0, 1)
	c.declareSquad(top)
	c.limit(len(c.Columns) > model.MaxColumns, "keeps more than %d values for each agent", model.MaxColumns)
	c.limit(c.Copies.excessive(), "copies more than %d MiB into each agent's variables", maxCopiedMiB)
	if c.Errors > 0 {
		return nil
	}
	c.linkTokens()
	c.pinned = slices.ContainsFunc(c.Columns, func(col column) bool { return !col.shared() && pinned.ByType(col.typ) })
	c.masks = len(c.Nodes)
	for _, index := range c.extraMasks {
		*index = c.masks
		c.masks++
	}
	c.base = &Tree{program: c.program}
	return c.base
}

func (c *Compiler) compile(s *spec, parent *Instr, in *scope, place, depth int) *Instr {
	n := &Instr{Index: len(c.Nodes), parent: parent, Place: place, Spec: s, scope: in}
	c.limit(len(c.Nodes) >= model.MaxNodes, "has more than %d nodes", model.MaxNodes)
	c.limit(depth > model.MaxDepth, "is more than %d levels deep", model.MaxDepth)
	if c.overLimit {
		return n
	}
	c.Nodes = append(c.Nodes, n)
	if s == nil {
		c.Fail(n, "the node is nil")
		return n
	}
	params, sound := c.bindParams(n)
	if s.Call != nil && s.Call.Callee != nil {
		n.Children = []*Instr{c.compile(s.Call.Callee.Root, n, c.enter(n), 0, depth+1)}
	}
	for i, child := range s.Children {
		n.Children = append(n.Children, c.compile(child, n, in, i, depth+1))
	}
	n.Listens = slices.ContainsFunc(n.Children, func(child *Instr) bool { return child.Listens })
	if sound = c.countChildren(n) && sound; sound && !c.overLimit {
		if n.op = c.build(n, params); len(n.computed) > 0 {
			n.ticked = computing{}
		} else {
			n.ticked = n.op
		}
	}
	return n
}

func (c *Compiler) countChildren(n *Instr) (fit bool) {
	k, count := n.Spec.Kind, len(n.Spec.Children)
	switch fewest, most := k.Children(); {
	case c.alone || !k.Category.Branches() || count >= fewest && count <= most:
		return true
	case k.Category == model.Decorator:
		c.Fail(n, "a decorator needs one child, not %d", count)
	case !c.overLimit:
		c.Fail(n, "%s needs %d to %d children, not %d", k.Name, fewest, most, count)
	}
	return false
}

func (c *Compiler) limit(exceeded bool, format string, limit int) {
	if exceeded && !c.overLimit {
		c.overLimit = true
		var at origin
		if c.Root != nil {
			at = c.Root.Origin
		}
		c.Add(model.Problem{Tree: c.Name, Message: "the tree " + fmt.Sprintf(format, limit) + ", counting each subtree at each call"}, at)
	}
}

func (c *Compiler) build(n *Instr, params reflect.Value) Op {
	k := n.Spec.Kind
	c.serial, c.onRequest = c.serial || k.Serial, c.onRequest || k.OnRequest
	switch {
	case k.Code != nil:
		c.building = n
		return k.Code.(builder)(c, n, params)
	case k.Unknown:
	case k.Placeholder:
		c.Complain(n, origin{}, c.checking, "%q is a placeholder for a %s that Thicket lacks, and cannot run; replace it", k.Name, k.Category)
	case !c.checking:
		c.Fail(n, "%q is only described by a catalog file; add the Go code that implements it to the catalog", k.Name)
	}
	return nil
}

// reserveMask gives a node a set of agents of its own. *index is set when the tree is complete.
func (c *Compiler) reserveMask(index *int) { c.extraMasks = append(c.extraMasks, index) }

func (c *Compiler) Fail(n *Instr, format string, args ...any) {
	c.Complain(n, origin{}, false, format, args...)
}

// Complain reports a problem at a place within a node, or at the node itself if at is zero.
func (c *Compiler) Complain(n *Instr, at origin, warning bool, format string, args ...any) {
	p := model.Problem{Tree: n.scope.Name, Warning: warning}
	if !c.Full() {
		p.Message = fmt.Sprintf(format, args...)
		if n.Spec != nil || n.parent != nil {
			p.Path = n.pathBelow(n.scope.call)
		}
	}
	if n.Spec != nil {
		at = at.Or(n.Spec.Origin)
	}
	c.Add(p, at)
}
