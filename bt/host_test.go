package bt_test

import (
	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/internal/base/clock"
	"github.com/thicket/thicket/internal/tree/eval"
	"github.com/thicket/thicket/internal/tree/expr"
)

// bareHost is a host without entities, in which a fault is a panic.
type bareHost struct{ eval.Unobservant }

func (bareHost) Rate() clock.Rate                                 { return clock.Rate{} }
func (bareHost) Seed(bt.Row) uint64                               { return 1 }
func (bareHost) ExprWorld() expr.World                            { return nil }
func (bareHost) Signal(*eval.Batch, bt.Row, expr.ID, string, any) {}
func (bareHost) CaughtUp(agents eval.Mask) eval.Mask              { return agents }
func (bareHost) Caught(_ eval.NodeInfo, _ eval.Mask, value any)   { panic(value) }

func engine(tree *bt.Tree) *eval.Tree { return (*eval.Tree)(tree) }

func literals[T any](tree *bt.Tree) (all []T) {
	for _, value := range engine(tree).Literals() {
		if v, ok := value.(T); ok {
			all = append(all, v)
		}
	}
	return all
}
