package main

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"time"
)

// measure writes the plan's results in Go's benchmark format, which benchstat reads too.
func measure(raw io.Writer, quick bool) error {
	folder, err := os.MkdirTemp("", "thicket-report")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	binaries, rounds := map[string]string{}, 1
	for _, p := range plan {
		if !quick {
			rounds = max(rounds, p.rounds)
		}
		if binaries[p.tags] == "" {
			binaries[p.tags] = filepath.Join(folder, "bench"+p.tags+".exe")
			build := exec.Command("go", "test", "github.com/thicket/thicket/bench", "-c", "-tags="+p.tags, "-o", binaries[p.tags])
			if output, err := build.CombinedOutput(); err != nil {
				return fmt.Errorf("building the benchmarks: %w\n%s", err, output)
			}
		}
	}
	fmt.Fprintf(raw, "go: %s\ncores: %d\nquick: %t\n", runtime.Version(), runtime.GOMAXPROCS(0), quick)
	for round := range rounds {
		for _, p := range plan {
			if round >= p.rounds {
				continue
			}
			if quick {
				p.benchtime = p.quick
			}
			began := time.Now()
			output, err := p.run(binaries[p.tags])
			if err != nil {
				return fmt.Errorf("running %s: %w\n%s", p.pattern, err, output)
			}
			fmt.Fprintf(raw, "tags: %s\n%s", p.tags, output)
			fmt.Fprintf(os.Stderr, "round %d of %d, %4.1f s: %s %s\n", round+1, rounds, time.Since(began).Seconds(), p.pattern, p.tags)
		}
	}
	return nil
}

func (p pass) run(binary string) ([]byte, error) {
	output, err := exec.Command(binary, "-test.run=^$", "-test.bench="+p.pattern, "-test.benchtime="+p.benchtime).CombinedOutput()
	if err == nil {
		_, err = parse(string(output)) // which fails if the pattern matches nothing
	}
	return output, err
}
