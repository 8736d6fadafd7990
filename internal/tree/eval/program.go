package eval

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
	Nodes     []*Instr // depth first; the root is nodes[0]
	scope     *scope   // the root's
	masks     int      // mask i is node i's running agents; the rest belong to particular nodes
	Columns   []column
	paired    []pairedHooks
	alarms    []alarm
	tokens    []*token
	receivers map[string][]*Slot // by event
	listeners listeners
	needed    []Variable // see programKey
	serial    bool
	onRequest bool // see Kind.OnRequest
	pinned    bool // an agent keeps a value that a copy would break
	derived   derived
}

// Instr is a compiled node.
type Instr struct {
	ticked   Op // op, unless params have to be worked out first
	op       Op
	Index    int
	Children []*Instr
	parent   *Instr
	Place    int // among its siblings
	Spec     *spec
	scope    *scope
	Args     []Binding // one for each of spec.Kind.Fields
	computed []computed
	within   string // of a scoring function: where it is among its node's params
	// entersFirst says that the node cannot take over a running child, since an entry sets it up in ways that an edit cannot.
	entersFirst bool
	Listens     bool // it, or a node below it, hears events
	// SpendsEvents says that an event which one child has taken ends no WaitForEvent in a later one.
	SpendsEvents bool
	Revisits     bool // it may go back to an earlier child in one tick
}

// column is one value for each agent of a chunk.
type column struct {
	typ      reflect.Type
	variable *key   // nil for a node's own memory
	owner    *Instr // the node whose memory it is, or the Subtree whose private variable; else nil
	Slot     int    // tells a node's columns apart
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
func (n *Instr) path() string { return n.pathBelow(nil) }

// pathBelow is the path within the subtree that top calls.
func (n *Instr) pathBelow(top *Instr) string {
	var steps []string
	for ; n != nil && n != top; n = n.parent {
		name := "nil"
		if n.Spec != nil {
			name = n.Spec.Kind.Name
		}
		steps = append(steps, model.PathStep(name, n.Place, n.parent == top))
	}
	slices.Reverse(steps)
	return strings.Join(steps, "/")
}

// Memory is a column in which a node keeps one T for each agent. It is zero when an agent is added.
type Memory[T any] struct{ Column int }

func Reserve[T any](c *Compiler) Memory[T] {
	col := column{typ: reflect.TypeFor[T](), owner: c.building}
	if last := len(c.Columns) - 1; last >= 0 && c.Columns[last].variable == nil && c.Columns[last].param == "" && c.Columns[last].owner == c.building {
		col.Slot = c.Columns[last].Slot + 1
	}
	c.Columns = append(c.Columns, col)
	return Memory[T]{len(c.Columns) - 1}
}

func (m Memory[T]) In(c *Chunk) []T { return c.columns[m.Column].([]T) }
