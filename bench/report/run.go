package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
)

// pass is one run of the test binary in each of so many rounds. Implementations take turns within a pass,
// so a slow spell of the machine falls on all of them.
type pass struct {
	pattern, benchtime string
	rounds             int
}

// A frame benchmark's iteration is a window of 25 frames, so four give a 99th percentile. Building
// a million agents takes seconds, so those run once, and their frames on one worker.
var (
	fullPlan = []pass{
		{"Memory", "1x", 1},
		{"Tick///agents=10{2,4}$", "100ms", 5},
		{"Tick///agents=100000$", "200ms", 9}, // most targets rest on these
		{"Tick/tree=guard//agents=1000000$", "5x", 1},
		{"Tick/tree=soldier$/thicket/agents=1000000$", "5x", 1},
		{"Frame////agents=10{2,4}$", "4x", 3},
		{"Frame////agents=100000$", "4x", 3},
		{"Frame/(crowd|battle)//workers=1/agents=1000000$", "1x", 1},
	}
	quickPlan = []pass{
		{"Memory", "1x", 1},
		{"Tick///agents=10{2,5}$", "5ms", 1},
		{"Frame////agents=10{2,5}$", "1x", 1},
	}
)

func measure(quick bool) (*results, error) {
	folder, err := os.MkdirTemp("", "thicket-report")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(folder)
	binary := filepath.Join(folder, "bench.exe")
	if output, err := exec.Command("go", "test", "-c", "-o", binary, "github.com/thicket/thicket/bench").CombinedOutput(); err != nil {
		return nil, fmt.Errorf("building the benchmarks: %w\n%s", err, output)
	}

	r := &results{quick: quick, goVersion: runtime.Version(), cores: runtime.GOMAXPROCS(0)}
	plan := fullPlan
	if quick {
		plan = quickPlan
	}
	for round, more := 1, true; more; round++ {
		more = false
		for _, p := range plan {
			if round > p.rounds {
				continue
			}
			more = more || round < p.rounds
			fmt.Fprintf(os.Stderr, "round %d of %d: %s\n", round, p.rounds, p.pattern)
			output, err := exec.Command(binary, "-test.run=^$", "-test.bench="+p.pattern, "-test.benchtime="+p.benchtime).CombinedOutput()
			if err == nil {
				err = r.parse(string(output))
			}
			if err != nil {
				return nil, fmt.Errorf("running %s: %w\n%s", p.pattern, err, output)
			}
		}
	}
	return r, nil
}
