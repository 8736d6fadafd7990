package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestEachBuildIsJudgedByItsWorstBenchmark(t *testing.T) {
	r := &measurements{}
	for build, times := range map[*results][2]int{&r.builds.release: {10, 100}, &r.builds.ours: {9, 50}, &r.builds.purego: {11, 150}} {
		if err := build.parse(fmt.Sprintf("BenchmarkA-2 1 %d ns/agent\nBenchmarkB-2 1 %d ns/agent\n", times[0], times[1])); err != nil {
			t.Fatal(err)
		}
	}
	page := targetTable(r) + releaseTable(&r.builds)
	for _, want := range []string{
		"| Without `Dense`, over release 1, at worst (`A`) | at most 1x the time | 0.90x the time | yes |",
		"| The same under `purego`, at worst (`B`) | at most 1x the time | 1.50x the time | **no** |",
		"| `B` | 100 | 0.50 | 1.50 |",
	} {
		if !strings.Contains(page, want) {
			t.Errorf("no %q in\n%s", want, page)
		}
	}
}

func TestWithoutGitTheReleaseIsNotMeasured(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	r := &measurements{}
	if err := r.builds.measure(quickReleasePlan, nil, "", t.TempDir()); err != nil {
		t.Fatal(err)
	}
	if want := "over release 1, at worst | at most 1x the time | – | not measured |"; !strings.Contains(targetTable(r), want) {
		t.Errorf("no %q in\n%s", want, targetTable(r))
	}
	if text := releaseTable(&r.builds); !strings.Contains(text, "not measured") {
		t.Errorf("got %q", text)
	}
}

func TestExportWritesTheWholeRepositoryOrFails(t *testing.T) {
	if export(strings.Repeat("1", 40), filepath.Join(t.TempDir(), "none")) == nil {
		t.Error("a commit that does not exist was exported")
	}
	folder := filepath.Join(t.TempDir(), "release")
	if err := export(releaseCommit, folder); err != nil {
		t.Skip(err)
	}
	if _, err := os.Stat(filepath.Join(folder, "bench", "go.mod")); err != nil {
		t.Error(err)
	}
}
