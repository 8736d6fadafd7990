package main

import (
	"cmp"
	"fmt"
	"slices"
)

// section is the text that goes between <!-- marker --> and <!-- /marker -->.
type section struct {
	marker string
	text   func(*results) string
}

var pages = map[string][]section{
	"README.md": {{"headline", headline}},
	"docs/performance.md": {
		{"machine", machine}, {"level", level}, {"frames", frames}, {"switch", againstTheSwitch}, {"plain", plainStructs}, {"ticks", ticks}, {"losses", losses},
		{"dense", denseStorage}, {"paths", paths}, {"crowds", crowds}, {"turns", turns}, {"saves", saves}, {"debugger", debugger},
	},
}

// The implementations, as the benchmarks name them.
const thicket, dense, donburi, flat = "thicket", "thicket-dense", "donburi", "flat"

const roomAgents = 500 * 30

var (
	// handWritten is the scenes that the benchmarks also play without Thicket, at every size.
	handWritten = []string{"crowd", "battle", "churn"}
	allScenes   = append(slices.Clone(handWritten), "mixed")
)

func machine(r *results) string {
	c := r.config
	text := fmt.Sprintf("Measured on %s, %s cores, %s/%s, %s.\n", cmp.Or(c["cpu"], "an unnamed processor"), c["cores"], c["goos"], c["goarch"], c["go"])
	if c["quick"] == "true" {
		text += "These figures are from one short round (`-quick`), and are rough.\n"
	}
	return text
}

// bySize returns a row of a table: the labels, and then a cell for each number of agents.
func bySize(sizes []int, cell func(agents int) string, labels ...string) []string {
	for _, agents := range sizes {
		labels = append(labels, cell(agents))
	}
	return labels
}

func level(r *results) string {
	sizes, ours := []int{200, 2000, 10_000}, frame("level", thicket, 1)
	timeOf := func(s series) func(int) string {
		return func(agents int) string { return duration(r.nanos(s, agents)) }
	}
	return table(1, [][]string{
		bySize(sizes, thousands, "Agents"),
		bySize(sizes, timeOf(ours), "Thicket, on one core"),
		bySize(sizes, timeOf(frame("level", thicket, 2)), "Thicket, on two cores"),
		bySize(sizes, timeOf(frame("level", donburi, 1)), "By hand, with A* and soft pushes"),
	})
}

func frames(r *results) string {
	sizes := []int{100, 1000, 10_000, 100_000}
	rows := [][]string{append(bySize(sizes, thousands, "Scene"), "100,000 on two cores")}
	for _, scene := range allScenes {
		row := bySize(sizes, func(agents int) string { return duration(r.nanos(frame(scene, thicket, 1), agents)) }, scene)
		rows = append(rows, append(row, duration(r.nanos(frame(scene, thicket, 2), 100_000))))
	}
	return table(1, rows)
}

// comparison returns a row of how ours does against theirs at each size, which ends in the size from which it wins.
func comparison(r *results, sizes []int, ours, theirs series, labels ...string) []string {
	row := bySize(sizes, func(agents int) string { return speed(r.speedup(ours, theirs, agents)) }, labels...)
	if agents, wins := r.winsFrom(ours, theirs); wins {
		return append(row, thousands(agents))
	} else if len(r.sizes(ours)) == 0 {
		return append(row, missing)
	}
	return append(row, "never")
}

func againstTheSwitch(r *results) string {
	sizes := r.sizes(frame("crowd", thicket, 1))
	rows := [][]string{append(bySize(sizes, thousands, "Scene"), "Thicket wins from")}
	for _, scene := range handWritten {
		rows = append(rows, comparison(r, sizes, frame(scene, thicket, 1), frame(scene, donburi, 1), scene))
	}
	return table(1, rows)
}

func plainStructs(r *results) string {
	rows := [][]string{{"Scene", "Agents", "A frame takes", "That is"}}
	for _, c := range []struct {
		scene  string
		agents int
	}{{"level", 200}, {"level", 2000}, {"crowd", 100}, {"crowd", 10_000}} {
		ours := frame(c.scene, "plain", 1)
		rows = append(rows, []string{c.scene, thousands(c.agents), duration(r.nanos(ours, c.agents)), speed(r.speedup(ours, frame(c.scene, thicket, 1), c.agents))})
	}
	return table(1, rows)
}

func denseStorage(r *results) string {
	sizes := slices.DeleteFunc(r.sizes(frame("crowd", dense, 1)), func(agents int) bool { return agents < 100 })
	rows := [][]string{append(bySize(sizes, thousands, "Scene", "Build"), "`Dense` pays from")}
	for _, build := range []struct{ tags, label string }{{"", "AVX2"}, {purego, "`purego`"}} {
		for _, scene := range allScenes {
			with, without := frame(scene, dense, 1).tagged(build.tags), frame(scene, thicket, 1).tagged(build.tags)
			rows = append(rows, comparison(r, sizes, with, without, scene, build.label))
		}
	}
	return table(2, rows)
}

func ticks(r *results) string {
	sizes := []int{100, 10_000, 100_000}
	rows := [][]string{bySize(sizes, thousands, "The guard is written as")}
	for _, way := range [][2]string{
		{thicket, "the stock leaves"},
		{"thicket-user", "your own batch leaves"},
		{"thicket-typed", "`Test` and `Do` one-liners"},
		{"thicket-expr", "[expressions](variables.md#expressions) and stock actions"},
		{"thicket-entry", "`Condition` and `Action` one-liners"},
		{flat, "a `switch` over plain slices"},
		{donburi, "a `switch` in a donburi query"},
		{"pointer", "a classic tree of objects for each agent"},
		{"gobt", "a tree in [go-behaviortree](https://github.com/joeycumines/go-behaviortree)"},
	} {
		rows = append(rows, bySize(sizes, func(agents int) string { return figure(r.median(tick("guard", way[0]).at(agents), perAgent)) }, way[1]))
	}
	return table(1, rows)
}

func losses(r *results) string {
	row := func(what, against string, ours, theirs series, agents int, why string) []string {
		return []string{what, against, why, speed(r.speedup(ours, theirs, agents))}
	}
	return table(3, [][]string{
		{"Case", "Against", "Why", "Thicket is"},
		row("2,000 agents on a level", "A* and soft pushes, by hand", frame("level", thicket, 1), frame("level", donburi, 1), 2000,
			"Keeping bodies from touching takes more work than pushing them apart."),
		row("500 rooms of 30 guards", "a `switch` in donburi", frame("rooms", thicket, 1), frame("rooms", donburi, 1), roomAgents,
			"Each world has a fixed cost in every frame."),
		row("10,000 guards", "plain slices, no ECS", frame("crowd", thicket, 1), frame("crowd", flat, 1), 10_000,
			"Components hold more data, and are reached through pointers."),
		row("1,000 different trees, of 10 agents each", "a classic tree for each agent", tick("many", thicket), tick("many", "pointer"), 10_000,
			"Agents share the cost of a node only if they share the tree."),
		row("10,000 guards with `Condition` and `Action` leaves", "a `switch` in donburi", tick("guard", "thicket-entry"), tick("guard", donburi), 10_000,
			"Each call looks its components up. [`Test` and `Do`](leaves.md) do not."),
	})
}

func paths(r *results) string {
	rows := [][]string{{"Level", "Agents", "Preparing the level", "Frames until all have set off", "Median frame", "Slowest frame", "Memory"}}
	for _, name := range []string{"city", "rooms"} {
		for _, agents := range []int{300, 10_000} {
			s := series("Paths/level=" + name)
			of := func(unit string) float64 { return r.median(s.at(agents), unit) }
			rows = append(rows, []string{name, thousands(agents), duration(1e6 * of("build-ms")), whole("%d", of("frames-all")),
				duration(r.nanos(s, agents)), duration(r.nanos(s, agents) * of("worst/median")), figure(of("MiB")) + " MiB"})
		}
	}
	return table(1, rows)
}

func crowds(r *results) string {
	rows := [][]string{{"Scene", "With", "Time to arrive, in straight trips", "Worst overlap", "Nanoseconds for each agent"}}
	for _, scene := range [][2]string{{"circle", "250 cross a ring"}, {"blocks", "100 cross between buildings"}, {"head-on", "1,000 meet head-on"}} {
		for _, way := range [][2]string{{"avoidance", "`Avoidance`"}, {"separation", "`Separation`"}} {
			of := func(unit string) float64 { return r.median("Crowd/scene="+scene[0]+"/impl="+way[0]+"/workers=1", unit) }
			trips := figure(of("trips"))
			if of("trips") >= 5 { // when the benchmark gives up
				trips = "never"
			}
			rows = append(rows, []string{scene[1], way[1], trips, whole("%d%%", of("overlap-%")), figure(of(perAgent))})
		}
	}
	return table(2, rows)
}

func turns(r *results) string {
	rows := [][]string{{"Work", "Time"}}
	for _, c := range [][2]string{
		{"A round of the roguelike", "Round/impl=thicket/agents=200"},
		{"The same by hand", "Round/impl=gruid/agents=200"},
		{"The same by hand, if monsters only queue", "Round/impl=gruid-queue/agents=200"},
		{"One `Act`, among 200 monsters", "Act/agents=200"},
		{"One `Act`, among 10,000", "Act/agents=10000"},
		{"Finding and listing the jumps of a crowded side view of 400 by 100 tiles, on all cores", "Jumps"},
	} {
		rows = append(rows, []string{c[0], duration(r.median(c[1], "ns/op"))})
	}
	for _, links := range []int{0, 1000} {
		rows = append(rows, []string{"A frame of the level, with 2,000 agents and " + thousands(links) + " portals", duration(r.nanos(series(fmt.Sprint("Links/links=", links)), 2000))})
	}
	return table(1, rows)
}

func saves(r *results) string {
	rows := [][]string{{"Work", "World", "Time", "In frames of that world"}}
	for _, c := range []struct{ work, world, benchmark string }{
		{"Save", "100,000 guards", "Save"},
		{"Load", "100,000 guards", "Load"},
		{"Reload a tree with one param changed", "500 rooms of 30", "Reload/edit=param"},
		{"Reload a wholly different tree", "500 rooms of 30", "Reload/edit=everything"},
	} {
		rows = append(rows, []string{c.work, c.world, duration(r.median(c.benchmark, "ns/op")), figure(r.median(c.benchmark, "frames"))})
	}
	for _, c := range []struct{ work, prefix string }{{"Take a snapshot and restore it", ""}, {"Hash the world", "hash-"}} {
		for _, agents := range []int{200, 10_000} {
			of := func(unit string) float64 { return r.median(series("Rollback").at(agents), unit) }
			rows = append(rows, []string{c.work, thousands(agents) + " guards", duration(of(c.prefix + "ns/op")), figure(of(c.prefix + "frames"))})
		}
	}
	return table(2, rows) + fmt.Sprintf("\nA save takes %s bytes for each guard.\n", figure(r.median("Save", "bytes/agent")))
}

func debugger(r *results) string {
	rows := [][]string{{"The debugger is", "A frame's time changes by"}}
	for _, c := range [][2]string{
		{"unattached-%", "in the game, with no page open"},
		{"attached-%", "watching one agent, with a breakpoint, and counting all agents"},
		{"busy-%", "also showing the map, with a breakpoint for every agent"},
	} {
		rows = append(rows, []string{c[1], whole("%+d%%", r.median("Debugger/scene=crowd/workers=1/agents=100000", c[0]))})
	}
	return table(1, rows)
}
