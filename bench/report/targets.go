package main

import (
	"fmt"
	"math"
	"slices"
)

// usual is the number of agents at which targets are judged, unless they say otherwise.
const usual = 100_000

const (
	roomAgents = 15_000
	dense      = "thicket-dense"
	typed      = "thicket-typed"
)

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

func many(impl string) string { return tick("many", impl, 10_000) }

// whole is a frame at the usual size on one worker.
func whole(scene, impl string) string { return frame(scene, impl, 1, usual) }

const timesTheTime, timesTheSpeed = "x the time", "x the speed"

func (r *results) within(what, ours, theirs string, limit float64) target {
	return target{what, r.ratio(ours, theirs), false, limit, timesTheTime}
}

func targets(m *measurements) []target {
	r := &m.results
	return slices.Concat(tickTargets(r), frameTargets(r), releaseTargets(&m.builds), scalingTargets(r), memoryTargets(r), movingTargets(m))
}

func tickTargets(r *results) []target {
	typedAt := func(agents int, limit float64) target {
		what := "Guard tick, `thicket-typed` over `donburi`"
		if agents != usual {
			what += ", " + thousands(agents) + " agents"
		}
		return r.within(what, tick("guard", typed, agents), tick("guard", "donburi", agents), limit)
	}
	return []target{
		typedAt(usual, 0.7), typedAt(1000, 0.5), typedAt(100, 1),
		r.within("Guard tick, `thicket-expr` over `donburi`", guard("thicket-expr"), guard("donburi"), 0.7),
		r.within("Guard tick, dense over `flat`", guard(dense), guard("flat"), 1.5),
		r.within("Guard tick, dense over `flat`, the further aim", guard(dense), guard("flat"), 1),
		r.within("Guard tick, `thicket-entry` over `pointer`", guard("thicket-entry"), guard("pointer"), 1),
		r.within("Guard tick, a user's batch leaves over stock leaves", guard("thicket-user"), guard("thicket"), 1.1),
		{"Guard tick against `gobt`", r.ratio(guard("gobt"), guard("thicket")), true, 15, timesTheSpeed},
		{"Soldier tick against `pointer`", r.ratio(tick("soldier", "pointer", usual), tick("soldier", "thicket", usual)), true, 3, timesTheSpeed},
		r.within("Soldiers 90% asleep over all awake, dense", tick("soldier-asleep", dense, usual), tick("soldier", dense, usual), 0.25),
		r.within("1,000 trees of 10 agents over `pointer`", many("thicket"), many("pointer"), 1.5),
	}
}

func frameTargets(r *results) []target {
	crowd, battle := whole("crowd", dense), whole("battle", dense)
	return []target{
		r.within("Crowd frame, dense over `flat`", crowd, whole("crowd", "flat"), 2.5),
		r.within("Crowd frame, dense over `flat`, the further aim", crowd, whole("crowd", "flat"), 1.5),
		r.within("Battle frame, dense over `flat`", battle, whole("battle", "flat"), 1.5),
		r.within("Battle frame, dense over `flat`, the further aim", battle, whole("battle", "flat"), 1),
		r.within("Crowd frame, dense over `donburi`", crowd, whole("crowd", "donburi"), 0.33),
		r.within("Churn frame, dense over `donburi`", whole("churn", dense), whole("churn", "donburi"), 0.67),
		r.within("Mixed frame over crowd, both dense", whole("mixed", dense), crowd, 1.5),
		r.within("500 rooms of 30 over `donburi`, without `Dense`", frame("rooms", "thicket", 1, roomAgents), frame("rooms", "donburi", 1, roomAgents), 1.5),
	}
}

func releaseTargets(b *builds) []target {
	worst := func(what string, build *results) target {
		benchmark, ratio := b.worst(build)
		if benchmark != "" {
			what += " (`" + benchmark + "`)"
		}
		return target{what, ratio, false, 1, timesTheTime}
	}
	return []target{
		worst("Without `Dense`, over release 1, at worst", &b.ours),
		worst("The same under `purego`, at worst", &b.purego),
	}
}

func scalingTargets(r *results) []target {
	twoWorkers := func(what, scene string) target {
		return target{what + ", dense, two workers against one", r.ratio(whole(scene, dense), frame(scene, dense, 2, usual)), true, 1.5, timesTheSpeed}
	}
	const million = ", dense, per agent, 1,000,000 over 100,000"
	return []target{
		twoWorkers("Crowd frame", "crowd"), twoWorkers("Battle frame", "battle"),
		r.within("Guard tick"+million, tick("guard", dense, 10*usual), guard(dense), 1.5),
		r.within("Soldier tick"+million, tick("soldier", dense, 10*usual), tick("soldier", dense, usual), 1.5),
		r.within("Crowd frame"+million, frame("crowd", dense, 1, 10*usual), whole("crowd", dense), 1.5),
		r.within("Battle frame"+million, frame("battle", dense, 1, 10*usual), whole("battle", dense), 1.5),
	}
}

func memoryTargets(r *results) []target {
	var allocations float64
	for _, impl := range []string{"thicket", dense} {
		steady := []string{frame("rooms", impl, 1, roomAgents)}
		for _, scene := range []string{"crowd", "battle", "mixed"} {
			steady = append(steady, whole(scene, impl), frame(scene, impl, 2, usual))
		}
		for _, benchmark := range steady {
			allocations = max(allocations, r.median(benchmark, "allocs/frame"))
		}
	}
	return []target{
		{"Thicket's memory for a room", r.median(at("Memory/scene=rooms/impl=thicket", roomAgents), "bytes/room") / 1024, false, 64, " KiB"},
		{"Tree state per guard", r.median(at("Memory/tree=guard/impl=thicket", usual), "bytes/agent"), false, 64, " bytes"},
		{"Allocations in a steady frame, with or without `Dense`, one or two workers", allocations, false, 0, ""},
	}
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
