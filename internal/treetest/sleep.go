package treetest

import (
	"math"
	"time"

	"github.com/thicket/thicket/bt"
)

// Signal wakes the agent and gives its next tick an event.
func (r *Reference) Signal(event string) { r.signals, r.alarm = append(r.signals, event), 0 }

// Sleep makes Tick do nothing until the clock reads until, or the agent is signalled.
func (r *Reference) Sleep(until time.Duration) { r.alarm = until }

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
