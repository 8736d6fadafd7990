package main

import (
	"errors"
	"fmt"
	"math"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// results holds each benchmark's samples. A benchmark is named without "Benchmark" and the count of cores.
// If it was built with a tag, that comes first, as in "purego/Frame/...".
type results struct {
	config  map[string]string // from lines such as "cpu: ..."
	samples map[metric][]float64
}

type metric struct{ benchmark, unit string }

const perAgent = "ns/agent"

var resultLine = regexp.MustCompile(`^Benchmark(\S+?)(?:-\d+)?\s+\d+\s+(.*)$`)

// parse reads the output of any number of runs of go test -bench.
func parse(output string) (*results, error) {
	r := &results{config: map[string]string{}, samples: map[metric][]float64{}}
	for line := range strings.Lines(output) {
		line = strings.TrimSpace(line)
		match := resultLine.FindStringSubmatch(line)
		if match == nil {
			key, value, _ := strings.Cut(line, ":")
			r.config[key] = strings.TrimSpace(value)
			continue
		}
		for pair := range slices.Chunk(strings.Fields(match[2]), 2) {
			value, err := strconv.ParseFloat(pair[0], 64)
			if err != nil || len(pair) < 2 {
				return nil, fmt.Errorf("%q is not a number and a unit, in %q", strings.Join(pair, " "), line)
			}
			m := metric{path.Join(r.config["tags"], match[1]), pair[1]}
			r.samples[m] = append(r.samples[m], value)
		}
	}
	if len(r.samples) == 0 {
		return nil, errors.New("found no results of benchmarks")
	}
	return r, nil
}

// median is NaN for what was not measured, and so is any ratio made from it.
func (r *results) median(benchmark, unit string) float64 {
	sorted := slices.Sorted(slices.Values(r.samples[metric{benchmark, unit}]))
	if len(sorted) == 0 {
		return math.NaN()
	}
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}

// series names a benchmark that is run at several sizes, up to its number of agents.
type series string

func tick(tree, impl string) series { return series("Tick/tree=" + tree + "/impl=" + impl) }

func frame(scene, impl string, workers int) series {
	return series(fmt.Sprintf("Frame/scene=%s/impl=%s/workers=%d", scene, impl, workers))
}

func (s series) at(agents int) string { return fmt.Sprintf("%s/agents=%d", s, agents) }

func (s series) tagged(tags string) series { return series(path.Join(tags, string(s))) }

// sizes lists, in rising order, the numbers of agents at which a series was measured.
func (r *results) sizes(s series) (sizes []int) {
	for m := range r.samples {
		rest, ours := strings.CutPrefix(m.benchmark, string(s)+"/agents=")
		if agents, err := strconv.Atoi(rest); ours && err == nil && m.unit == perAgent {
			sizes = append(sizes, agents)
		}
	}
	slices.Sort(sizes)
	return sizes
}

// nanos is the time of one step of all the agents.
func (r *results) nanos(s series, agents int) float64 {
	return r.median(s.at(agents), perAgent) * float64(agents)
}

// speedup is above 1 if ours is the faster.
func (r *results) speedup(ours, theirs series, agents int) float64 {
	return r.nanos(theirs, agents) / r.nanos(ours, agents)
}

// noise is the ratio of times within which two implementations count as equally fast.
const noise = 1.05

// winsFrom returns the least size at which ours is clearly the faster, and above which it is never the slower.
func (r *results) winsFrom(ours, theirs series) (agents int, wins bool) {
	for _, size := range slices.Backward(r.sizes(ours)) {
		if ratio := r.speedup(ours, theirs, size); ratio < 1 {
			break
		} else if ratio >= noise {
			agents, wins = size, true
		}
	}
	return agents, wins
}
