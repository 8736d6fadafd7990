package bt

import "github.com/thicket/thicket/bt/internal/value"

// outlook is what a node might return, as far as can be told without running it.
type outlook struct {
	succeeds, fails, runs bool
	waits                 bool // a Wait must pass before the node can succeed
}

var anything = outlook{succeeds: true, fails: true, runs: true}

// lint warns of what is probably a mistake at and below n.
func (c *compiler) lint(n *instr) outlook {
	children := make([]outlook, len(n.children))
	for i, child := range n.children {
		children[i] = c.lint(child)
	}
	k := n.spec.kind
	switch {
	case k.category == Composite && len(children) == 0:
		c.warn(n, "the composite has no children, so it always fails")
		return outlook{fails: true}
	case k == sequenceType.kind || k == memSequenceType.kind:
		return c.lintSequence(n, children)
	case k == selectorType.kind || k == memSelectorType.kind:
		return c.lintSelector(n, children)
	case k == randomType.kind:
		for i, weight := range n.args[0].list {
			if weight.isZero() {
				c.warn(n.children[i], "this child can never run: its weight is 0")
			}
		}
	case (k == waitType.kind || k == sleepType.kind) && n.args[0].isZero(), k == setVarType.kind, k == addVarType.kind:
		return outlook{succeeds: true}
	case k == waitType.kind || k == sleepType.kind:
		return outlook{succeeds: true, runs: true, waits: true}
	case k == waitForEventType.kind:
		return outlook{succeeds: true, runs: true}
	case k.category == Condition:
		return outlook{succeeds: true, fails: true}
	case k.endless:
		return outlook{runs: true}
	case len(children) == 1 && k.category != Composite:
		return c.lintDecorator(n, children[0])
	}
	return anything
}

func (c *compiler) warn(n *instr, format string, args ...any) {
	c.complain(n, origin{}, true, format, args...)
}

// isZero reports whether an argument is sure to be the number 0.
func (b binding) isZero() bool {
	n, _ := value.Number(b.literal)
	return b.variable == nil && n == 0
}

func (c *compiler) lintSequence(n *instr, children []outlook) outlook {
	all := outlook{succeeds: true}
	warned := n.spec.kind == memSequenceType.kind
	for i, child := range children {
		if !all.succeeds {
			c.warn(n.children[i], "this child can never run: %s before it never succeeds", n.children[i-1].spec.kind.name)
			break
		}
		if all.waits && child.runs && !warned {
			warned = true
			c.warn(n, "a Sequence starts at its first child on every tick, so whenever %s[%d] is left running, the Wait before it "+
				"restarts and halts it, for ever; use MemSequence", n.children[i].spec.kind.name, i)
		}
		all.succeeds, all.fails, all.runs = child.succeeds, all.fails || child.fails, all.runs || child.runs
		all.waits = all.waits || child.waits
	}
	return all
}

func (c *compiler) lintSelector(n *instr, children []outlook) outlook {
	all := outlook{fails: true}
	for i, child := range children {
		if !all.fails {
			c.warn(n.children[i], "this child can never run: %s before it never fails", n.children[i-1].spec.kind.name)
			break
		}
		all.succeeds, all.fails, all.runs = all.succeeds || child.succeeds, child.fails, all.runs || child.runs
	}
	return all
}

func (c *compiler) lintDecorator(n *instr, child outlook) outlook {
	switch rule := n.op.(type) {
	case rewrite:
		var can [Running + 1]bool
		can[rule.onSuccess] = child.succeeds
		can[rule.onFailure] = can[rule.onFailure] || child.fails
		out := outlook{succeeds: can[Success], fails: can[Failure], runs: child.runs || can[Running]}
		if rule.onSuccess == Success {
			out.waits = child.waits
		}
		return out
	case *loop:
		child.runs = true
		if n.args[0].isZero() {
			child.succeeds, child.fails = child.succeeds && rule.counted != Success, child.fails && rule.counted != Failure
		}
		return child
	case *timeout:
		if n.args[0].isZero() {
			c.warn(n.children[0], "this child can never run: its Timeout is 0")
			return outlook{fails: true}
		}
		child.fails = true
		return child
	case *cooldown:
		return outlook{succeeds: child.succeeds, fails: true, runs: child.runs}
	}
	return anything
}
