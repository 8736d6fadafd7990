package bt

import "github.com/thicket/thicket/internal/tree/model"

// Sequence ticks its children from the first, on every tick, until one does not succeed, and returns
// that result. Any other child still running is halted. It remembers nothing, so earlier conditions
// keep guarding a running action. Without children it fails.
func Sequence(children ...Node) Node { return sequenceType.node(noParams{}, children...) }

// Selector ticks its children from the first, on every tick, until one does not fail, and returns
// that result. Any other child still running is halted. It remembers nothing, so an earlier child
// takes over as soon as it can. Without children it fails.
func Selector(children ...Node) Node { return selectorType.node(noParams{}, children...) }

// MemSequence is a [Sequence] that resumes at its running child. Use it for steps that follow one another.
func MemSequence(children ...Node) Node { return memSequenceType.node(noParams{}, children...) }

// MemSelector is a [Selector] that resumes at its running child.
func MemSelector(children ...Node) Node { return memSelectorType.node(noParams{}, children...) }

var (
	sequenceType = defineChain("Sequence", reactive{all: true},
		"Ticks its children from the first on every tick, until one does not succeed.")
	selectorType = defineChain("Selector", reactive{},
		"Ticks its children from the first on every tick, until one does not fail.")
	memSequenceType = defineChain("MemSequence", resuming{all: true},
		"Runs its children one after another until one fails, resuming at the running child.")
	memSelectorType = defineChain("MemSelector", resuming{},
		"Tries its children one after another until one succeeds, resuming at the running child.")
)

func defineChain(name string, rule interface {
	op
	review(review) outlook
}, doc string) nodeType[noParams] {
	return defineComposite(name, doc, func(*compiler, *instr, *noParams) op { return rule }).reviewed(rule.review)
}

// defineComposite adds the rule that all composites share: without children they fail.
func defineComposite[P any](name, doc string, build func(c *compiler, n *instr, p *P) op) nodeType[P] {
	return define(name, Composite, doc, func(c *compiler, n *instr, p *P) op {
		if rule := build(c, n, p); len(n.children) > 0 {
			return rule
		}
		return failing{}
	})
}

type failing struct{}

func (failing) tick(*Evaluator, *instr, Mask) (succeeded, running Mask) { return Mask{}, Mask{} }

// chain is what Sequence and Selector differ in: whether all children must succeed, or one.
type chain struct{ all bool }

// onward returns the agents that go on to the next child.
func (c chain) onward(in, succeeded, running Mask) Mask {
	if c.all {
		return succeeded
	}
	return in.Minus(succeeded).Minus(running)
}

// result turns the agents that passed every child into those that succeeded.
func (c chain) result(in, passed, running Mask) (Mask, Mask) {
	return c.onward(in, passed, running), running
}

// review is written for sequences. A selector is one with every result inverted. reached is told what it takes to reach each child that can run.
func (c chain) review(r review, reached func(child int, by model.Chance)) outlook {
	onward, seen := "succeeds", func(o outlook) outlook { return o }
	if !c.all {
		onward, seen = "fails", outlook.Inverted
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
func (r reactive) review(node review) outlook {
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

func (r reactive) tick(e *Evaluator, n *instr, in Mask) (succeeded, running Mask) {
	going := in
	unaccounted := in.And(e.masks[n.index]) // were running a child that the loop has not reached
	for _, child := range n.children {
		if going.Or(unaccounted).Empty() {
			break
		}
		was := unaccounted.And(e.masks[child.index])
		unaccounted = unaccounted.Minus(was)
		if overtaken := was.Minus(going); !overtaken.Empty() {
			e.halt(child, overtaken)
		}
		if !going.Empty() {
			ok, busy := e.tick(child, going)
			going, running = chain(r).onward(going, ok, busy), running.Or(busy)
		}
	}
	return chain(r).result(in, going, running)
}

// resuming needs no memory: the child to resume at is the one whose running bit is set.
type resuming chain

func (r resuming) review(node review) outlook {
	return chain(r).review(node, func(int, model.Chance) {})
}

func (resuming) takesSteps() {}

func (r resuming) tick(e *Evaluator, n *instr, in Mask) (succeeded, running Mask) {
	going := e.entering(n, in)
	waiting := in.Minus(going)
	for _, child := range n.children {
		if going.Or(waiting).Empty() {
			break
		}
		going = going.Or(waiting.And(e.resuming(child)))
		if going.Empty() {
			continue
		}
		waiting = waiting.Minus(going)
		ok, busy := e.tick(child, going)
		going, running = chain(r).onward(going, ok, busy), running.Or(busy)
	}
	return chain(r).result(in, going.Or(waiting), running) // any still waiting have lost their last step to an edit
}

// share goes on, for an agent whose child is gone, with whatever is now in its place. If nothing is, it has passed them all.
func (resuming) share(t *transfer, n *instr, agents Mask) (restart Mask) {
	left := t.shareOut(n, agents)
	if left.Empty() {
		return left
	}
	place := 0
	for _, old := range t.old.children[t.edited.match[n.index]] {
		child := t.heirOf(old, n.index)
		survives := child != none
		if survives {
			place = t.chunk.program.nodes[child].place
		}
		if there := left.And(t.before.masks[old].Or(t.wasNext(old))); place < len(n.children) {
			t.makeNext(n.children[place], there)
			left = left.Minus(there)
		}
		if survives {
			place++
		}
	}
	return left.Minus(t.was[n.index])
}
