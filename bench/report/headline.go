package main

import (
	"fmt"
	"math"
)

// headline is the README's table. Each row says what its figures need, and the losses stand beside the wins.
func headline(r *results) string {
	versus := func(ours, theirs string) string { return speed(r.ratio(theirs, ours)) }
	guards := func(what, impl string) []string {
		return []string{"Guard tree", what, versus(guard(impl), guard("donburi")), versus(guard(impl), guard("flat"))}
	}
	frames := func(work, what, scene, impl string, agents int) []string {
		ours := frame(scene, impl, 1, agents)
		return []string{work, what, versus(ours, frame(scene, "donburi", 1, agents)), versus(ours, frame(scene, "flat", 1, agents))}
	}
	const plain, packed = "batch leaves", "batch leaves and `Dense`"
	rows := [][]string{
		{"Work", "Thicket with", "Against donburi by hand", "Against plain slices, no ECS"},
		guards("`Test` and `Do` one-liners", typed),
		guards("`Condition` and `Action` one-liners", "thicket-entry"),
		guards(packed, dense),
	}
	for _, scene := range []string{"crowd", "battle", "churn"} {
		rows = append(rows,
			frames("Whole frame, "+scene, plain, scene, "thicket", usual),
			frames("Whole frame, "+scene, packed, scene, dense, usual))
	}
	rows = append(rows, frames("Whole frame, 500 rooms of 30", plain, "rooms", "thicket", roomAgents))
	return fmt.Sprintf("On one core, with %s agents unless it says otherwise. Only the rows that name `Dense` need that option.\n\n", thousands(usual)) +
		table(4, rows) +
		"\nAgainst other engines, without `Dense`:\n\n" +
		table(4, [][]string{
			{"Work", "Thicket with", "Against a tree of pointers for each agent", "Against go-behaviortree"},
			{"Guard tree", "`Test` and `Do` one-liners", versus(guard(typed), guard("pointer")), versus(guard(typed), guard("gobt"))},
			{"1,000 trees of 10 agents", plain, versus(many("thicket"), many("pointer")), missing},
		}) +
		"\n" + machine(r) + "[Performance](docs/performance.md) has the method and all results.\n"
}

// speed words another's time over Thicket's.
func speed(ratio float64) string {
	switch {
	case math.IsNaN(ratio):
		return "not measured"
	case max(ratio, 1/ratio) < 1.05:
		return "as fast"
	case ratio < 1:
		return fmt.Sprintf("%.1fx slower", 1/ratio)
	}
	return fmt.Sprintf("%.1fx faster", ratio)
}
