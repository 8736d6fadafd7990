package bt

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

// give notes that a variable can get a literal, or the value of another variable.
func (c *copies) give(to *variable, from binding) {
	if c.sizes == nil {
		c.sizes, c.largest = map[reflect.Value]int64{}, map[int]int64{}
	}
	size, known := c.sizes[from.literal]
	if from.variable != nil {
		size = c.largest[from.variable.column]
	} else if !known && from.literal.IsValid() {
		size = value.Size(from.literal)
		c.sizes[from.literal], c.written = size, c.written+size
	}
	if more := size - c.largest[to.column]; more > 0 {
		if c.largest[to.column] = size; !to.shared {
			c.byAgent += more
		}
	}
}

func (c *copies) excessive() bool { return c.byAgent > max(maxCopiedMiB<<20, timesWritten*c.written) }
