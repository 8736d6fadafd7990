package bt

import (
	"slices"
	"time"
)

// sharer is an op that needs a say in which of its children go on after an edit.
// Without one, each agent keeps the first child that it can, and may have none.
type sharer interface {
	// share calls carry for each child, and returns those of agents for which the node itself must start again.
	share(t *transfer, n *instr, agents Mask) (restart Mask)
}

// stepper is an op that takes its children in turn, and does not look back at those that it has passed.
type stepper interface{ takesSteps() }

// measured is an op whose memory depends on its first param, a duration or a count.
type measured interface {
	// remeasure adapts some agents' memory to the param, which was old, or nil if that is not known.
	remeasure(t *transfer, n *instr, agents Mask, old *int64)
	// begin sets the memory up as an entry would, for agents whose running child has been put under the node.
	begin(t *transfer, agents Mask)
}

// moveRunning finds from the leaves up what each node could go on with, and then decides from the root down.
func (t *transfer) moveRunning() {
	nodes := t.chunk.program.nodes
	all := make([]Mask, 3*len(nodes))
	t.was, t.busy, t.possible = all[:len(nodes)], all[len(nodes):2*len(nodes)], all[2*len(nodes):]
	t.noteAlarms()
	for i, n := range slices.Backward(nodes) {
		if old := t.edited.match[i]; old != none && t.readable(n, old) {
			t.was[i] = t.before.masks[old]
		}
		if len(n.children) == 0 && !n.spec.Kind.Category.Branches() {
			t.busy[i] = t.was[i]
		}
		t.possible[i] = t.busy[i]
		for _, child := range n.children {
			t.busy[i] = t.busy[i].Or(t.reachable(n, child, t.busy))
			t.possible[i] = t.possible[i].Or(t.was[i]).Or(t.reachable(n, child, t.possible))
		}
		if n.entersFirst {
			t.busy[i], t.possible[i] = t.busy[i].And(t.was[i]), t.possible[i].And(t.was[i])
		}
	}
	t.carry(nodes[0], t.possible[0])
}

// readable reports whether a node can go on with the memory that it had.
func (t *transfer) readable(n *instr, old int) bool {
	if slices.Contains(t.unreadable, old) {
		return false
	}
	if _, ok := n.op.(action); !ok || t.before.masks[old].Empty() {
		return true
	}
	state := t.memoryOf(old, 0)
	return state == none || t.before.program.columns[state].typ == n.op.(action).stateType()
}

// reachable returns those of a child's set for which its parent could go on with it. One that takes steps in turn, and was
// not running, may not pass over any, unless they came before the child already.
func (t *transfer) reachable(n, child *instr, sets []Mask) Mask {
	if _, steps := n.op.(stepper); !steps || child.place == 0 {
		return sets[child.index]
	}
	before, old := t.originOf(n.children[child.place-1]), t.originOf(child)
	if before != none && old > before && slices.Contains([]int{before, t.from.Nodes[before].Parent}, t.from.Nodes[old].Parent) {
		return sets[child.index]
	}
	return sets[child.index].And(t.was[n.index])
}

// originOf returns the old node that a new one is, or is a new decorator of; or none.
func (t *transfer) originOf(n *instr) int {
	for t.edited.match[n.index] == none && len(n.children) == 1 {
		n = n.children[0]
	}
	return t.edited.match[n.index]
}

// carry leaves a node running for some agents, which must be possible, and deals with all below it.
func (t *transfer) carry(n *instr, agents Mask) {
	c, old := t.chunk, t.edited.match[n.index]
	if op, ok := n.op.(measured); ok && len(n.computed) == 0 { // an expression is known only at the next entry
		if agents, amount := t.retuned(n); !agents.Empty() {
			op.remeasure(t, n, agents, amount)
		}
		op.begin(t, agents.Minus(t.was[n.index]))
	}
	if op, ok := n.op.(sharer); ok {
		restart := op.share(t, n, agents)
		if agents = agents.Minus(restart); n.parent != nil {
			if _, chooses := n.parent.op.(sharer); chooses {
				t.makeNext(n, restart)
			}
		}
	} else {
		t.shareOut(n, agents)
	}
	c.masks[n.index] = agents
	if leaf, ok := n.op.(action); ok && old != none {
		retuned, _ := t.retuned(n)
		t.makeNext(n, agents.And(retuned.Or(t.wasNext(old))))
		active, entered := leaf.ledger()
		if before := t.from.Nodes[old]; active != 0 {
			if c.masks[active] = agents; before.Active != 0 {
				c.masks[active] = agents.And(t.before.masks[before.Active])
			}
			if entered != 0 && before.Entered != 0 {
				c.masks[entered] = agents.And(t.before.masks[before.Entered])
			}
		}
	}
}

// retuned returns the agents for which a node's params have changed, and the duration or count that they had, if it is known.
func (t *transfer) retuned(n *instr) (agents Mask, amount *int64) {
	old := t.edited.match[n.index]
	if old == none {
		return Mask{}, nil
	}
	if before := t.from.Nodes[old]; before.Params != t.edited.nodes[n.index].Params {
		return t.chunk.present, before.Amount
	}
	for i := 0; t.renewed != nil && i < len(n.args); i++ {
		if v := n.args[i].variable; v != nil && !t.renewed[v.column].agents.Empty() {
			if agents = agents.Or(t.renewed[v.column].agents); i == 0 && t.renewed[v.column].old.CanInt() {
				amount = new(int64)
				*amount = t.renewed[v.column].old.Int()
			}
		}
	}
	return agents, amount
}

// makeNext has a parent go on with a node. For an action that is running, it is the mark of [Batch.Edited].
func (t *transfer) makeNext(n *instr, agents Mask) {
	if !agents.Empty() {
		next := t.chunk.nextAt(n.index)
		*next = next.Or(agents)
	}
}

// wasNext returns the agents that an earlier edit had left about to enter an old node.
func (t *transfer) wasNext(old int) Mask {
	if old == none || t.before.next == nil {
		return Mask{}
	}
	return t.before.next[old]
}

// remembered returns the whole number that an old node kept in a slot, or 0 if it kept none.
func (t *transfer) remembered(old, slot int) func(Row) int64 {
	column := t.memoryOf(old, slot)
	return func(row Row) int64 {
		if old == none || column == none || !t.before.cell(column, row).CanInt() {
			return 0
		}
		return t.before.cell(column, row).Int()
	}
}

// shareOut gives each agent to one child, by choice one with a running leaf, and returns those that get none.
func (t *transfer) shareOut(n *instr, agents Mask) (left Mask) {
	left = agents
	for _, child := range n.children {
		left = left.Minus(t.reachable(n, child, t.busy))
	}
	busy := agents.Minus(left)
	for _, child := range n.children {
		own, idle := busy.And(t.reachable(n, child, t.busy)), left.And(t.reachable(n, child, t.possible))
		busy, left = busy.Minus(own), left.Minus(idle)
		t.carry(child, own.Or(idle))
	}
	return left
}

// noteAlarms finds when the old tree's timers would have woken each sleeper, before any of them is changed.
func (t *transfer) noteAlarms() {
	if t.before.asleep.Empty() {
		return
	}
	t.alarms = slices.Repeat([]time.Duration{never}, ChunkSize)
	for i, col := range t.from.Columns {
		if deadlines, ok := t.before.columns[i].([]time.Duration); ok && col.Alarm {
			for _, row := range t.rows(t.before.asleep.And(t.before.masks[col.Owner])) {
				t.alarms[row] = min(t.alarms[row], deadlines[row])
			}
		}
	}
}
