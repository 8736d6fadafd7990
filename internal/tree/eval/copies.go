package eval

import (
	"reflect"

	"github.com/thicket/thicket/internal/tree/value"
)

// An agent's variables may take maxCopiedMiB, or timesWritten what the values in the tree take if that is more.
const (
	maxCopiedMiB = 4
	timesWritten = 4
)

// copies counts the bytes that a tree copies into each agent's variables. A value is written once, but is copied
// for each call of its subtree, so a few small files could ask for gigabytes.
type copies struct {
	sizes            map[reflect.Value]int64 // of the values written
	largest          map[int]int64           // by column
	written, byAgent int64
}

// Give notes that a variable can get a literal, or the value of another variable.
func (c *copies) Give(to *Slot, from Binding) {
	if c.sizes == nil {
		c.sizes, c.largest = map[reflect.Value]int64{}, map[int]int64{}
	}
	size, known := c.sizes[from.Literal]
	if from.Variable != nil {
		size = c.largest[from.Variable.Column]
	} else if !known && from.Literal.IsValid() {
		size = value.Size(from.Literal)
		c.sizes[from.Literal], c.written = size, c.written+size
	}
	if more := size - c.largest[to.Column]; more > 0 {
		if c.largest[to.Column] = size; !to.shared {
			c.byAgent += more
		}
	}
}

func (c *copies) excessive() bool { return c.byAgent > max(maxCopiedMiB<<20, timesWritten*c.written) }
