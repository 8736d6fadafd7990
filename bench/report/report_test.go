package main

import (
	"encoding/xml"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
)

const sample = `go: go1.25
cores: 2
cpu: Some CPU @ 2.0GHz
tags:
BenchmarkFrame/scene=crowd/impl=thicket/workers=1/agents=10000-2   	 50	 2000000 ns/op	 20.0 ns/agent	 0 B/op
BenchmarkFrame/scene=crowd/impl=thicket/workers=1/agents=10000-2   	 50	 2000000 ns/op	 900 ns/agent	 0 B/op
BenchmarkFrame/scene=crowd/impl=thicket/workers=1/agents=10000-2   	 50	 2000000 ns/op	 19.0 ns/agent	 0 B/op
BenchmarkFrame/scene=crowd/impl=thicket/workers=1/agents=100-2 1 100 ns/agent
BenchmarkFrame/scene=crowd/impl=donburi/workers=1/agents=100-2 1 50 ns/agent
BenchmarkFrame/scene=crowd/impl=donburi/workers=1/agents=10000-2 1 40 ns/agent
BenchmarkFrame/scene=crowd/impl=donburi/workers=1/agents=10000-2 1 60 ns/agent
BenchmarkFrame/scene=crowd/impl=flat/workers=1/agents=10000 1 8 ns/agent
BenchmarkFrame/scene=crowd/impl=thicket-dense/workers=1/agents=10000 1 10 ns/agent
BenchmarkFrame/scene=rooms/impl=donburi/workers=1/agents=15000 1 100 ns/agent
BenchmarkFrame/scene=rooms/impl=thicket/workers=1/agents=15000 1 140 ns/agent
PASS
tags: purego
BenchmarkFrame/scene=crowd/impl=thicket/workers=1/agents=10000 1 30 ns/agent
BenchmarkFrame/scene=crowd/impl=thicket-dense/workers=1/agents=10000 1 36 ns/agent
tags:
BenchmarkSave-2 3 160000000 ns/op 23 frames 117 bytes/agent
BenchmarkDebugger/scene=crowd/workers=1/agents=100000-2 1 -0.6 unattached-% 5.3 attached-% 11 busy-%
`

func parsed(t *testing.T, output string) *results {
	t.Helper()
	r, err := parse(output)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestMediansIgnoreAnOutlierAndTheCountOfCores(t *testing.T) {
	r := parsed(t, sample)
	for impl, want := range map[string]float64{thicket: 20, donburi: 50, flat: 8} {
		if got := r.median(frame("crowd", impl, 1).at(10_000), perAgent); got != want {
			t.Errorf("%s: got %v, want %v", impl, got, want)
		}
	}
	if got := r.median("Other", perAgent); !math.IsNaN(got) {
		t.Errorf("got %v for a benchmark that did not run", got)
	}
}

func TestBadOutputIsRefused(t *testing.T) {
	for _, output := range []string{"PASS\n", "BenchmarkX 1 fast ns/op", "BenchmarkX 1 5 ns/op 7"} {
		if _, err := parse(output); err == nil {
			t.Errorf("%q was accepted", output)
		}
	}
}

func TestAWinMustBeClearAndMustLast(t *testing.T) {
	// The other takes 100 at each of 10, 100, 1,000 and 10,000 agents.
	for ours, want := range map[[4]int]int{
		{50, 50, 50, 50}: 10, {200, 99, 80, 50}: 1000, {50, 120, 80, 50}: 1000, {200, 50, 99, 50}: 100,
		{50, 50, 50, 120}: 0, {99, 99, 99, 99}: 0,
	} {
		var output strings.Builder
		for i, nanos := range ours {
			fmt.Fprintf(&output, "BenchmarkA/agents=%.0f 1 %d ns/agent\nBenchmarkB/agents=%.0f 1 100 ns/agent\n", math.Pow10(i+1), nanos, math.Pow10(i+1))
		}
		if got, wins := parsed(t, output.String()).winsFrom("A", "B"); got != want || wins != (want > 0) {
			t.Errorf("%v wins from %d (%t), want %d", ours, got, wins, want)
		}
	}
}

func TestOnlyTheMarkedSectionChanges(t *testing.T) {
	got, err := replaceSection("a\n<!-- x -->\nold\n<!-- /x -->\nb", "x", "$1 new\n")
	if want := "a\n<!-- x -->\n$1 new\n<!-- /x -->\nb"; got != want || err != nil {
		t.Errorf("got %q and %v, want %q", got, err, want)
	}
	for _, page := range []string{"", "<!-- x -->", "<!-- /x --><!-- x -->", "<!-- x --><!-- x --><!-- /x -->"} {
		if _, err := replaceSection(page, "x", ""); err == nil {
			t.Errorf("%q was accepted", page)
		}
	}
}

// copyOfPages returns a folder with the repository's pages.
func copyOfPages(t *testing.T) string {
	files := fstest.MapFS{}
	for page := range pages {
		text, err := os.ReadFile(filepath.Join("..", "..", page))
		if err != nil {
			t.Fatal(err)
		}
		files[page] = &fstest.MapFile{Data: text}
	}
	files["results.txt"] = &fstest.MapFile{Data: []byte(sample)}
	root := t.TempDir()
	if err := os.CopyFS(root, files); err != nil {
		t.Fatal(err)
	}
	return root
}

func TestTheRepositorysPagesTakeSavedResults(t *testing.T) {
	root := copyOfPages(t)
	if err := report(options{root: root, from: filepath.Join(root, "results.txt")}); err != nil {
		t.Fatal(err)
	}
	for page, wants := range map[string][]string{
		"README.md": {
			"| 10,000 guards | 200 µs | 2.5x faster | 2.5x slower |",
			"| 500 small rooms of 30 guards | 2.10 ms | 1.4x slower | – |",
			"from about 10,000 guards",
		},
		"docs/performance.md": {
			"Some CPU @ 2.0GHz, 2 cores",
			"| crowd | 2.0x slower | 2.5x faster | 10,000 |",
			"| crowd | AVX2 | 2.0x faster | 10,000 |",
			"| crowd | `purego` | 1.2x slower | never |",
			"| battle | AVX2 | – | – |",
			"| 160 ms | 23.0 |",
			"| -1% |", "| +5% |",
		},
	} {
		text, _ := os.ReadFile(filepath.Join(root, page))
		for _, want := range wants {
			if !strings.Contains(string(text), want) {
				t.Errorf("%s lacks %q", page, want)
			}
		}
	}
}

func TestMistakesShowBeforeAnythingRuns(t *testing.T) {
	root := copyOfPages(t)
	if err := report(options{root: root, save: filepath.Join(root, "missing", "results.txt")}); !errors.Is(err, os.ErrNotExist) {
		t.Errorf("got %v, want the missing folder", err)
	}
	page := filepath.Join(root, "docs", "performance.md")
	if err := os.WriteFile(page, []byte("mine"), 0o644); err != nil {
		t.Fatal(err)
	}
	if err := report(options{root: root}); err == nil || !strings.Contains(err.Error(), "<!-- machine -->") {
		t.Errorf("got %v, want the missing marker", err)
	}
	if text, _ := os.ReadFile(page); string(text) != "mine" {
		t.Errorf("the page became %q", text)
	}
}

func TestTheChartIsXMLWithEachPointInItsPlace(t *testing.T) {
	var svg struct {
		Panels []struct {
			Curves []struct {
				Points string `xml:"points,attr"`
			} `xml:"polyline"`
		} `xml:"g"`
	}
	if err := xml.Unmarshal([]byte(chart(parsed(t, sample))), &svg); err != nil {
		t.Fatal(err)
	}
	if len(svg.Panels) != 3 || len(svg.Panels[0].Curves) != 4 {
		t.Fatalf("got %+v", svg)
	}
	// The axis runs from 1 µs to 100 ms, 48 pixels a decade. The points are 10 µs for 100 agents and 200 µs for 10,000.
	if got, want := svg.Panels[0].Curves[0].Points, "58.0,232.0 294.0,169.6"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
