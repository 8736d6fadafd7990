package treetest

import (
	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/ecs"
)

// The calls that can panic besides those that are events.
const (
	score    Kind = "score"
	command  Kind = "command"
	deferred Kind = "deferred"
)

// wholeBatch stands in the place of an agent's number. A batch function panics for everyone or no one in a frame,
// so that the outcome does not depend on which agents share a chunk.
const wholeBatch = -1

// Faults decides which calls panic. It is a pure function of its seed. The zero value means none.
type Faults uint64

func (f Faults) roll(kind Kind, agent int, leaf *Node, frame int) uint64 {
	return draw(uint64(f), string(kind)+leaf.Leaf, agent, frame)
}

func (f Faults) strikes(kind Kind, agent int, leaf *Node, frame int) bool {
	return f != 0 && f.roll(kind, agent, leaf, frame)%12 == 0
}

// fault is what a spy panics with.
type fault struct {
	kind     Kind
	leaf     *Node
	entity   donburi.Entity // Null for a batch
	reported int
}

// order is a command or a deferred closure.
type order struct {
	fault
	panics bool
	runs   int
}

func (s *Spy) raise(f *fault) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.raised = append(s.raised, f)
	panic(f)
}

// mayPanic is for calls that serve one agent. key is anything that tells agents apart.
func (s *Spy) mayPanic(kind Kind, key int, leaf *Node, e donburi.Entity) {
	if s.Faults.strikes(kind, key, leaf, s.Frame) {
		s.raise(&fault{kind: kind, leaf: leaf, entity: e})
	}
}

var orders = ecs.NewCommand(func(_ *ecs.World, sender donburi.Entity, run func(donburi.Entity)) { run(sender) })

// maySend sends a command or defers a closure from some calls. One in four of those panics.
func (s *Spy) maySend(a *ecs.Agent, e Event) {
	if s.Faults == 0 {
		return
	}
	roll := s.Faults.roll(command+e.Kind, e.State, e.Leaf, s.Frame)
	if roll%8 != 0 {
		return
	}
	o := &order{fault: fault{kind: command, leaf: e.Leaf, entity: a.Entity()}, panics: roll/8%4 == 0}
	s.mu.Lock()
	s.sent = append(s.sent, o)
	s.mu.Unlock()
	run := func(sender donburi.Entity) {
		if sender == o.entity {
			o.runs++
		}
		if o.panics {
			s.raise(&o.fault)
		}
	}
	if roll/32%2 == 0 {
		orders.Send(a, run)
		return
	}
	o.kind = deferred
	a.Defer(func() { run(a.Entity()) })
}
