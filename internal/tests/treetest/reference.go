package treetest

import (
	"slices"
	"time"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/internal/base/clock"
)

// Reference is one agent under a plain recursive interpreter of the node rules. It sleeps only when a Sleep node
// or [Reference.Sleep] says so, never to save work, so it checks every guard that the engine has to.
type Reference struct {
	// Rate is that of the host's clock. It shows only in timers of four seconds or more.
	Rate clock.Rate

	agent  int
	script Script
	faults Faults
	open   bool // the rules do not say what an edit has made of the agent
	// replaced says that a leaf has taken the agent's Brain in this frame, after which its other events are dropped.
	replaced bool
	root     *state
	leaves   []*state // depth first

	frame         int
	now           time.Duration
	observedTicks []Event
	events        []Event
	tokens        []string // the pools of which it has had one in this frame

	signals     []string      // since the last tick
	event       string        // of the tick in hand
	takers      []*state      // have reacted to it
	dozed       bool          // a Sleep has been reached in this tick
	catchingUp  bool          // another follows in this frame
	alarm       time.Duration // it is asleep until then
	toldToSleep bool          // by Sleep, not by a node
}

type state struct {
	*Node
	parent   *state
	children []*state
	duration time.Duration // the node's, which an edit overwrites
	pool     string        // likewise
	memory
	entered     bool
	ticks       int           // a leaf's own state, which its Exit hook still sees
	succeeded   bool          // a Cooldown's child has, at some time
	last, ready time.Duration // when, and when that has cooled down
	wins        int           // of a Limit's child
}

const none = -1

// memory is what finishing or halting clears.
type memory struct {
	running             bool
	child               int
	successes, failures int
	finished            []bt.Status
	decided             bt.Status // a Parallel, by an edit
	began, ends         time.Duration
	failed              []*Node // of the children of a Random with a fallback
	holds               bool    // a token
}

// NewReference starts an agent on a tree.
func NewReference(tree *Node, agent int, script Script) *Reference {
	r := &Reference{agent: agent, script: script}
	r.root = r.instantiate(tree)
	return r
}

func (r *Reference) instantiate(n *Node) *state {
	s := &state{Node: n, duration: n.Duration, pool: n.Event}
	if n.Leaf != "" {
		r.leaves = append(r.leaves, s)
	}
	for i, child := range n.Children {
		s.children = append(s.children, r.instantiate(child))
		s.children[i].parent = s
	}
	return s
}

// Tick returns the events of one frame. observed is the engine's events in that frame,
// and is used only to learn which child a Random drew, whether a Token was free, at which event its Brain was replaced, and how far a batch got before it panicked.
func (r *Reference) Tick(frame int, now time.Duration, observed []Event) []Event {
	r.frame, r.now, r.observedTicks, r.events, r.tokens = frame, now, ticksOf(slices.Clone(observed)), nil, nil
	if !clock.Passed(r.alarm, now) {
		return nil
	}
	audible := slices.DeleteFunc(slices.Clone(r.signals), func(event string) bool { return !r.root.hears(event) })
	for r.event = ""; ; r.event, audible = "", audible[1:] {
		if len(audible) > 0 {
			r.event = audible[0]
		}
		r.catchingUp, r.takers, r.dozed = len(audible) > 1, nil, false
		r.tick(r.root)
		if r.pairedHooks(); !r.catchingUp || r.replaced && len(ticksOf(slices.Clone(r.events))) == len(r.observedTicks) {
			break
		}
	}
	r.signals = nil
	if alarm, asleep := r.root.nextAlarm(); asleep {
		r.alarm, r.toldToSleep = alarm, false
	}
	return r.events
}

// Stop returns the events of an agent that loses its tree.
func (r *Reference) Stop() []Event {
	r.events = nil
	r.halt(r.root)
	r.pairedHooks()
	return r.events
}

func (r *Reference) pairedHooks() {
	for _, s := range r.leaves {
		if s.entered && !s.running {
			r.hook(Exit, s)
		}
	}
	for _, s := range r.leaves {
		if s.running && !s.entered {
			r.hook(Enter, s)
		}
		s.entered = s.running
	}
}

func (r *Reference) hook(kind Kind, s *state) {
	if s.Leaf != "" && s.Rung.hooked() {
		r.events = append(r.events, Event{Kind: kind, Leaf: s.Node, State: s.ticks})
	}
}

func (r *Reference) halt(s *state) {
	if s.running {
		r.haltChildren(s, nil)
		r.hook(Halt, s)
		s.memory = memory{}
	}
}

func (r *Reference) haltChildren(s, except *state) {
	for _, child := range s.children {
		if child != except {
			r.halt(child)
		}
	}
}

func (r *Reference) tick(s *state) bt.Status {
	if alarm, _ := s.nextAlarm(); r.catchingUp && s.running && !s.listens() && !r.passed(alarm) {
		return bt.Running
	}
	if !s.running {
		s.began, s.ends = r.now, r.after(s.Duration)
	}
	status := r.rule(s)
	if s.running = status == bt.Running; !s.running {
		r.haltChildren(s, nil)
		s.memory = memory{}
	}
	return status
}

func (r *Reference) after(d time.Duration) time.Duration { return r.Rate.After(r.now, d) }

func (r *Reference) passed(at time.Duration) bool { return clock.Passed(at, r.now) }

func (r *Reference) rule(s *state) bt.Status {
	if len(s.children) == 0 && slices.Contains(composites, s.Type) {
		return bt.Failure
	}
	switch s.Type {
	case Action, Condition, Marker:
		return r.leaf(s)
	case "Sequence":
		return r.chain(s, 0, bt.Success)
	case "Selector", OwnSelector:
		return r.chain(s, 0, bt.Failure)
	case "MemSequence":
		return r.chain(s, s.child, bt.Success)
	case "MemSelector":
		return r.chain(s, s.child, bt.Failure)
	case "Parallel":
		return r.parallel(s)
	case "Random":
		return r.random(s)
	case "If":
		return r.choice(s)
	case "States":
		return r.states(s)
	case "Token":
		return r.token(s)
	case "When":
		if r.takes(s, s.Event) {
			r.haltChildren(s, nil)
		} else if !s.running {
			return bt.Failure
		}
		return r.tick(s.children[0])
	case "Limit":
		if !s.running && s.wins >= s.Times {
			return bt.Failure
		}
		status := r.tick(s.children[0])
		if status == bt.Success {
			s.wins++
		}
		return status
	case "Check", "Succeed", "Fail":
		return bt.SuccessIf(s.Type == "Succeed" || s.Type == "Check" && s.Gate.holds(r.agent, r.frame))
	case "Utility":
		return r.utility(s)
	case "Subtree":
		return r.tick(s.children[0])
	case "Wait":
		return succeedOrRun(r.passed(s.ends))
	case "Sleep":
		news := r.event != "" && len(r.takers) == 0 && !r.dozed
		r.dozed = true
		return succeedOrRun(r.passed(s.ends) || news || s.running && len(r.signals) > 0)
	case "WaitForEvent":
		return succeedOrRun(!r.spent(s) && r.takes(s, s.Event))
	case "OnEvent":
		return bt.SuccessIf(r.takes(s, s.Event))
	case "Timeout":
		if r.passed(s.ends) {
			return bt.Failure
		}
		return r.tick(s.children[0])
	case "Cooldown":
		if s.succeeded && !r.passed(s.ready) {
			return bt.Failure
		}
		status := r.tick(s.children[0])
		if status == bt.Success {
			s.succeeded, s.last, s.ready = true, r.now, r.after(s.Duration)
		}
		return status
	}
	if status := r.tick(s.children[0]); status != bt.Running {
		return s.decorate(status == bt.Success)
	}
	return bt.Running
}

// decorate is a decorator's answer to a child that has finished.
func (s *state) decorate(ok bool) bt.Status {
	var again bool
	switch s.Type {
	case "Invert":
		ok = !ok
	case "ForceSuccess":
		ok = true
	case "ForceFailure":
		ok = false
	case "UntilSuccess":
		again = !ok
	case "UntilFailure":
		again = ok
	case "Repeat":
		s.successes++
		again = ok && s.successes != s.Times
	case "Retry":
		s.failures++
		again = !ok && s.failures != s.Times
	case OwnRetry:
		s.failures++
		again = !ok && s.failures == 1
	default:
		panic("treetest: unknown node type " + s.Type)
	}
	if again {
		return bt.Running
	}
	return bt.SuccessIf(ok)
}

func (r *Reference) leaf(s *state) bt.Status {
	if s.entered && !s.running { // it starts afresh in the tick that halted it
		r.hook(Exit, s)
		s.entered = false
	}
	if !s.running || !s.Rung.hooked() {
		s.ticks = 0
	}
	status := r.script.result(r.agent, s.Node, r.frame)
	e := Event{Kind: Tick, Leaf: s.Node, Status: status, Entering: !s.running, State: s.ticks}
	e.Panicked = r.panics(Tick, s.Node, s.Rung == Batched)
	if e.Panicked && (s.Rung != Batched || r.nextObserved() != e) {
		e.Status = 0
	}
	if r.events = append(r.events, e); e.Status != 0 {
		s.ticks++
	}
	if !e.Panicked {
		return status
	}
	if e.Status == bt.Running || e.Status == 0 && s.running {
		r.hook(Halt, s)
	}
	return bt.Failure
}

func (r *Reference) panics(kind Kind, leaf *Node, batch bool) bool {
	if batch {
		return r.faults.strikes(kind, wholeBatch, leaf, r.frame)
	}
	return r.faults.strikes(kind, r.agent, leaf, r.frame)
}
