package bt

import (
	"reflect"
	"slices"
	"strings"

	"github.com/thicket/thicket/internal/tree/model"
)

// program is a compiled tree: its nodes, and the layout of the state that a chunk keeps for them.
type program struct {
	*document
	base      *Tree    // the tree without settings
	nodes     []*instr // depth first; the root is nodes[0]
	scope     *scope   // the root's
	masks     int      // mask i is node i's running agents; the rest belong to particular nodes
	columns   []column
	paired    []pairedHooks
	alarms    []alarm
	tokens    []*token
	receivers map[string][]*variable // by event
	listeners listeners
	needed    []Variable // see programKey
	serial    bool
	onRequest bool // see Kind.OnRequest
	pinned    bool // an agent keeps a value that a copy would break
	derived   derived
}

// instr is a compiled node.
type instr struct {
	ticked   op // op, unless params have to be worked out first
	op       op
	index    int
	children []*instr
	parent   *instr
	place    int // among its siblings
	spec     *spec
	scope    *scope
	args     []binding // one for each of spec.Kind.Fields
	computed []computed
	within   string // of a scoring function: where it is among its node's params
	// entersFirst says that the node cannot take over a running child, since an entry sets it up in ways that an edit cannot.
	entersFirst bool
	listens     bool // it, or a node below it, hears events
	revisits    bool // it may go back to an earlier child in one tick
}

// column is one value for each agent of a chunk.
type column struct {
	typ      reflect.Type
	variable *key   // nil for a node's own memory
	owner    *instr // the node whose memory it is, or the Subtree whose private variable; else nil
	slot     int    // tells a node's columns apart
	param    string // in place of a slot, if it holds the results of that param's expression
}

func (col column) shared() bool { return col.variable != nil && col.variable.Shared() }

func (col column) scope() model.Scope {
	if col.variable == nil {
		return model.TreeScope
	}
	return col.variable.Scope
}

// path names the node by the types from the root down. It is built on demand: a deep tree's paths are large.
func (n *instr) path() string { return n.pathBelow(nil) }

// pathBelow is the path within the subtree that top calls.
func (n *instr) pathBelow(top *instr) string {
	var steps []string
	for ; n != nil && n != top; n = n.parent {
		name := "nil"
		if n.spec != nil {
			name = n.spec.Kind.Name
		}
		steps = append(steps, model.PathStep(name, n.place, n.parent == top))
	}
	slices.Reverse(steps)
	return strings.Join(steps, "/")
}

// memory is a column in which a node keeps one T for each agent. It is zero when an agent is added.
type memory[T any] struct{ column int }

func reserve[T any](c *compiler) memory[T] {
	col := column{typ: reflect.TypeFor[T](), owner: c.building}
	if last := len(c.columns) - 1; last >= 0 && c.columns[last].variable == nil && c.columns[last].param == "" && c.columns[last].owner == c.building {
		col.slot = c.columns[last].slot + 1
	}
	c.columns = append(c.columns, col)
	return memory[T]{len(c.columns) - 1}
}

func (m memory[T]) in(c *Chunk) []T { return c.columns[m.column].([]T) }
