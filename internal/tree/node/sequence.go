package node

import (
	"github.com/thicket/thicket/internal/tree/eval"
	"github.com/thicket/thicket/internal/tree/migrate"
	"github.com/thicket/thicket/internal/tree/model"
)

var (
	Sequence = defineChain("Sequence", reactive{all: true},
		"Ticks its children from the first on every tick, until one does not succeed.")
	Selector = defineChain("Selector", reactive{},
		"Ticks its children from the first on every tick, until one does not fail.")
	MemSequence = defineChain("MemSequence", resuming{all: true},
		"Runs its children one after another until one fails, resuming at the running child.")
	MemSelector = defineChain("MemSelector", resuming{},
		"Tries its children one after another until one succeeds, resuming at the running child.")
)

func defineChain(name string, rule interface {
	eval.Op
	review(model.Review) model.Outlook
}, doc string) eval.Type[eval.NoParams] {
	return builtIn(name, model.Composite, doc, func(_ *eval.Compiler, n *eval.Instr, _ *eval.NoParams) eval.Op {
		n.SpendsEvents = rule == resuming{all: true}
		return rule
	}).Reviewed(rule.review)
}

// chain is what Sequence and Selector differ in: whether all children must succeed, or one.
type chain struct{ all bool }

// onward returns the agents that go on to the next child.
func (c chain) onward(in, succeeded, running eval.Mask) eval.Mask {
	if c.all {
		return succeeded
	}
	return in.Minus(succeeded).Minus(running)
}

// result turns the agents that passed every child into those that succeeded.
func (c chain) result(in, passed, running eval.Mask) (eval.Mask, eval.Mask) {
	return c.onward(in, passed, running), running
}

// review is written for sequences. A selector is one with every result inverted. reached is told what it takes to reach each child that can run.
func (c chain) review(r model.Review, reached func(child int, by model.Chance)) model.Outlook {
	onward, seen := "succeeds", func(o model.Outlook) model.Outlook { return o }
	if !c.all {
		onward, seen = "fails", model.Outlook.Inverted
	}
	all := model.Succeeds
	for i, child := range r.Below {
		if child = seen(child); all.Succeeds == model.NoChance {
			r.Warn(i, "this child can never run: %s before it never %s", r.Children[i-1].Kind.Name, onward)
			break
		}
		if child.Runs {
			reached(i, all.Succeeds)
		}
		all.Fails = max(all.Fails, min(all.Succeeds, child.Fails))
		all.Succeeds, all.Runs = min(all.Succeeds, child.Succeeds), all.Runs || child.Runs
	}
	return seen(all)
}

type reactive chain

// review warns of the first child that, once left running, cannot be reached again in the next tick.
func (r reactive) review(node model.Review) model.Outlook {
	warned := false
	return chain(r).review(node, func(child int, by model.Chance) {
		why := "it is halted in the next tick, since the event before it lasts for only one"
		if by == model.AfterWait {
			why = "the Wait before it restarts and halts it, for ever"
		}
		if !warned && (by == model.OnEvent || by == model.AfterWait && r.all) {
			warned = true
			node.Warn(model.Itself, "a %[1]s starts at its first child on every tick, so whenever %[2]s[%[3]d] is left running, %[4]s; use Mem%[1]s",
				node.Kind.Name, node.Children[child].Kind.Name, child, why)
		}
	})
}

func (r reactive) Tick(e *eval.Evaluator, n *eval.Instr, in eval.Mask) (succeeded, running eval.Mask) {
	going := in
	unaccounted := in.And(e.Masks[n.Index]) // were running a child that the loop has not reached
	for _, child := range n.Children {
		if going.Or(unaccounted).Empty() {
			break
		}
		was := unaccounted.And(e.Masks[child.Index])
		unaccounted = unaccounted.Minus(was)
		if overtaken := was.Minus(going); !overtaken.Empty() {
			e.HaltNode(child, overtaken)
		}
		if !going.Empty() {
			ok, busy := e.TickNode(child, going)
			going, running = chain(r).onward(going, ok, busy), running.Or(busy)
		}
	}
	return chain(r).result(in, going, running)
}

// resuming needs no memory: the child to resume at is the one whose running bit is set.
type resuming chain

func (r resuming) review(node model.Review) model.Outlook {
	return chain(r).review(node, func(int, model.Chance) {})
}

func (resuming) TakesSteps() {}

func (r resuming) Tick(e *eval.Evaluator, n *eval.Instr, in eval.Mask) (succeeded, running eval.Mask) {
	going := e.Entering(n, in)
	waiting := in.Minus(going)
	for _, child := range n.Children {
		if going.Or(waiting).Empty() {
			break
		}
		going = going.Or(waiting.And(e.Resuming(child)))
		if going.Empty() {
			continue
		}
		waiting = waiting.Minus(going)
		ok, busy := e.TickNode(child, going)
		going, running = chain(r).onward(going, ok, busy), running.Or(busy)
	}
	return chain(r).result(in, going.Or(waiting), running) // any still waiting have lost their last step to an edit
}

// Share goes on, for an agent whose child is gone, with whatever is now in its place. If nothing is, it has passed them all.
func (resuming) Share(t *eval.Transfer, n *eval.Instr, agents eval.Mask) (restart eval.Mask) {
	left := t.ShareOut(n, agents)
	if left.Empty() {
		return left
	}
	place := 0
	for _, old := range t.Old.Children[t.Edited.Match[n.Index]] {
		child := t.HeirOf(old, n.Index)
		survives := child != migrate.None
		if survives {
			place = t.Chunk.Program.Nodes[child].Place
		}
		if there := left.And(t.Before.Masks[old].Or(t.WasNext(old))); place < len(n.Children) {
			t.MakeNext(n.Children[place], there)
			left = left.Minus(there)
		}
		if survives {
			place++
		}
	}
	return left.Minus(t.Was[n.Index])
}
