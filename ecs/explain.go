package ecs

import (
	"slices"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/internal/world"
	"github.com/thicket/thicket/internal/world/record"
)

// recording tells a game's own timelines from the other watchers.
type recording struct{ *record.Timeline }

// Record keeps an agent's last 3,600 frames for [World.Explain], until stop is called. It changes nothing that the agent does.
// Call it and stop between frames.
func (w *World) Record(e donburi.Entity) (stop func()) {
	if e == donburi.Null {
		return func() {}
	}
	return w.watch(recording{record.NewTimeline(w.state(), e, nil)})
}

func (w *World) watch(watcher world.Watcher) (stop func()) {
	w.state().AddWatcher(watcher)
	return func() { w.state().RemoveWatcher(watcher) }
}

// Explain says why an agent does what it does: each node that its latest tick reached, with the result and the values that it read.
// That takes an earlier [World.Record]; without, it lists only the nodes that are running. The text is for people, and may be reworded.
func (w *World) Explain(e donburi.Entity) string { return w.ExplainFrame(e, w.state().Frame) }

// ExplainFrame is [World.Explain] for a past [World.Frame].
func (w *World) ExplainFrame(e donburi.Entity, frame uint64) string {
	frame = min(frame, w.state().Frame)
	for _, watcher := range w.state().Watchers {
		if r, ok := watcher.(recording); ok && r.Entity == e {
			return r.Explain(frame)
		}
	}
	return record.NewTimeline(w.state(), e, nil).Explain(frame) + "\nFor the reasons, call Record before the tick."
}

// NodeEvent is what became of one node for one agent.
type NodeEvent struct {
	Entity donburi.Entity
	Node   bt.NodeInfo
	// Status is what the node returned, unless it was Halted.
	Status bt.Status
	// Entered says that the node was not running before, and Halted that it was interrupted.
	Entered, Halted bool
}

// ObserveAgent tells a function of each node that is ticked or halted for an agent, children before parents, until stop is called.
// The function is called on the world's goroutine when the tick is over, so it may do anything.
func (w *World) ObserveAgent(e donburi.Entity, tell func(NodeEvent)) (stop func()) {
	if e == donburi.Null {
		return func() {}
	}
	return w.observe(&record.Recorder{Entity: e}, tell)
}

// ObserveTree is [World.ObserveAgent] for all agents of the tree with a name and of its kinds, the oldest first. It lasts through reloads.
func (w *World) ObserveTree(name string, tell func(NodeEvent)) (stop func()) {
	return w.observe(&record.Recorder{Tree: name}, tell)
}

func (w *World) observe(r *record.Recorder, tell func(NodeEvent)) (stop func()) {
	r.World, r.Take = w.state(), func(t record.Tick) {
		for _, e := range t.Events {
			if !slices.Contains(w.state().Watchers, world.Watcher(r)) { // tell has called stop
				return
			}
			status := [...]bt.Status{record.Succeeded: bt.Success, record.Failed: bt.Failure, record.Running: bt.Running, record.Halted: 0}[e.Outcome()]
			tell(NodeEvent{t.Entity, bt.NodeInfo(t.Chunk.Tree.Node(e.Node())), status, e.Entered(), e.Outcome() == record.Halted})
		}
	}
	return w.watch(r)
}
