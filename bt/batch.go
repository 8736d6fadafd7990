package bt

import "github.com/thicket/thicket/internal/tree/eval"

// ChunkSize is the most agents that one batch has.
const ChunkSize = eval.ChunkSize

// Row is an agent's place in its batch. It indexes everything that the batch hands out.
type Row = eval.Row

// Rows is a batch of agents: an *ecs.Batch.
type Rows = eval.Rows

// Values is a parameter's value for each row of a batch.
type Values[T any] eval.Values[T]

// At returns the value for one row.
func (v Values[T]) At(row Row) T { return eval.Values[T](v).At(row) }

// Cells is a variable for each row of a batch.
type Cells[T any] eval.BatchCells[T]

// At returns the variable of one row. It panics if the row is not one of the batch's.
func (c Cells[T]) At(row Row) *T { return eval.BatchCells[T](c).At(row) }

// Mask is a set of rows. The zero Mask is empty.
type Mask eval.Mask

// MaskOf returns the set of some rows.
func MaskOf(rows []Row) Mask { return Mask(eval.MaskOf(rows)) }

// Has reports whether a row is in the set.
func (m Mask) Has(row Row) bool { return eval.Mask(m).Has(row) }

// Empty reports whether the set has no rows.
func (m Mask) Empty() bool { return eval.Mask(m).Empty() }

// Rows lists the set in rising order, in buffer.
func (m Mask) Rows(buffer *[ChunkSize]Row) []Row { return eval.Mask(m).Rows(buffer) }

// Evaluate works out a param that has the tag read:"demand", for some agents of a batch. A leaf can change what the expression
// reads and call it again, to score one candidate after another. It returns the agents for which it reads something absent.
func Evaluate(p *Param[float64], batch Rows, agents Mask, into *[ChunkSize]float64) (absent Mask) {
	return Mask(eval.Evaluate((*eval.Param[float64])(p), batch, eval.Mask(agents), into))
}
