package ecs_test

import (
	"testing"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/ecs"
)

func TestABatchThatPanicsHaltsOnlyTheRunsThatItLeftOpen(t *testing.T) {
	for name, c := range map[string]struct {
		results []bt.Status // the last is given just before the panic
		halts   int
	}{
		"started":  {[]bt.Status{bt.Running}, 1},
		"finished": {[]bt.Status{bt.Running, bt.Success}, 0},
	} {
		g, halts, results := newGameWith(ecs.Options{OnFault: func(*ecs.LeafPanic) {}}), 0, c.results
		g.spawn(compile(ecs.Define(ecs.Leaf[ecs.None, ecs.None]{
			Name: "Work",
			Batch: func(b *ecs.Batch, _ *ecs.None, _ []ecs.None) {
				b.Set(b.Rows()[0], results[0])
				if results = results[1:]; len(results) == 0 {
					panic("bug")
				}
			},
			Halt: func(*ecs.Agent, *ecs.None, *ecs.None) { halts++ },
		})))
		if g.run(len(c.results)); halts != c.halts {
			t.Errorf("%s: %d halts, want %d", name, halts, c.halts)
		}
	}
}
