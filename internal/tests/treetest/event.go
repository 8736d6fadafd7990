package treetest

import (
	"fmt"
	"maps"

	"github.com/thicket/thicket/bt"
)

// Kind is what was done to a leaf.
type Kind string

// The kinds of event.
const (
	Tick  Kind = "tick"
	Halt  Kind = "halt"
	Enter Kind = "enter"
	Exit  Kind = "exit"
)

// Event is one call into a spy leaf for one agent.
type Event struct {
	Kind     Kind
	Leaf     *Node
	Status   bt.Status // of a tick; 0 if it panicked before it gave one
	Panicked bool      // of a tick
	Entering bool      // of a tick
	State    int       // the ticks of this run before the call; 0 on a rung without state
}

// String shows the event briefly.
func (e Event) String() string {
	if e.Panicked {
		return fmt.Sprintf("%s#%d=%v,panic(entering:%v)", e.Leaf.Leaf, e.State, e.Status, e.Entering)
	}
	if e.Kind == Tick {
		return fmt.Sprintf("%s#%d=%v(entering:%v)", e.Leaf.Leaf, e.State, e.Status, e.Entering)
	}
	return fmt.Sprintf("%s:%s#%d", e.Kind, e.Leaf.Leaf, e.State)
}

// Ledger checks, knowing nothing of the tree, that one agent's actions get the hooks that they are owed.
// The zero Ledger is ready to use.
type Ledger struct{ running, entered map[*Node]bool }

// Add books events, and reports the first that was not owed.
func (l *Ledger) Add(events []Event) error {
	if l.running == nil {
		l.running, l.entered = map[*Node]bool{}, map[*Node]bool{}
	}
	for _, e := range events {
		if !e.Leaf.Rung.hooked() {
			continue
		}
		running, entered := l.running[e.Leaf], l.entered[e.Leaf]
		var owed bool
		switch e.Kind {
		case Tick:
			owed, running = e.Entering != running, e.Status == bt.Running || e.Status == 0 && running
		case Halt:
			owed, running = running, false
		case Enter:
			owed, entered = running && !entered, true
		case Exit:
			owed, entered = entered && !running, false
		}
		if !owed {
			return fmt.Errorf("%v was not owed, in %v", e, events)
		}
		l.running[e.Leaf], l.entered[e.Leaf] = running, entered
		if !running && !entered {
			delete(l.running, e.Leaf)
			delete(l.entered, e.Leaf)
		}
	}
	return nil
}

// Clone returns a ledger that is owed the same.
func (l *Ledger) Clone() Ledger { return Ledger{maps.Clone(l.running), maps.Clone(l.entered)} }

// Settled reports an action that is still owed a finish, a halt or an exit.
func (l *Ledger) Settled() error {
	for leaf, running := range l.running {
		if running || l.entered[leaf] {
			return fmt.Errorf("%s is left running (%v) or entered (%v)", leaf.Leaf, running, l.entered[leaf])
		}
	}
	return nil
}
