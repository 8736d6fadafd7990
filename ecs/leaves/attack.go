package leaves

import (
	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/ecs"
)

// Attack stands and keeps running.
func Attack() bt.Node { return attack }

var attack = ecs.Define(ecs.Leaf[ecs.None, ecs.None]{
	Name: "Attack", Doc: "Stands and attacks. Keeps running.", Parallel: true,
	Batch: func(b *ecs.Batch, _ *ecs.None, _ []ecs.None) { b.SetAll(bt.Running) },
})
