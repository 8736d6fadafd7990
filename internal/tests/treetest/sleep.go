package treetest

import (
	"math"
	"slices"
	"time"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/internal/base/clock"
)

// Signal wakes the agent and gives its next tick an event.
func (r *Reference) Signal(event string) { r.signals, r.alarm = append(r.signals, event), 0 }

// Sleep makes Tick do nothing until the clock reads until, or the agent is signalled.
func (r *Reference) Sleep(until time.Duration) { r.alarm, r.toldToSleep = until, true }

// ring ends a sleep that is over, in a frame that need not be one of the agent's turns.
func (r *Reference) ring(now time.Duration) {
	if clock.Passed(r.alarm, now) {
		r.alarm = 0
	}
}

// resetAlarm follows an edit. timers is when the first timer would have ended before it.
// A sleep that the game has ordered stands, but one that ends together with a timer cannot be told from that timer's.
func (r *Reference) resetAlarm(timers time.Duration) {
	if r.alarm == 0 {
		return
	}
	if r.toldToSleep {
		r.open = r.open || r.alarm == timers
	} else if alarm, asleep := r.root.nextAlarm(); asleep {
		r.alarm = alarm
	} else {
		r.alarm = 0
	}
}

// nextAlarm returns when the first running timer at or below s ends, and whether a Sleep is among them.
func (s *state) nextAlarm() (alarm time.Duration, asleep bool) {
	alarm = math.MaxInt64
	if !s.running {
		return alarm, false
	}
	if asleep = s.Type == "Sleep"; asleep || s.Type == "Wait" || s.Type == "Timeout" {
		alarm = s.ends
	}
	for _, child := range s.children {
		at, sleeps := child.nextAlarm()
		alarm, asleep = min(alarm, at), asleep || sleeps
	}
	return alarm, asleep
}

func succeedOrRun(done bool) bt.Status {
	if done {
		return bt.Success
	}
	return bt.Running
}

// hears reports whether a node at or below s names an event.
func (s *state) hears(event string) bool {
	return s.Event == event && (s.Type == "When" || s.Type == "OnEvent" || s.Type == "WaitForEvent") ||
		slices.ContainsFunc(s.Transitions, func(t Transition) bool { return t.Event == event && t.On == "" }) ||
		slices.ContainsFunc(s.children, func(child *state) bool { return child.hears(event) })
}

// listens reports whether any event can matter at or below s.
func (s *state) listens() bool {
	return s.Type == "Sleep" || slices.ContainsFunc(EventNames[:], s.hears) || slices.ContainsFunc(s.children, (*state).listens)
}

// takes has a node react to the tick's event, if that is the one.
func (r *Reference) takes(s *state, event string) bool {
	if r.event == event {
		r.takers = append(r.takers, s)
	}
	return r.event == event
}

// spent reports whether an earlier step of a MemSequence above s has taken the tick's event.
func (r *Reference) spent(s *state) bool {
	if s.parent == nil {
		return false
	}
	earlier := s.parent.children[:slices.Index(s.parent.children, s)]
	return s.parent.Type == "MemSequence" && slices.ContainsFunc(earlier, r.took) || r.spent(s.parent)
}

func (r *Reference) took(s *state) bool {
	return slices.Contains(r.takers, s) || slices.ContainsFunc(s.children, r.took)
}
