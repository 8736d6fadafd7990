package bt

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/thicket/thicket/internal/base/suggest"
	"github.com/thicket/thicket/internal/tree/evidence"
	"github.com/thicket/thicket/internal/tree/model"
)

// States is a state machine. Its children are the states, known by the labels that [Named] gives them,
// and it starts in the first, also after a halt. In each tick:
//
//  1. The first transition without On whose From, Event and When all hold is taken, and the old state is halted.
//     One that leads to the present state is passed over, unless it has an Event: then the state restarts.
//  2. The state is ticked.
//  3. If it finished, the first transition whose On, From and When hold names the state for the next tick,
//     and States is running. With none, States returns the state's result.
func States(transitions []Transition, states ...Node) Node {
	return statesType.node(statesParams{transitions}, states...)
}

// Transition is a way from one of the children of [States] to another. What is omitted always holds.
// A When that reads an absent entity does not.
type Transition struct {
	From  string      `doc:"The state that it leaves. Omitted, any."`
	To    string      `required:"true" doc:"The state that it leads to."`
	Event string      `doc:"An event that the agent must just have been signalled."`
	When  Param[bool] `read:"demand" default:"true" doc:"What must be true."`
	On    string      `enum:"success,failure,done" doc:"How the state must have finished."`
}

type statesParams struct {
	Transitions []Transition `thicket:"group" doc:"The ways between the states. The first that holds is taken."`
}

// The places of a Transition's fields.
const fromField, toField, eventField, onField = 0, 1, 2, 4

var statesType = defineComposite("States", "A state machine: runs one named child at a time, and follows transitions between them.",
	func(c *compiler, n *instr, p *statesParams) op {
		names, s := stateNames(c, n), &states{next: reserve[int64](c)}
		for i, written := range p.Transitions {
			find := func(name string, field int) int {
				place, ok := names[name]
				if !ok && (name != "" || field == toField) {
					hint := ""
					if !c.Full() {
						hint = suggest.Hint(name, slices.Sorted(maps.Keys(names)))
					}
					c.complain(n, n.spec.Args[0].List[i].List[field].Origin, false, `no child has the "name" %q%s`, name, hint)
				}
				return place - 1
			}
			t := transition{from: find(written.From, fromField), to: find(written.To, toField), event: Lit(written.Event), when: written.When, on: written.On}
			if written.Event != "" && written.On == "" {
				c.listenFor(t.event)
			}
			if t.onSuccess, t.onFailure = written.On != "failure", written.On != "success"; written.On == "" {
				s.before = append(s.before, t)
			} else {
				s.after = append(s.after, t)
			}
		}
		return s
	}).reviewed(reviewStates)

// stateNames returns each state's place, from 1.
func stateNames(c *compiler, n *instr) map[string]int {
	names := map[string]int{}
	for i, child := range n.children {
		if child.spec == nil || child.spec.Name == "" {
			continue
		}
		if names[child.spec.Name] != 0 {
			c.fail(child, "two states are called %q", child.spec.Name)
		}
		names[child.spec.Name] = i + 1
	}
	return names
}

type transition struct {
	from, to             int // from is none for any state
	event                Param[string]
	when                 Param[bool]
	on                   string
	onSuccess, onFailure bool
}

// take returns those of ready for which the condition holds. The rest of asked have not had the event.
func (t *transition) take(e *Evaluator, n *instr, asked, ready Mask) (taken Mask) {
	taken = e.holds(&t.when, ready)
	if !e.subjects.Empty() {
		e.testify(n, asked, func(row Row) evidence.Fact { return t.fact(e, n, row, ready.Has(row), taken.Has(row)) })
	}
	return taken
}

func (t *transition) fact(e *Evaluator, n *instr, row Row, ready, taken bool) evidence.Fact {
	fact := evidence.Fact{Kind: evidence.Untaken, Child: n.children[t.to].index}
	var terms []string
	if t.on != "" {
		terms = append(terms, "on "+t.on)
	} else if event := t.event.literal[0]; event != "" {
		terms = append(terms, "on the event "+strconv.Quote(event))
	}
	if when := e.withValues(binding{variable: t.when.variable.bound, formula: t.when.formula}, row); when != "" && ready {
		terms = append(terms, "when "+when)
	}
	if fact.Text = strings.Join(terms, " "); taken {
		fact.Kind = evidence.Taken
	}
	return fact
}

type states struct {
	before, after []transition // the state is ticked
	// next is the state of an agent that is between two. Otherwise it is the child whose running bit is set.
	next memory[int64]
}

func (s *states) tick(e *Evaluator, n *instr, in Mask) (succeeded, running Mask) {
	sets := e.borrowMasks(2 * len(n.children))
	at, bound := sets[:len(n.children)], sets[len(n.children):]
	s.locate(e, n, in, at)
	staying := in
	for i := range s.before {
		t, leaving := &s.before[i], staying
		if t.from != none {
			leaving = leaving.And(at[t.from])
		}
		asked := leaving
		if t.event.literal[0] == "" {
			leaving = leaving.Minus(at[t.to])
			asked = leaving
		} else {
			leaving = e.heard(&t.event, leaving)
		}
		leaving = t.take(e, n, asked, leaving)
		staying, bound[t.to] = staying.Minus(leaving), bound[t.to].Or(leaving)
	}
	if moved := in.Minus(staying); !moved.Empty() {
		e.restless = e.restless.Or(moved) // the new state's transitions have yet to be looked at
		for _, child := range n.children {
			e.halt(child, moved)
		}
	}
	for i, child := range n.children {
		agents := at[i].And(staying).Or(bound[i])
		ok, busy := e.tick(child, agents)
		onward := s.follow(e, n, i, ok, agents.Minus(ok).Minus(busy))
		succeeded, running = succeeded.Or(ok.Minus(onward)), running.Or(busy).Or(onward)
	}
	e.returnMasks(sets)
	return succeeded, running
}

// locate sorts agents by the state that they are in.
func (s *states) locate(e *Evaluator, n *instr, in Mask, at []Mask) {
	between := in.And(e.masks[n.index])
	for i, child := range n.children {
		at[i] = between.And(e.masks[child.index])
		between = between.Minus(at[i])
	}
	at[0] = at[0].Or(e.entering(n, in))
	for _, row := range e.rows(between) {
		place := min(max(s.next.in(e.chunk)[row], 0), int64(len(at)-1)) // a save may say anything
		at[place] = at[place].With(row)
	}
}

// follow gives a next state to those agents that have finished one and have a way on, and returns them.
func (s *states) follow(e *Evaluator, n *instr, state int, succeeded, failed Mask) (onward Mask) {
	for i := 0; i < len(s.after) && !succeeded.Or(failed).Empty(); i++ {
		t, leaving := &s.after[i], Mask{}
		if t.from != none && t.from != state {
			continue
		}
		if t.onSuccess {
			leaving = succeeded
		}
		if t.onFailure {
			leaving = leaving.Or(failed)
		}
		leaving = t.take(e, n, leaving, leaving)
		for _, row := range e.rows(leaving) {
			s.next.in(e.chunk)[row] = int64(t.to)
		}
		onward, succeeded, failed = onward.Or(leaving), succeeded.Minus(leaving), failed.Minus(leaving)
	}
	return onward
}

// share keeps an agent in the state of the same name, or in what has become of its own. If there is none, it goes to the first.
func (s *states) share(t *transfer, n *instr, agents Mask) (restart Mask) { //nolint:unparam // it is a sharer
	left, old, next := t.shareOut(n, agents), t.edited.match[n.index], s.next.in(t.chunk)
	was := t.remembered(old, 0)
	for _, row := range t.rows(left) {
		before, from := t.old.children[old], int(was(row))
		if running := slices.IndexFunc(before, func(child int) bool { return t.before.masks[child].Has(row) }); running >= 0 {
			from = running
		}
		if next[row] = 0; from >= 0 && from < len(before) {
			next[row] = int64(t.placeOfState(before[from], n))
		}
	}
	for i, child := range n.children { // a state that must start again has no running bit to be known by
		if t.chunk.next != nil {
			for _, row := range t.rows(agents.Minus(left).And(t.chunk.next[child.index])) {
				next[row] = int64(i)
			}
		}
	}
	return Mask{}
}

func (t *transfer) placeOfState(old int, n *instr) int {
	name := t.from.Nodes[old].Label
	if place := slices.IndexFunc(n.children, func(child *instr) bool { return child.spec.Name == name }); name != "" && place >= 0 {
		return place
	}
	if heir := t.heirOf(old, n.index); heir != none {
		return t.chunk.program.nodes[heir].place
	}
	return 0
}

func reviewStates(r review) outlook {
	text := func(entry arg, field int) string {
		if field >= len(entry.List) || !entry.List[field].Literal.IsValid() {
			return ""
		}
		return entry.List[field].Literal.String()
	}
	leadsTo := map[string]bool{}
	for i, entry := range r.Args[0].List {
		if text(entry, fromField) != text(entry, toField) {
			leadsTo[text(entry, toField)] = true
		}
		if text(entry, onField) != "" && text(entry, eventField) != "" {
			r.Warn(model.Itself, `transition %d has "on", so its "event" is ignored`, i)
		}
	}
	var all outlook
	for i, state := range r.Below {
		if i > 0 && !r.Broken && !leadsTo[r.Children[i].Name] {
			r.Warn(i, "this state can never run: no transition leads to it")
		}
		all = outlook{Succeeds: max(all.Succeeds, state.Succeeds), Fails: max(all.Fails, state.Fails), Runs: all.Runs || state.Runs}
	}
	all.Runs = all.Runs || slices.ContainsFunc(r.Args[0].List, func(entry arg) bool { return text(entry, onField) != "" })
	return all
}
