package eval

import (
	"slices"
	"time"

	"github.com/thicket/thicket/internal/tree/migrate"
)

// childKeeper is an op that needs a say in which of its children go on after an edit.
// Without one, each agent keeps the first child that it can, and may have none.
type childKeeper interface {
	// Share calls carry for each child, and returns those of agents for which the node itself must start again.
	Share(t *Transfer, n *Instr, agents Mask) (restart Mask)
}

// stepper is an op that takes its children in turn, and does not look back at those that it has passed.
type stepper interface{ TakesSteps() }

// measured is an op whose memory depends on its first param, a duration or a count.
type measured interface {
	// Remeasure adapts some agents' memory to the param, which was old, or nil if that is not known.
	Remeasure(t *Transfer, n *Instr, agents Mask, old *int64)
	// Begin sets the memory up as an entry would, for agents whose running child has been put under the node.
	Begin(t *Transfer, agents Mask)
}

// moveRunning finds from the leaves up what each node could go on with, and then decides from the root down.
func (t *Transfer) moveRunning() {
	nodes := t.Chunk.Program.Nodes
	all := make([]Mask, 3*len(nodes))
	t.Was, t.Busy, t.Possible = all[:len(nodes)], all[len(nodes):2*len(nodes)], all[2*len(nodes):]
	t.noteAlarms()
	for i, n := range slices.Backward(nodes) {
		if old := t.Edited.Match[i]; old != migrate.None && t.readable(n, old) {
			t.Was[i] = t.Before.Masks[old]
		}
		if len(n.Children) == 0 && !n.Spec.Kind.Category.Branches() {
			t.Busy[i] = t.Was[i]
		}
		t.Possible[i] = t.Busy[i]
		for _, child := range n.Children {
			t.Busy[i] = t.Busy[i].Or(t.reachable(n, child, t.Busy))
			t.Possible[i] = t.Possible[i].Or(t.Was[i]).Or(t.reachable(n, child, t.Possible))
		}
		if n.entersFirst {
			t.Busy[i], t.Possible[i] = t.Busy[i].And(t.Was[i]), t.Possible[i].And(t.Was[i])
		}
	}
	t.Carry(nodes[0], t.Possible[0])
}

// readable reports whether a node can go on with the memory that it had.
func (t *Transfer) readable(n *Instr, old int) bool {
	if slices.Contains(t.unreadable, old) {
		return false
	}
	if _, ok := n.op.(action); !ok || t.Before.Masks[old].Empty() {
		return true
	}
	state := t.MemoryOf(old, 0)
	return state == migrate.None || t.Before.Program.Columns[state].typ == n.op.(action).stateType()
}

// reachable returns those of a child's set for which its parent could go on with it. One that takes steps in turn, and was
// not running, may not pass over any, unless they came before the child already.
func (t *Transfer) reachable(n, child *Instr, sets []Mask) Mask {
	if _, steps := n.op.(stepper); !steps || child.Place == 0 {
		return sets[child.Index]
	}
	before, old := t.originOf(n.Children[child.Place-1]), t.originOf(child)
	if before != migrate.None && old > before && slices.Contains([]int{before, t.From.Nodes[before].Parent}, t.From.Nodes[old].Parent) {
		return sets[child.Index]
	}
	return sets[child.Index].And(t.Was[n.Index])
}

// originOf returns the old node that a new one is, or is a new decorator of; or none.
func (t *Transfer) originOf(n *Instr) int {
	for t.Edited.Match[n.Index] == migrate.None && len(n.Children) == 1 {
		n = n.Children[0]
	}
	return t.Edited.Match[n.Index]
}

// Carry leaves a node running for some agents, which must be possible, and deals with all below it.
func (t *Transfer) Carry(n *Instr, agents Mask) {
	c, old := t.Chunk, t.Edited.Match[n.Index]
	if op, ok := n.op.(measured); ok && len(n.computed) == 0 { // an expression is known only at the next entry
		if agents, amount := t.retuned(n); !agents.Empty() {
			op.Remeasure(t, n, agents, amount)
		}
		op.Begin(t, agents.Minus(t.Was[n.Index]))
	}
	if op, ok := n.op.(childKeeper); ok {
		restart := op.Share(t, n, agents)
		if agents = agents.Minus(restart); n.parent != nil {
			if _, chooses := n.parent.op.(childKeeper); chooses {
				t.MakeNext(n, restart)
			}
		}
	} else {
		t.ShareOut(n, agents)
	}
	c.Masks[n.Index] = agents
	if leaf, ok := n.op.(action); ok && old != migrate.None {
		retuned, _ := t.retuned(n)
		t.MakeNext(n, agents.And(retuned.Or(t.WasNext(old))))
		active, entered := leaf.ledger()
		if before := t.From.Nodes[old]; active != 0 {
			if c.Masks[active] = agents; before.Active != 0 {
				c.Masks[active] = agents.And(t.Before.Masks[before.Active])
			}
			if entered != 0 && before.Entered != 0 {
				c.Masks[entered] = agents.And(t.Before.Masks[before.Entered])
			}
		}
	}
}

// retuned returns the agents for which a node's params have changed, and the duration or count that they had, if it is known.
func (t *Transfer) retuned(n *Instr) (agents Mask, amount *int64) {
	old := t.Edited.Match[n.Index]
	if old == migrate.None {
		return Mask{}, nil
	}
	if before := t.From.Nodes[old]; before.Params != t.Edited.Nodes[n.Index].Params {
		return t.Chunk.present, before.Amount
	}
	for i := 0; t.renewed != nil && i < len(n.Args); i++ {
		if v := n.Args[i].Variable; v != nil && !t.renewed[v.Column].agents.Empty() {
			if agents = agents.Or(t.renewed[v.Column].agents); i == 0 && t.renewed[v.Column].old.CanInt() {
				amount = new(int64)
				*amount = t.renewed[v.Column].old.Int()
			}
		}
	}
	return agents, amount
}

// MakeNext has a parent go on with a node. For an action that is running, it is the mark of [Batch.Edited].
func (t *Transfer) MakeNext(n *Instr, agents Mask) {
	if !agents.Empty() {
		next := t.Chunk.nextAt(n.Index)
		*next = next.Or(agents)
	}
}

// WasNext returns the agents that an earlier edit had left about to enter an old node.
func (t *Transfer) WasNext(old int) Mask {
	if old == migrate.None || t.Before.Next == nil {
		return Mask{}
	}
	return t.Before.Next[old]
}

// Remembered returns the whole number that an old node kept in a slot, or 0 if it kept none.
func (t *Transfer) Remembered(old, slot int) func(Row) int64 {
	column := t.MemoryOf(old, slot)
	return func(row Row) int64 {
		if old == migrate.None || column == migrate.None || !t.Before.Cell(column, row).CanInt() {
			return 0
		}
		return t.Before.Cell(column, row).Int()
	}
}

// ShareOut gives each agent to one child, by choice one with a running leaf, and returns those that get none.
func (t *Transfer) ShareOut(n *Instr, agents Mask) (left Mask) {
	left = agents
	for _, child := range n.Children {
		left = left.Minus(t.reachable(n, child, t.Busy))
	}
	busy := agents.Minus(left)
	for _, child := range n.Children {
		own, idle := busy.And(t.reachable(n, child, t.Busy)), left.And(t.reachable(n, child, t.Possible))
		busy, left = busy.Minus(own), left.Minus(idle)
		t.Carry(child, own.Or(idle))
	}
	return left
}

// noteAlarms finds when the old tree's timers would have woken each sleeper, before any of them is changed.
func (t *Transfer) noteAlarms() {
	if t.Before.asleep.Empty() {
		return
	}
	t.alarms = slices.Repeat([]time.Duration{never}, ChunkSize)
	for i, col := range t.From.Columns {
		if deadlines, ok := t.Before.columns[i].([]time.Duration); ok && col.Alarm {
			for _, row := range t.Rows(t.Before.asleep.And(t.Before.Masks[col.Owner])) {
				t.alarms[row] = min(t.alarms[row], deadlines[row])
			}
		}
	}
}
