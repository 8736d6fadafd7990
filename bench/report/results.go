package main

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// results holds each benchmark's samples. A benchmark is named without "Benchmark" and the count of cores.
type results struct {
	quick                      bool
	goVersion, goos, arch, cpu string
	cores                      int

	names   []string // in the order first seen
	samples map[metric][]float64
}

type metric struct{ benchmark, unit string }

const perAgent = "ns/agent"

var resultLine = regexp.MustCompile(`^Benchmark(\S+?)(?:-\d+)?\s+\d+\s+(.*)$`)

// parse adds the output of one run of go test -bench.
func (r *results) parse(output string) error {
	if r.samples == nil {
		r.samples = map[metric][]float64{}
	}
	headers := map[string]*string{"goos": &r.goos, "goarch": &r.arch, "cpu": &r.cpu}
	found := false
	for line := range strings.Lines(output) {
		line = strings.TrimSpace(line)
		if key, value, ok := strings.Cut(line, ": "); ok && headers[key] != nil {
			*headers[key] = value
		}
		match := resultLine.FindStringSubmatch(line)
		if match == nil {
			continue
		}
		found = true
		if !slices.Contains(r.names, match[1]) {
			r.names = append(r.names, match[1])
		}
		for pair := range slices.Chunk(strings.Fields(match[2]), 2) {
			value, err := strconv.ParseFloat(pair[0], 64)
			if err != nil || len(pair) < 2 {
				return fmt.Errorf("%q is not a number and a unit, in %q", strings.Join(pair, " "), line)
			}
			m := metric{match[1], pair[1]}
			r.samples[m] = append(r.samples[m], value)
		}
	}
	if !found {
		return errors.New("no benchmark ran")
	}
	return nil
}

// median is NaN for what was not measured, and so is any ratio made from it.
func (r *results) median(benchmark, unit string) float64 {
	sorted := slices.Sorted(slices.Values(r.samples[metric{benchmark, unit}]))
	if len(sorted) == 0 {
		return math.NaN()
	}
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}

// ratio is a's time per agent over b's.
func (r *results) ratio(a, b string) float64 { return r.median(a, perAgent) / r.median(b, perAgent) }

// series lists the benchmarks whose names start with prefix, each cut short before its number of agents.
func (r *results) series(prefix string) (list []string) {
	for _, name := range r.names {
		if name, _, _ = strings.Cut(name, "/agents="); strings.HasPrefix(name, prefix) && !slices.Contains(list, name) {
			list = append(list, name)
		}
	}
	return list
}

// sizedSeries leaves out the rooms, which come in a size of their own.
func (r *results) sizedSeries(prefix string) []string {
	return slices.DeleteFunc(r.series(prefix), func(series string) bool { return field(series, "scene") == "rooms" })
}

var sizes = []int{100, 1000, 10_000, 100_000, 1_000_000}

func at(series string, agents int) string { return fmt.Sprintf("%s/agents=%d", series, agents) }

// field returns the value of key in a benchmark's name.
func field(name, key string) string {
	_, rest, _ := strings.Cut(name, "/"+key+"=")
	value, _, _ := strings.Cut(rest, "/")
	return value
}
