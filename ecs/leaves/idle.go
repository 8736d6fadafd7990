package leaves

import (
	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/ecs"
)

// Idle does nothing and keeps running.
func Idle() bt.Node { return idle }

var idle = ecs.Define(ecs.Leaf[ecs.None, ecs.None]{
	Name: "Idle", Doc: "Does nothing. Keeps running.", Free: true, Endless: true, Parallel: true,
	Batch: func(b *ecs.Batch, _ *ecs.None, _ []ecs.None) { b.SetAll(bt.Running) },
})
