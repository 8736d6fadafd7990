package main

import (
	"archive/zip"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// releaseCommit is release 1. Times from another day say little, so the report builds it and runs it in turns with this code.
const releaseCommit = "4fc2994f08b293e853509915c4108893b2e3faad"

// builds holds the benchmarks that release 1 has, as each build ran them. It is empty if that commit is not at hand.
type builds struct{ release, ours, purego, releaseCrowds, crowds results }

// export writes the files of a commit of the present repository to a new folder.
func export(commit, folder string) error {
	top, err := exec.Command("git", "rev-parse", "--show-toplevel").Output()
	if err != nil {
		return fmt.Errorf("finding the git repository: %w", err)
	}
	path := folder + ".zip"
	if output, err := exec.Command("git", "-C", strings.TrimSpace(string(top)), "archive", "--format=zip", "-o", path, commit).CombinedOutput(); err != nil {
		return fmt.Errorf("git archive: %w: %s", err, strings.TrimSpace(string(output)))
	}
	archive, err := zip.OpenReader(path)
	if err != nil {
		return err
	}
	defer archive.Close()
	return os.CopyFS(folder, archive)
}

// measure takes the binary of this code, and a folder in which to build the other two.
func (r *builds) measure(plan, crowds []pass, ours, folder string) error {
	source := filepath.Join(folder, "release")
	if err := export(releaseCommit, source); err != nil {
		fmt.Fprintln(os.Stderr, "release 1 is not measured:", err)
		return run(crowds, runner{ours, &r.crowds})
	}
	scenes, err := os.ReadFile("crowd_test.go") // which release 1 can run too
	if err == nil {
		err = os.WriteFile(filepath.Join(source, "bench", "crowd_test.go"), scenes, 0o644)
	}
	if err != nil {
		return err
	}
	release, purego := filepath.Join(folder, "release.exe"), filepath.Join(folder, "purego.exe")
	if err := build(release, filepath.Join(source, "bench")); err != nil {
		return fmt.Errorf("release 1: %w", err)
	}
	if err := build(purego, ".", "-tags=purego"); err != nil {
		return fmt.Errorf("purego: %w", err)
	}
	if err := run(crowds, runner{release, &r.releaseCrowds}, runner{ours, &r.crowds}); err != nil {
		return err
	}
	return run(plan, runner{release, &r.release}, runner{ours, &r.ours}, runner{purego, &r.purego})
}

// over is a build's time for a benchmark over release 1's.
func (r *builds) over(build *results, benchmark string) float64 {
	return build.median(benchmark, perAgent) / r.release.median(benchmark, perAgent)
}

// worst finds the benchmark in which a build does worst. If it lacks one, the ratio is NaN.
func (r *builds) worst(build *results) (benchmark string, ratio float64) {
	ratio = math.NaN()
	for i, name := range r.release.names {
		v := r.over(build, name)
		if math.IsNaN(v) {
			return "", v
		}
		if i == 0 || v > ratio {
			benchmark, ratio = name, v
		}
	}
	return benchmark, ratio
}

func releaseTable(r *builds) string {
	if len(r.release.names) == 0 {
		return "The time over release 1's was not measured: that needs git and the commit `" + releaseCommit[:7] + "`.\n"
	}
	rows := [][]string{{"Benchmark", "release 1, ns per agent", "now, over that", "with `purego`, over that"}}
	for _, name := range r.release.names {
		rows = append(rows, []string{"`" + name + "`",
			figure(r.release.median(name, perAgent)), figure(r.over(&r.ours, name)), figure(r.over(&r.purego, name))})
	}
	return "Release 1 (`" + releaseCommit[:7] + "`) and both builds of this code, run in turns, without `Dense`:\n\n" + table(1, rows)
}
