package bench

import (
	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
)

// A lean classic engine: an object for each node, which holds that node's state for one agent.
// Leaves without state are shared between agents, and entries are cached, so that no query runs.

// pointerNode is a node of one agent's tree. The mind is nil if the tree has no variables, timers or draws.
type pointerNode interface {
	tick(entry *donburi.Entry, m *pointerMind) bt.Status
	halt()
}

type pointerAgent struct {
	entry *donburi.Entry
	root  pointerNode
}

type pointerAgents struct{ agents []pointerAgent }

func (p *pointerAgents) add(entry *donburi.Entry, root pointerNode) {
	p.agents = append(p.agents, pointerAgent{entry, root})
}

func (p *pointerAgents) tick() {
	for _, a := range p.agents {
		a.root.tick(a.entry, nil)
	}
}

type pointerCondition func(*donburi.Entry) bool

func (c pointerCondition) tick(entry *donburi.Entry, _ *pointerMind) bt.Status {
	return bt.SuccessIf(c(entry))
}
func (pointerCondition) halt() {}

type pointerAction func(*donburi.Entry) bt.Status

func (a pointerAction) tick(entry *donburi.Entry, _ *pointerMind) bt.Status { return a(entry) }
func (pointerAction) halt()                                                 {}

// pointerChain is a Sequence or a Selector.
type pointerChain struct {
	children []pointerNode
	running  int32 // index of the running child, or -1
	onward   bt.Status
}

func pointerSequence(children ...pointerNode) pointerNode {
	return &pointerChain{children: children, running: -1, onward: bt.Success}
}

func pointerSelector(children ...pointerNode) pointerNode {
	return &pointerChain{children: children, running: -1, onward: bt.Failure}
}

func (c *pointerChain) tick(entry *donburi.Entry, m *pointerMind) bt.Status {
	for i, child := range c.children {
		status := child.tick(entry, m)
		if status == c.onward {
			continue
		}
		if int(c.running) > i {
			c.children[c.running].halt()
		}
		c.running = -1
		if status == bt.Running {
			c.running = int32(i)
		}
		return status
	}
	c.running = -1
	return c.onward
}

func (c *pointerChain) halt() {
	if c.running >= 0 {
		c.children[c.running].halt()
		c.running = -1
	}
}
