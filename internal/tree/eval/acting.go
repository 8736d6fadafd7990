package eval

import (
	"slices"

	"github.com/thicket/thicket/internal/tree/model"
)

// Acting is one agent's turn, in a game that takes turns. An action uses it unless it is free, or fails. Once it is used,
// other such actions wait for the next.
type Acting struct {
	Used bool
	// Again says that the tree has come to the end of something, and has not begun anything else, so that another tick may use the turn.
	Again bool
	// Acted is called after each of the host's actions.
	Acted func(takesTurn bool)

	held []*Instr // have been reached too late to start
}

func (t *Acting) tick(e *Evaluator, n *Instr, in Mask) (succeeded, running Mask) {
	kind, entering := n.Spec.Kind, in.And(e.Masks[n.Index]).Empty()
	if kind.TakesTurn && t.Used {
		if e.Active = e.Active.Or(in); entering {
			t.held = append(t.held, n)
		}
		return Mask{}, in
	}
	succeeded, running = n.ticked.Tick(e, n, in)
	if !entering && running.Empty() {
		t.Again = true
	}
	if kind.Category == model.Action && len(n.Children) == 0 {
		if t.Again = t.Again && (!entering || running.Empty()); !kind.BuiltIn() {
			t.Acted(kind.TakesTurn)
		}
		t.Used = t.Used || kind.TakesTurn && !succeeded.Or(running).Empty()
	}
	return succeeded, running
}

// finish leaves the agent about to enter the actions that were held, as an edit can, unless they have been halted since.
func (t *Acting) finish(c *Chunk, agent Mask) {
	for _, n := range t.held {
		if waiting := agent.And(c.Masks[n.Index]); !waiting.Empty() {
			if c.Next == nil {
				c.Next = make([]Mask, len(c.Program.Nodes))
			}
			c.Masks[n.Index], c.Next[n.Index] = c.Masks[n.Index].Minus(waiting), c.Next[n.Index].Or(waiting)
		}
	}
	t.held = t.held[:0]
}

// Free returns an action that uses no turn.
func Free(node Node) Node {
	if SourceOf(node) == nil {
		return node
	}
	s := *SourceOf(node)
	k := *s.Kind
	s.Kind, k.TakesTurn = &k, false
	return specNode{&s}
}

// GuardRuns reports whether the branch that a condition guards is running: the lowest node above it that has an action below.
func (b *Batch) GuardRuns(row Row) bool {
	n := b.node
	for n.parent != nil && !n.hasAction() {
		n = n.parent
	}
	return b.chunk.Masks[n.Index].Has(row)
}

func (n *Instr) hasAction() bool {
	return n.Spec.Kind.Category == model.Action && len(n.Children) == 0 || slices.ContainsFunc(n.Children, (*Instr).hasAction)
}
