package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
)

// runner is a test binary, and where its results go.
type runner struct {
	binary  string
	results *results
}

// measurements is all that one report measures.
type measurements struct {
	results
	builds builds
}

func measure(quick bool) (*measurements, error) {
	folder, err := os.MkdirTemp("", "thicket-report")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(folder)
	binary := filepath.Join(folder, "bench.exe")
	if err := build(binary, "."); err != nil {
		return nil, err
	}

	r := &measurements{results: results{quick: quick, goVersion: runtime.Version(), cores: runtime.GOMAXPROCS(0)}}
	plan, againstRelease, crowds := fullPlan, fullReleasePlan, fullCrowdPlan
	if quick {
		plan, againstRelease, crowds = quickPlan, quickReleasePlan, quickCrowdPlan
	}
	// The release comes first, so that a build that fails does so early.
	if err := r.builds.measure(againstRelease, crowds, binary, folder); err != nil {
		return nil, err
	}
	return r, run(plan, runner{binary, &r.results})
}

// build compiles the benchmarks of the module that holds the folder source.
func build(binary, source string, flags ...string) error {
	command := exec.Command("go", append([]string{"test", "github.com/thicket/thicket/bench", "-c", "-o", binary}, flags...)...)
	command.Dir = source
	if output, err := command.CombinedOutput(); err != nil {
		return fmt.Errorf("building the benchmarks: %w\n%s", err, output)
	}
	return nil
}

// run gives each runner its turn at each pass, and another runner the first turn in each round.
func run(plan []pass, runners ...runner) error {
	for round, more := 1, true; more; round++ {
		more = false
		for _, p := range plan {
			if round > p.rounds {
				continue
			}
			more = more || round < p.rounds
			fmt.Fprintf(os.Stderr, "round %d of %d: %s\n", round, p.rounds, p.pattern)
			for turn := range runners {
				if err := runners[(round+turn)%len(runners)].run(p); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

func (r runner) run(p pass) error {
	output, err := exec.Command(r.binary, "-test.run=^$", "-test.bench="+p.pattern, "-test.benchtime="+p.benchtime).CombinedOutput()
	if err == nil {
		err = r.results.parse(string(output))
	}
	if err != nil {
		return fmt.Errorf("running %s in %s: %w\n%s", p.pattern, filepath.Base(r.binary), err, output)
	}
	return nil
}
