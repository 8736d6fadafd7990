package main

import "fmt"

// headlineRows is what a newcomer needs to see, the loss included.
var headlineRows = []struct {
	label, scene, impl string
	agents             int
}{
	{"2,000 agents on a level, with paths, bodies and view cones", "level", thicket, 2000},
	{"10,000 guards", "crowd", thicket, 10_000},
	{"10,000 soldiers in a battle", "battle", thicket, 10_000},
	{"100,000 guards, with the option `Dense`", "crowd", dense, 100_000},
	{"500 small rooms of 30 guards", "rooms", thicket, roomAgents},
}

// headline is the README's table.
func headline(r *results) string {
	rows := [][]string{{"On one core", "A frame takes", "Against a `switch` in donburi", "Against plain slices, no ECS"}}
	for _, h := range headlineRows {
		ours := frame(h.scene, h.impl, 1)
		against := func(impl string) string { return speed(r.speedup(ours, frame(h.scene, impl, 1), h.agents)) }
		rows = append(rows, []string{h.label, duration(r.nanos(ours, h.agents)), against(donburi), against(flat)})
	}
	text := table(1, rows)
	if each := r.nanos(frame("level", thicket, 1), 2000) / 2000; each > 0 {
		text = fmt.Sprintf("On a level with walls, about **%s agents fit in 2 ms** of one core.\n\n", thousands(int(2e6/each/100)*100)) + text
	}
	text += "\nA frame includes senses, decisions and movement."
	if agents, wins := r.winsFrom(frame("crowd", thicket, 1), frame("crowd", donburi, 1)); wins {
		text += fmt.Sprintf(" Thicket overtakes the hand-written `switch` from about %s guards in a world.", thousands(agents))
	}
	return text + "\n" + machine(r) + "[Performance](docs/performance.md) has the method and all the figures.\n"
}
