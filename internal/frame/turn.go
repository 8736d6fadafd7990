package frame

import (
	"time"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/internal/base/clock"
	"github.com/thicket/thicket/internal/world"
)

// Act is the frame of one agent. Package step stands in for steering and moving. It reports whether the turn was used.
func (f *Frame) Act(e donburi.Entity) (used bool) {
	w := f.world
	if w.ReadTerrain(); w.Closed || !w.Ticking && !f.holdGrid() {
		return false
	} else if !w.Ticking { // which Turn refuses
		defer w.Lease.Leave()
	}
	defer w.Stopwatch.Stop(world.Thinking, w.Stopwatch.Start())
	faults := f.trees.Turn("Act", func() {
		if w.ByTurns = true; !f.trees.Enlist(e) {
			return
		}
		w.Turn.Agent, w.Turn.Used, w.Acts = e, false, w.Acts+1
		defer func() { w.Turn.Agent = donburi.Null }()
		f.senses.Hear()
		f.senses.LookFor(e)
		f.trees.Act()
		used = w.Turn.Used
	})
	f.trees.Report(append(faults, f.trees.SeeOff()...))
	return used
}

// EndRound is the part of a frame that is nobody's turn. A round counts as a second.
func (f *Frame) EndRound() {
	w := f.world
	if clock.Check(w.Now, time.Second); w.Closed {
		return
	}
	faults := f.trees.Turn("EndRound", func() {
		w.Advance(time.Second)
		w.ForgetPlaces()
		f.trees.Admit()
		f.trees.SweepSquads()
	})
	f.trees.Report(append(faults, f.trees.SeeOff()...))
	if w.ReadTerrain(); w.Ground.Paths != nil && f.holdGrid() {
		defer w.Lease.Leave()
		f.plan()
	}
}
