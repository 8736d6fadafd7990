package node

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/thicket/thicket/internal/base/suggest"
	"github.com/thicket/thicket/internal/tree/eval"
	"github.com/thicket/thicket/internal/tree/evidence"
	"github.com/thicket/thicket/internal/tree/migrate"
	"github.com/thicket/thicket/internal/tree/model"
)

type Transition struct {
	From  string           `doc:"The state that it leaves. Omitted, any."`
	To    string           `required:"true" doc:"The state that it leads to."`
	Event string           `doc:"An event that the agent must just have been signalled."`
	When  eval.Param[bool] `read:"demand" default:"true" doc:"What must be true."`
	On    string           `enum:"success,failure,done" doc:"How the state must have finished."`
}

type StatesParams struct {
	Transitions []Transition `thicket:"group" doc:"The ways between the states. The first that holds is taken."`
}

// The places of a Transition's fields.
const fromField, toField, eventField, onField = 0, 1, 2, 4

var States = builtIn("States", model.Composite, "A state machine: runs one named child at a time, and follows transitions between them.",
	func(c *eval.Compiler, n *eval.Instr, p *StatesParams) eval.Op {
		names, s := stateNames(c, n), &states{next: eval.Reserve[int64](c)}
		for i, written := range p.Transitions {
			find := func(name string, field int) int {
				place, ok := names[name]
				if !ok && (name != "" || field == toField) {
					hint := ""
					if !c.Full() {
						hint = suggest.Hint(name, slices.Sorted(maps.Keys(names)))
					}
					c.Complain(n, n.Spec.Args[0].List[i].List[field].Origin, false, `no child has the "name" %q%s`, name, hint)
				}
				return place - 1
			}
			t := transition{from: find(written.From, fromField), to: find(written.To, toField), event: eval.Lit(written.Event), when: written.When, on: written.On}
			if written.Event != "" && written.On == "" {
				c.ListenFor(t.event)
			}
			if t.onSuccess, t.onFailure = written.On != "failure", written.On != "success"; written.On == "" {
				s.before = append(s.before, t)
			} else {
				s.after = append(s.after, t)
			}
		}
		return s
	}).Reviewed(reviewStates)

// stateNames returns each state's place, from 1.
func stateNames(c *eval.Compiler, n *eval.Instr) map[string]int {
	names := map[string]int{}
	for i, child := range n.Children {
		if child.Spec == nil || child.Spec.Name == "" {
			continue
		}
		if names[child.Spec.Name] != 0 {
			c.Fail(child, "two states are called %q", child.Spec.Name)
		}
		names[child.Spec.Name] = i + 1
	}
	return names
}

type transition struct {
	from, to             int // from is none for any state
	event                eval.Param[string]
	when                 eval.Param[bool]
	on                   string
	onSuccess, onFailure bool
}

// take returns those of ready for which the condition holds. The rest of asked have not had the event.
func (t *transition) take(e *eval.Evaluator, n *eval.Instr, asked, ready eval.Mask) (taken eval.Mask) {
	taken = e.Holds(&t.when, ready)
	if !e.Subjects.Empty() {
		e.NoteFacts(n, asked, func(row eval.Row) evidence.Fact { return t.fact(e, n, row, ready.Has(row), taken.Has(row)) })
	}
	return taken
}

func (t *transition) fact(e *eval.Evaluator, n *eval.Instr, row eval.Row, ready, taken bool) evidence.Fact {
	fact := evidence.Fact{Kind: evidence.Untaken, Child: n.Children[t.to].Index}
	var terms []string
	if t.on != "" {
		terms = append(terms, "on "+t.on)
	} else if event := t.event.Literal(); event != "" {
		terms = append(terms, "on the event "+strconv.Quote(event))
	}
	if when := e.WithValues(t.when.Binding(), row); when != "" && ready {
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
	next eval.Memory[int64]
}

func (s *states) Tick(e *eval.Evaluator, n *eval.Instr, in eval.Mask) (succeeded, running eval.Mask) {
	sets := e.BorrowMasks(2 * len(n.Children))
	at, bound := sets[:len(n.Children)], sets[len(n.Children):]
	s.locate(e, n, in, at)
	staying := in
	for i := range s.before {
		t, leaving := &s.before[i], staying
		if t.from != migrate.None {
			leaving = leaving.And(at[t.from])
		}
		if t.event.Literal() == "" {
			leaving = leaving.Minus(at[t.to])
			leaving = t.take(e, n, leaving, leaving)
		} else {
			leaving = t.take(e, n, leaving, e.Heard(&t.event, leaving))
			e.Took(n, leaving)
		}
		staying, bound[t.to] = staying.Minus(leaving), bound[t.to].Or(leaving)
	}
	if moved := in.Minus(staying); !moved.Empty() {
		e.Active = e.Active.Or(moved) // the new state's transitions have yet to be looked at
		for _, child := range n.Children {
			e.HaltNode(child, moved)
		}
	}
	for i, child := range n.Children {
		agents := at[i].And(staying).Or(bound[i])
		ok, busy := e.TickNode(child, agents)
		onward := s.follow(e, n, i, ok, agents.Minus(ok).Minus(busy))
		succeeded, running = succeeded.Or(ok.Minus(onward)), running.Or(busy).Or(onward)
	}
	e.ReturnMasks(sets)
	return succeeded, running
}

// locate sorts agents by the state that they are in.
func (s *states) locate(e *eval.Evaluator, n *eval.Instr, in eval.Mask, at []eval.Mask) {
	between := in.And(e.Masks[n.Index])
	for i, child := range n.Children {
		at[i] = between.And(e.Resuming(child))
		between = between.Minus(at[i])
	}
	at[0] = at[0].Or(e.Entering(n, in))
	for _, row := range e.Rows(between) {
		place := min(max(s.next.In(e.Chunk)[row], 0), int64(len(at)-1)) // a save may say anything
		at[place] = at[place].With(row)
	}
}

// follow gives a next state to those agents that have finished one and have a way on, and returns them.
func (s *states) follow(e *eval.Evaluator, n *eval.Instr, state int, succeeded, failed eval.Mask) (onward eval.Mask) {
	for i := 0; i < len(s.after) && !succeeded.Or(failed).Empty(); i++ {
		t, leaving := &s.after[i], eval.Mask{}
		if t.from != migrate.None && t.from != state {
			continue
		}
		if t.onSuccess {
			leaving = succeeded
		}
		if t.onFailure {
			leaving = leaving.Or(failed)
		}
		leaving = t.take(e, n, leaving, leaving)
		for _, row := range e.Rows(leaving) {
			s.next.In(e.Chunk)[row] = int64(t.to)
		}
		onward, succeeded, failed = onward.Or(leaving), succeeded.Minus(leaving), failed.Minus(leaving)
	}
	return onward
}

// Share keeps an agent in the state of the same name, or in what has become of its own. If there is none, it goes to the first.
func (s *states) Share(t *eval.Transfer, n *eval.Instr, agents eval.Mask) (restart eval.Mask) { //nolint:unparam // it is a childKeeper
	left, old, next := t.ShareOut(n, agents), t.Edited.Match[n.Index], s.next.In(t.Chunk)
	was := t.Remembered(old, 0)
	for _, row := range t.Rows(left) {
		before, from := t.Old.Children[old], int(was(row))
		if running := slices.IndexFunc(before, func(child int) bool { return t.Before.Masks[child].Has(row) }); running >= 0 {
			from = running
		}
		if next[row] = 0; from >= 0 && from < len(before) {
			next[row] = int64(placeOfState(t, before[from], n))
		}
	}
	for i, child := range n.Children { // a state that must start again has no running bit to be known by
		if t.Chunk.Next != nil {
			for _, row := range t.Rows(agents.Minus(left).And(t.Chunk.Next[child.Index])) {
				next[row] = int64(i)
			}
		}
	}
	return eval.Mask{}
}

func placeOfState(t *eval.Transfer, old int, n *eval.Instr) int {
	name := t.From.Nodes[old].Label
	if place := slices.IndexFunc(n.Children, func(child *eval.Instr) bool { return child.Spec.Name == name }); name != "" && place >= 0 {
		return place
	}
	if heir := t.HeirOf(old, n.Index); heir != migrate.None {
		return t.Chunk.Program.Nodes[heir].Place
	}
	return 0
}

func reviewStates(r model.Review) model.Outlook {
	text := func(entry model.Arg, field int) string {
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
	var all model.Outlook
	for i, state := range r.Below {
		if i > 0 && !r.Broken && !leadsTo[r.Children[i].Name] {
			r.Warn(i, "this state can never run: no transition leads to it")
		}
		all = model.Outlook{Succeeds: max(all.Succeeds, state.Succeeds), Fails: max(all.Fails, state.Fails), Runs: all.Runs || state.Runs}
	}
	all.Runs = all.Runs || slices.ContainsFunc(r.Args[0].List, func(entry model.Arg) bool { return text(entry, onField) != "" })
	return all
}
