package main

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"
)

const missing = "–"

// replaceSection puts text between <!-- name --> and <!-- /name -->.
func replaceSection(page, name, text string) (string, error) {
	begin, end := "<!-- "+name+" -->", "<!-- /"+name+" -->"
	before, rest, _ := strings.Cut(page, begin)
	_, after, found := strings.Cut(rest, end)
	if !found || strings.Count(page, begin) != 1 || strings.Count(page, end) != 1 {
		return "", fmt.Errorf("want one %s followed by one %s", begin, end)
	}
	return before + begin + "\n" + text + end + after, nil
}

// figure gives three significant digits, or a whole number.
func figure(v float64) string {
	switch {
	case math.IsNaN(v):
		return missing
	case v == 0 || v >= 100:
		return thousands(int(math.Round(v)))
	case v >= 10:
		return fmt.Sprintf("%.1f", v)
	case v >= 0.1:
		return fmt.Sprintf("%.2f", v)
	}
	return fmt.Sprintf("%.3f", v)
}

func thousands(n int) string {
	if n < 1000 {
		return strconv.Itoa(n)
	}
	return fmt.Sprintf("%s,%03d", thousands(n/1000), n%1000)
}

// table aligns all but the first few columns, which hold labels, to the right.
func table(labels int, rows [][]string) string {
	var b strings.Builder
	for i, row := range rows {
		b.WriteString("| " + strings.Join(row, " | ") + " |\n")
		if i == 0 {
			b.WriteString("|" + strings.Repeat("---|", labels) + strings.Repeat("--:|", len(row)-labels) + "\n")
		}
	}
	return b.String()
}

func machine(r *results) string {
	text := fmt.Sprintf("Measured on %s, %d cores, %s/%s, %s.\n", cmp.Or(r.cpu, "an unnamed processor"), r.cores, r.goos, r.arch, r.goVersion)
	if r.quick {
		text += "These figures are from one short round (`-quick`), and are rough.\n"
	}
	return text
}

func targetTable(m *measurements) string {
	rows := [][]string{{"Comparison", "Target", "Measured", "Met"}}
	for _, t := range targets(m) {
		rows = append(rows, t.row())
	}
	return table(4, rows)
}

// sizeTable has a row for each series and a column for each number of agents.
func sizeTable(r *results, prefix string, keys ...string) string {
	rows := [][]string{keys}
	for _, agents := range sizes {
		rows[0] = append(rows[0], thousands(agents))
	}
	for _, series := range r.sizedSeries(prefix) {
		row := fields(series, keys...)
		for _, agents := range sizes {
			row = append(row, figure(r.median(at(series, agents), perAgent)))
		}
		rows = append(rows, row)
	}
	return table(len(keys), rows)
}

func fields(name string, keys ...string) (values []string) {
	for _, key := range keys {
		values = append(values, field(name, key))
	}
	return values
}

func tickTable(r *results) string { return sizeTable(r, "Tick/", "tree", "impl") }

func frameTable(r *results) string {
	rows := [][]string{{"scene", "impl", "workers", "perception", "behaviour", "movement", "respawn", "p99 frame, ms", "bytes per agent", "allocations per frame"}}
	for _, series := range r.sizedSeries("Frame/") {
		row := fields(series, "scene", "impl", "workers")
		for _, unit := range []string{"perception-ns/agent", "behaviour-ns/agent", "movement-ns/agent", "respawn-ns/agent", "p99-ms", "bytes/agent", "allocs/frame"} {
			row = append(row, figure(r.median(at(series, usual), unit)))
		}
		rows = append(rows, row)
	}
	return sizeTable(r, "Frame/", "scene", "impl", "workers") +
		"\nAt " + thousands(usual) + " agents, with each system in nanoseconds per agent:\n\n" + table(3, rows) +
		"\n`rooms`, with " + thousands(roomAgents) + " agents in all, on one worker:\n\n" + roomTable(r)
}

func roomTable(r *results) string {
	rows := [][]string{{"impl", "ns per agent", "p99 frame, ms", "bytes per agent", "allocations per frame"}}
	for _, series := range r.series("Frame/scene=rooms/") {
		row := fields(series, "impl")
		for _, unit := range []string{perAgent, "p99-ms", "bytes/agent", "allocs/frame"} {
			row = append(row, figure(r.median(at(series, roomAgents), unit)))
		}
		rows = append(rows, row)
	}
	return table(1, rows)
}
