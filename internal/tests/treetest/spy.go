package treetest

import (
	"sync"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/ecs"
)

// ID is the component that holds a watched entity's number in the script.
var ID = donburi.NewComponentType[int]().SetName("ID")

// Spy builds trees whose leaves follow a script, and records what is done to them.
type Spy struct {
	Script Script
	// Frame is passed to the script. The test advances it.
	Frame int
	// Parallel declares leaves parallel where their rung allows.
	Parallel bool
	// Meddle, if set, is called after each event from which a leaf may touch anything.
	Meddle func(a *ecs.Agent, e Event)
	// Leaf, if set, builds the actions and conditions in place of the spy's own.
	Leaf func(n *Node) bt.Node
	// Faults makes some calls panic, and some send commands.
	Faults Faults

	logs map[donburi.Entity]*log

	mu     sync.Mutex
	raised []*fault
	sent   []*order
}

type log struct{ events []Event }

// Watch gives an entity, which must have ID, a number and a log.
func (s *Spy) Watch(entry *donburi.Entry, agent int) {
	if s.logs == nil {
		s.logs = map[donburi.Entity]*log{}
	}
	ID.SetValue(entry, agent)
	s.logs[entry.Entity()] = &log{}
}

// Events returns an entity's events since the last Take. They are valid until the next tick after a Take.
func (s *Spy) Events(e donburi.Entity) []Event { return s.logs[e].events }

// Take is Events, and empties the log.
func (s *Spy) Take(e donburi.Entity) []Event {
	l := s.logs[e]
	events := l.events
	l.events = events[:0]
	return events
}

// Build turns a description into nodes. It panics on an unknown type.
func (s *Spy) Build(n *Node) bt.Node {
	if n.Label != "" {
		return bt.Named(n.Label, s.build(n))
	}
	return s.build(n)
}

func (s *Spy) build(n *Node) bt.Node {
	var children []bt.Node
	for _, child := range n.Children {
		children = append(children, s.Build(child))
	}
	switch n.Type {
	case Action, Condition, Marker:
		return s.leaf(n)
	case "Sequence":
		return bt.Sequence(children...)
	case "Selector":
		return bt.Selector(children...)
	case "MemSequence":
		return bt.MemSequence(children...)
	case "MemSelector":
		return bt.MemSelector(children...)
	case "Parallel":
		return bt.Parallel(bt.Thresholds{Success: n.Success, Failure: n.Failure}, children...)
	case "Random":
		return withFallback(n, bt.WeightedRandom(n.Weights, children...))
	case "If":
		return bt.If(children[0], children[1], children[2:]...)
	case "States":
		return bt.States(transitionsOf(n), children...)
	case "When":
		return bt.When(n.Event, children[0])
	case "Limit":
		return bt.Limit(n.Times, children[0])
	case "Token":
		return bt.Token(n.Event, TokenCount, children[0])
	case "Check":
		return bt.Check(n.Gate.param())
	case "Succeed":
		return bt.Succeed()
	case "Fail":
		return bt.Fail()
	case OwnSelector:
		return ownSelector.With(ecs.None{}, children...)
	case OwnRetry:
		return ownRetry.With(ecs.None{}, children[0])
	case "Utility":
		choices := make([]bt.Choice, len(children))
		for i, child := range children {
			choices[i] = bt.Scored(s.scorer(n.Scores[i]), child)
		}
		return withFallback(n, bt.Utility(n.Margin, choices...))
	case "Subtree":
		return bt.Subtree(bt.MustCompile(n.Tree, children[0]))
	case "Invert":
		return bt.Invert(children[0])
	case "ForceSuccess":
		return bt.ForceSuccess(children[0])
	case "ForceFailure":
		return bt.ForceFailure(children[0])
	case "UntilSuccess":
		return bt.UntilSuccess(children[0])
	case "UntilFailure":
		return bt.UntilFailure(children[0])
	case "Repeat":
		return bt.Repeat(n.Times, children[0])
	case "Retry":
		return bt.Retry(n.Times, children[0])
	case "Wait":
		return bt.Wait(n.Duration)
	case "Sleep":
		return bt.Sleep(n.Duration)
	case "WaitForEvent":
		return bt.WaitForEvent(n.Event)
	case "OnEvent":
		return bt.OnEvent(n.Event)
	case "Timeout":
		return bt.Timeout(n.Duration, children[0])
	case "Cooldown":
		return bt.Cooldown(n.Duration, children[0])
	}
	panic("treetest: unknown node type " + n.Type)
}
