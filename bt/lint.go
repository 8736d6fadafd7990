package bt

import (
	"slices"

	"github.com/thicket/thicket/bt/internal/value"
)

// chance is what it takes for a node that starts afresh to end with some result. It is ordered,
// so that min is the chance of all of several things, and max that of any.
type chance uint8

const (
	noChance chance = iota
	onEvent
	afterWait
	anyTime
)

// outlook is what a node might return, as far as can be told without running it.
type outlook struct {
	succeeds, fails chance
	runs            bool
}

var anything = outlook{succeeds: anyTime, fails: anyTime, runs: true}

func (o outlook) inverted() outlook {
	return outlook{succeeds: o.fails, fails: o.succeeds, runs: o.runs}
}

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
		return outlook{fails: anyTime}
	case k == sequenceType.kind || k == memSequenceType.kind:
		return c.lintChain(n, children, "succeeds")
	case k == selectorType.kind || k == memSelectorType.kind:
		for i, child := range children {
			children[i] = child.inverted()
		}
		return c.lintChain(n, children, "fails").inverted()
	case k == randomType.kind:
		for i, weight := range n.args[0].list {
			if weight.isZero() {
				c.warn(n.children[i], "this child can never run: its weight is 0")
			}
		}
		return quorum(children, 1)
	case k == utilityType.kind:
		return quorum(children, 1)
	case k == parallelType.kind:
		needed, _ := value.Number(n.args[0].literal)
		return quorum(children, int(needed))
	case (k == waitType.kind || k == sleepType.kind) && n.args[0].isZero(), k == setVarType.kind, k == addVarType.kind:
		return outlook{succeeds: anyTime}
	case k == waitType.kind || k == sleepType.kind:
		return outlook{succeeds: afterWait, runs: true}
	case k == waitForEventType.kind:
		return outlook{succeeds: onEvent, runs: true}
	case k == onEventType.kind:
		return outlook{succeeds: onEvent, fails: anyTime}
	case k.category == Condition:
		return outlook{succeeds: anyTime, fails: anyTime}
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

// lintChain is written for sequences. A selector is one with every result inverted; onward names the result that leads on.
func (c *compiler) lintChain(n *instr, children []outlook, onward string) outlook {
	all, warned := outlook{succeeds: anyTime}, false
	for i, child := range children {
		if all.succeeds == noChance {
			c.warn(n.children[i], "this child can never run: %s before it never %s", n.children[i-1].spec.kind.name, onward)
			break
		}
		if child.runs && !warned {
			warned = c.lintRestart(n, i, all.succeeds)
		}
		all.fails = max(all.fails, min(all.succeeds, child.fails))
		all.succeeds, all.runs = min(all.succeeds, child.succeeds), all.runs || child.runs
	}
	return all
}

// lintRestart warns, and reports true, if a child that is left running cannot be reached again in the next tick.
func (c *compiler) lintRestart(n *instr, child int, reached chance) bool {
	var why string
	switch k := n.spec.kind; {
	case reached == onEvent && (k == sequenceType.kind || k == selectorType.kind):
		why = "it is halted in the next tick, since the event before it lasts for only one"
	case reached == afterWait && k == sequenceType.kind:
		why = "the Wait before it restarts and halts it, for ever"
	default:
		return false
	}
	c.warn(n, "a %[1]s starts at its first child on every tick, so whenever %[2]s[%[3]d] is left running, %[4]s; use Mem%[1]s",
		n.spec.kind.name, n.children[child].spec.kind.name, child, why)
	return true
}

// quorum is the outlook of a composite that succeeds when so many of its children do. 0 means all.
func quorum(children []outlook, needed int) outlook {
	if needed < 1 || needed > len(children) {
		needed = len(children)
	}
	all, chances := outlook{fails: anyTime}, make([]chance, len(children))
	for i, child := range children {
		chances[i], all.runs = child.succeeds, all.runs || child.runs
	}
	slices.Sort(chances)
	all.succeeds = chances[len(chances)-needed]
	return all
}

func (c *compiler) lintDecorator(n *instr, child outlook) outlook {
	switch rule := n.op.(type) {
	case rewrite:
		var can [Running + 1]chance
		can[rule.onSuccess] = child.succeeds
		can[rule.onFailure] = max(can[rule.onFailure], child.fails)
		return outlook{succeeds: can[Success], fails: can[Failure], runs: child.runs || can[Running] != noChance}
	case *loop:
		counted := &child.succeeds
		if rule.counted == Failure {
			counted = &child.fails
		}
		child.runs = child.runs || *counted != noChance
		if n.args[0].isZero() {
			*counted = noChance
		}
		return child
	case *timeout:
		if n.args[0].isZero() {
			c.warn(n.children[0], "this child can never run: its Timeout is 0")
			return outlook{fails: anyTime}
		}
		child.fails = anyTime
		return child
	case *cooldown:
		child.fails = anyTime
		return child
	}
	return anything
}
