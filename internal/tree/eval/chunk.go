package eval

import (
	"fmt"
	"reflect"

	"github.com/thicket/thicket/internal/tree/model"
	"github.com/thicket/thicket/internal/tree/value"
)

// Chunk is the running state of up to [ChunkSize] agents of one tree.
// Different chunks may be ticked at the same time if their
// trees are [Tree.Parallel].
type Chunk struct {
	Program        *program
	Masks          []Mask
	columns        []any           // for each of program.columns: a []T, or a *squadColumn
	squads         []*squadColumn  `rewind:"follow"`
	deadlineCaches []deadlineCache // one for each of program.alarms
	present        Mask
	free           Mask
	results        results
	sleepers
	mailbox
	tokenRound
	Next    []Mask          // by node: the agents that an edit has left about to enter it; nil if there are none
	resumed Mask            // have not been ticked since they were restored
	views   []*Agent        `rewind:"follow"` // by row: what Agent has handed out
	spare   []reflect.Value `rewind:"-"`      // for swap
	torn    bool            // a tick panicked, so a node may be running under a parent that is not
}

// results is the agents whose latest tick finished the tree.
type results struct{ succeeded, failed Mask }

func (r *results) set(agents, succeeded, failed Mask) {
	r.succeeded, r.failed = r.succeeded.Minus(agents).Or(succeeded), r.failed.Minus(agents).Or(failed)
}

// Result is 0 for an agent that has not been ticked, or has been halted since.
func (c *Chunk) Result(row Row) Status {
	switch {
	case c.Masks[0].Has(row):
		return Running
	case c.results.succeeded.Has(row):
		return Success
	case c.results.failed.Has(row):
		return Failure
	}
	return 0
}

// NewChunk returns an empty chunk with room for capacity agents, at most [ChunkSize].
// It fails if the tree and the board disagree about the type of a world-wide variable.
func NewChunk(tree *Tree, board *Board, capacity int) (*Chunk, error) {
	return newChunk(tree, board, capacity, board.declare)
}

// newChunk takes the way to the cells of world-wide variables.
func newChunk(tree *Tree, board *Board, capacity int, cellOf func(*key) (any, error)) (*Chunk, error) {
	p := tree.program
	capacity = min(capacity, ChunkSize)
	c := &Chunk{Program: p, Masks: make([]Mask, p.masks), columns: make([]any, len(p.Columns))}
	c.deadlineCaches = make([]deadlineCache, len(p.alarms))
	for row := range capacity {
		c.free = c.free.With(Row(row))
	}
	for i, col := range p.Columns {
		var err error
		if c.columns[i], err = c.newColumn(board, cellOf, col); err != nil {
			return nil, err
		}
	}
	return c, nil
}

func (c *Chunk) newColumn(board *Board, cellOf func(*key) (any, error), col column) (made any, err error) {
	switch col.scope() {
	case model.WorldScope:
		if made, err = cellOf(col.variable); err != nil {
			err = fmt.Errorf("tree %q: %w", c.Program.Name, err)
		}
		return made, err
	case model.SquadScope:
		return c.newSquadColumn(board, col.variable), nil
	}
	return reflect.MakeSlice(reflect.SliceOf(col.typ), c.Capacity(), c.Capacity()).Interface(), nil
}

// Runs reports whether agents of tree belong in this chunk.
func (c *Chunk) Runs(tree *Tree) bool { return tree != nil && tree.program == c.Program }

// Agents returns the rows in use.
func (c *Chunk) Agents() Mask { return c.present }

// Add starts an agent of tree in the lowest free row, or returns false if the chunk is full.
// It panics unless [Chunk.Runs] is true of tree.
func (c *Chunk) Add(tree *Tree) (Row, bool) {
	if !c.Runs(tree) {
		panic("thicket: Chunk.Add was given another tree")
	}
	if c.free.Empty() {
		return 0, false
	}
	row := c.free.first()
	c.present = c.present.With(row)
	c.free = c.free.Minus(c.present)
	c.setDefaults(row)
	for _, s := range tree.settings {
		value.Copy(c.Cell(c.Program.scope.find(s.Key.Name).Column, row), s.Value)
	}
	return row, true
}

func (c *Chunk) setDefaults(row Row) {
	for i, col := range c.Program.Columns {
		if col.variable != nil && !col.shared() {
			value.Copy(c.Cell(i, row), col.variable.Initial)
		}
	}
}

// release frees rows that have been halted, and zeroes them so that they hold on to nothing.
func (c *Chunk) release(rows []Row, set Mask) {
	for i, col := range c.Program.Columns {
		if !col.shared() {
			for _, row := range rows {
				c.Cell(i, row).SetZero()
			}
		}
	}
	for i := range c.Masks {
		c.Masks[i] = c.Masks[i].Minus(set)
	}
	c.forgetNews(set)
	c.results.set(set, Mask{}, Mask{})
	for i := 0; c.views != nil && i < len(rows); i++ {
		if view := c.views[rows[i]]; view != nil {
			*view, c.views[rows[i]] = Agent{}, nil
		}
	}
	c.present, c.asleep = c.present.Minus(set), c.asleep.Minus(set)
	c.free = c.free.Or(set)
}

func (c *Chunk) Cell(column int, row Row) reflect.Value {
	if squads, ok := c.columns[column].(*squadColumn); ok {
		return squads.cell(c, row).value
	}
	return reflect.ValueOf(c.columns[column]).Index(int(row))
}

// Agent returns the blackboard of a row, with the variables of the tree's root. It follows the agent to
// another row or tree, and has no variables once the agent has been removed.
func (c *Chunk) Agent(row Row) *Agent {
	if !c.present.Has(row) {
		return &Agent{chunk: c, scope: c.Program.scope, row: row}
	}
	if c.views == nil || c.views[row] == nil {
		c.show(row, &Agent{})
	}
	return c.views[row]
}

// show aims a blackboard at a row. It may be nil.
func (c *Chunk) show(row Row, view *Agent) {
	if view != nil {
		*view = Agent{chunk: c, scope: c.Program.scope, row: row}
		if c.views == nil {
			c.views = make([]*Agent, c.Capacity())
		}
	}
	if c.views != nil {
		c.views[row] = view
	}
}

// forgetNews drops all that lasts until an agent's next tick.
func (c *Chunk) forgetNews(agents Mask) {
	c.forgetEvents(agents)
	c.forgetTurns(agents)
}

func (c *Chunk) forgetTurns(agents Mask) {
	if c.resumed = c.resumed.Minus(agents); c.Next == nil {
		return
	}
	var left Mask
	for i := range c.Next {
		c.Next[i] = c.Next[i].Minus(agents)
		left = left.Or(c.Next[i])
	}
	if left.Empty() {
		c.Next = nil
	}
}

// Running returns the agents for which the node at an index is running.
func (c *Chunk) Running(node int) Mask { return c.Masks[node] }

// Action returns the first leaf that is running for a row, or false if the tree is not running.
func (c *Chunk) Action(row Row) (NodeInfo, bool) {
	var deepest *Instr
	for level := c.Program.Nodes[:1]; len(level) > 0; {
		n := level[0]
		if level = level[1:]; c.Masks[n.Index].Has(row) {
			deepest, level = n, n.Children
		}
	}
	return NodeInfo{deepest}, deepest != nil && len(deepest.Children) == 0
}

// Variable returns a pointer to a row's value of one of [Tree.Variables].
func (c *Chunk) Variable(v VariableInfo, row Row) any {
	if v.World {
		row = 0
	}
	return c.Cell(v.column, row).Addr().Interface()
}

// Param returns a pointer to the value that a node's parameter has for a row, for display,
// or nil if the node has no such parameter. Do not write through it.
func (c *Chunk) Param(node int, name string, row Row) any {
	n := c.Program.Nodes[node]
	for i, f := range n.Spec.Kind.Fields {
		switch b := n.Args[i]; {
		case f.Name != name:
		case b.Variable != nil:
			return c.Cell(b.Variable.Column, row&b.Variable.Rows).Addr().Interface()
		case b.Literal.CanAddr():
			return b.Literal.Addr().Interface()
		}
	}
	return nil
}

// Free returns the rows that are not in use.
func (c *Chunk) Free() Mask { return c.free }
