package main

import (
	"fmt"
	"math"
	"strings"
)

// crowdScenes has RVO2's time in each, as a multiple of the longest straight trip's, and the most that a frame may cost over release 1's.
var crowdScenes = []struct {
	name       string
	rvo2, cost float64
}{{"circle", 1.86, 1.5}, {"blocks", 3.24, 0}, {"head-on", 2.2, 3}, {"in-line", 1.15, 0}, {"big", 2.56, 3}}

func crowd(scene, impl string, workers int) string {
	return fmt.Sprintf("Crowd/scene=%s/impl=%s/workers=%d", scene, impl, workers)
}

func movingTargets(m *measurements) (targets []target) {
	r, overlap := &m.builds.crowds, 0.0
	for _, s := range crowdScenes {
		ours := crowd(s.name, "avoidance", 1)
		overlap = max(overlap, r.median(ours, "overlap-%"))
		targets = append(targets, target{"Avoidance, `" + s.name + "`: time to arrive over RVO2's", r.median(ours, "trips") / s.rvo2, false, 1, timesTheTime})
		if s.cost > 0 {
			cost := r.median(ours, perAgent) / m.builds.releaseCrowds.median(crowd(s.name, "separation", 1), perAgent)
			targets = append(targets, target{"Avoidance, `" + s.name + "`: a frame over release 1's `Separation`", cost, false, s.cost, timesTheTime})
		}
	}
	paths := func(agents int, unit string) float64 {
		return math.Max(m.median(at("Paths/level=city", agents), unit), m.median(at("Paths/level=rooms", agents), unit))
	}
	return append(targets,
		target{"Avoidance, the worst overlap", overlap, false, 5, "%"},
		target{"Paths, 300 agents: until 95% have set off", paths(300, "frames-95%"), false, 60, " frames"},
		target{"Paths, 300 agents: the worst frame over the median", paths(300, "worst/median"), false, 5, timesTheTime},
		target{"Paths, 10,000 agents: until all have set off", paths(10_000, "frames-all"), false, 600, " frames"},
		target{"Paths, 10,000 agents: memory", paths(10_000, "MiB"), false, 64, " MiB"})
}

func pathTable(r *results) string {
	rows := [][]string{{"level", "agents", "building, ms", "frames until 95% set off", "until all", "median frame, ns per agent", "worst frame over that", "MiB"}}
	for _, name := range r.names {
		if row := fields(name, "level", "agents"); strings.HasPrefix(name, "Paths/") {
			for _, unit := range []string{"build-ms", "frames-95%", "frames-all", perAgent, "worst/median", "MiB"} {
				row = append(row, figure(r.median(name, unit)))
			}
			rows = append(rows, row)
		}
	}
	return table(1, rows)
}

func crowdTable(b *builds) string {
	rows := [][]string{{"scene", "with", "workers", "time, in straight trips", "worst overlap, %", "ns per agent"}}
	add := func(r *results, scene, impl, label string, workers int) {
		if name := crowd(scene, impl, workers); !math.IsNaN(r.median(name, perAgent)) {
			trips := figure(r.median(name, "trips"))
			if r.median(name, "trips") >= 5 {
				trips = "never"
			}
			rows = append(rows, []string{scene, label, fmt.Sprint(workers), trips, figure(r.median(name, "overlap-%")), figure(r.median(name, perAgent))})
		}
	}
	for _, s := range crowdScenes {
		add(&b.crowds, s.name, "avoidance", "`Avoidance`", 1)
		add(&b.crowds, s.name, "avoidance", "`Avoidance`", 2)
		add(&b.crowds, s.name, "separation", "`Separation`", 1)
		add(&b.releaseCrowds, s.name, "separation", "release 1's `Separation`", 1)
	}
	return table(2, rows)
}
