package eval

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/thicket/thicket/internal/tree/value"
)

// Draft is the variables of an agent that has not started. Reading them changes nothing in its world, and what is
// written through a pointer, a slice or a map can be copied to the agent later.
type Draft struct{ chunk *Chunk }

// The rows of a draft: the one that is handed out, and what that held when it was last copied.
const shownRow, copiedRow Row = 0, 1

// NewDraft returns nil if the tree and the board disagree about the type of a variable.
func NewDraft(tree *Tree, board *Board) *Draft {
	c, err := newChunk(tree, board, 2, func(k *key) (any, error) { return board.peek(k, true) })
	if err != nil {
		return nil
	}
	c.Add(tree)
	c.Add(tree)
	return &Draft{c}
}

// Agent returns the variables.
func (d *Draft) Agent() *Agent { return d.chunk.Agent(shownRow) }

func (d *Draft) changes(yield func(column int) bool) {
	for i, col := range d.chunk.Program.Columns {
		if col.variable != nil && !col.shared() && !unchanged(d.chunk.Cell(i, shownRow), d.chunk.Cell(i, copiedRow)) && !yield(i) {
			return
		}
	}
}

// Changed reports whether anything has been written since the last copy.
func (d *Draft) Changed() bool {
	for range d.changes {
		return true
	}
	return false
}

// CopyChanges gives what has been written to an agent of the same tree.
func (d *Draft) CopyChanges(to *Chunk, row Row) {
	for i := range d.changes {
		value.Copy(to.Cell(i, row), d.chunk.Cell(i, shownRow))
		value.Copy(d.chunk.Cell(i, copiedRow), d.chunk.Cell(i, shownRow))
	}
}

// unchanged is equalValues, except that a NaN or a function is the same as itself.
func unchanged(a, b reflect.Value) bool {
	return equalValues(a, b) || !equalValues(b, value.Clone(b)) && fmt.Sprintf("%#v", a) == fmt.Sprintf("%#v", b)
}

// draftCell is a world-wide variable that has been looked at, but not declared.
type draftCell struct {
	*key
	cell   any
	ofTree bool // whose default counts for more than that of a Var in Go
}

func (d draftCell) changed() bool { return !unchanged(reflect.ValueOf(d.cell).Index(0), d.Initial) }

// peek is declare for a reader: the board gets the variable only if it is then written to.
func (b *Board) peek(k *key, ofTree bool) (any, error) {
	if b.cells[k.Name.Value()] == nil {
		b.Settle()
	}
	if b.cells[k.Name.Value()] != nil {
		return b.declare(k)
	}
	if i := slices.IndexFunc(b.drafts, func(d draftCell) bool { return d.ofTree && d.Name == k.Name && d.Type == k.Type }); i >= 0 {
		return b.drafts[i].cell, nil
	}
	if b.draftOf(k) == nil {
		b.drafts = append(b.drafts, draftCell{k, newCell(k), ofTree})
	}
	return b.draftOf(k), nil
}

func (b *Board) draftOf(k *key) any {
	for _, d := range b.drafts {
		if d.key == k || d.Name == k.Name && d.Type == k.Type && unchanged(d.Initial, k.Initial) {
			return d.cell
		}
	}
	return nil
}

// Settle declares the drafts that have been written to.
func (b *Board) Settle() {
	for _, d := range b.drafts {
		if name := d.Name.Value(); b.cells[name] == nil && d.changed() {
			b.keep(name, d.cell)
		}
	}
}

// ForgetDrafts drops the variables that have only been looked at.
func (b *Board) ForgetDrafts() { b.drafts = nil }
