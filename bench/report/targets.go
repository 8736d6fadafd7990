package main

import (
	"fmt"
	"math"
)

// usual is the number of agents at which targets are judged, unless they say otherwise.
const usual = 100_000

type target struct {
	what    string
	value   float64
	atLeast bool
	limit   float64
	unit    string
}

func tick(tree, impl string, agents int) string {
	return at(fmt.Sprintf("Tick/tree=%s/impl=%s", tree, impl), agents)
}

func frame(scene, impl string, workers, agents int) string {
	return at(fmt.Sprintf("Frame/scene=%s/impl=%s/workers=%d", scene, impl, workers), agents)
}

func guard(impl string) string { return tick("guard", impl, usual) }

func targets(r *results) []target {
	faster := func(what, ours, theirs string, limit float64) target {
		return target{what, r.ratio(theirs, ours), true, limit, "x the speed"}
	}
	within := func(what, ours, theirs string, limit float64) target {
		return target{what, r.ratio(ours, theirs), false, limit, "x the time"}
	}
	ours, soldier := guard("thicket"), tick("soldier", "thicket", usual)
	list := []target{
		faster("Guard tick against `donburi`", ours, guard("donburi"), 2),
		faster("Guard tick against `gobt`", ours, guard("gobt"), 15),
		within("Guard tick against `flat`", ours, guard("flat"), 2),
		within("Guard tick against `flat`, the further aim", ours, guard("flat"), 1.25),
		faster("`thicket-entry` against `pointer`", guard("thicket-entry"), guard("pointer"), 1),
		within("A user's batch leaves against stock leaves", guard("thicket-user"), ours, 1.1),
		faster("Soldier tick against `pointer`", soldier, tick("soldier", "pointer", usual), 3),
		within("Soldiers 90% asleep against all awake", tick("soldier-asleep", "thicket", usual), soldier, 0.25),
		within("1,000 trees of 10 agents against `pointer`", tick("many", "thicket", 10_000), tick("many", "pointer", 10_000), 1.5),
		within("100 guards against `pointer`", tick("guard", "thicket", 100), tick("guard", "pointer", 100), 1.5),
		within("Guard tick, per agent, 1,000,000 against 100,000", tick("guard", "thicket", 10*usual), ours, 1.5),
		within("Soldier tick, per agent, 1,000,000 against 100,000", tick("soldier", "thicket", 10*usual), soldier, 1.5),
	}
	var allocations float64
	for _, scene := range []string{"crowd", "battle"} {
		one, two := frame(scene, "thicket", 1, usual), frame(scene, "thicket", 2, usual)
		list = append(list,
			within("Frame of "+scene+", one worker, against `flat`", one, frame(scene, "flat", 1, usual), 2),
			faster("Frame of "+scene+", two workers against one", two, one, 1.5),
			within("Frame of "+scene+", per agent, 1,000,000 against 100,000", frame(scene, "thicket", 1, 10*usual), one, 1.5),
		)
		allocations = max(allocations, r.median(one, "allocs/frame"), r.median(two, "allocs/frame"))
	}
	return append(list,
		target{"Tree state per guard", r.median(at("Memory/tree=guard/impl=thicket", usual), "bytes/agent"), false, 64, " bytes"},
		target{"Allocations in a steady frame, one or two workers", allocations, false, 0, ""},
	)
}

func (t target) row() []string {
	bound, met := "at most", t.value <= t.limit
	if t.atLeast {
		bound, met = "at least", t.value >= t.limit
	}
	goal := fmt.Sprintf("%s %g%s", bound, t.limit, t.unit)
	switch {
	case math.IsNaN(t.value):
		return []string{t.what, goal, missing, "not measured"}
	case met:
		return []string{t.what, goal, figure(t.value) + t.unit, "yes"}
	}
	return []string{t.what, goal, figure(t.value) + t.unit, "**no**"}
}
