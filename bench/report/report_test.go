package main

import (
	"encoding/xml"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const sample = `goos: linux
goarch: amd64
cpu: Some CPU @ 2.0GHz
BenchmarkTick/tree=guard/impl=thicket/agents=100000-2   	 50	 2000000 ns/op	 20.0 ns/agent	 0 B/op
BenchmarkTick/tree=guard/impl=thicket/agents=100000-2   	 50	 2000000 ns/op	 900 ns/agent	 0 B/op
BenchmarkTick/tree=guard/impl=thicket/agents=100000-2   	 50	 2000000 ns/op	 19.0 ns/agent	 0 B/op
BenchmarkTick/tree=guard/impl=thicket/agents=100-2   	 50	 1000 ns/op	 10.0 ns/agent
BenchmarkTick/tree=guard/impl=donburi/agents=100000-2   	 50	 2000000 ns/op	 40 ns/agent
BenchmarkTick/tree=guard/impl=donburi/agents=100000-2   	 50	 2000000 ns/op	 60 ns/agent
BenchmarkTick/tree=guard/impl=flat/agents=100000   	 50	 2000000 ns/op	 8 ns/agent
BenchmarkTick/tree=guard/impl=a<b&c/agents=100000   	 50	 2000000 ns/op	 1200 ns/agent
BenchmarkFrame/scene=crowd/impl=thicket/workers=2/agents=100000-2 	 4	 1 ns/op	 45 ns/agent	 21.5 perception-ns/agent	 5.5 p99-ms
BenchmarkTick/tree=guard/impl=thicket-typed/agents=100000 1 25 ns/agent
BenchmarkTick/tree=guard/impl=thicket-dense/agents=100000 1 10 ns/agent
BenchmarkTick/tree=guard/impl=thicket-entry/agents=100000 1 51 ns/agent
BenchmarkTick/tree=guard/impl=thicket-user/agents=100000 1 20 ns/agent
BenchmarkFrame/scene=crowd/impl=thicket-dense/workers=1/agents=100000 1 40 ns/agent
BenchmarkFrame/scene=crowd/impl=thicket-dense/workers=2/agents=100000 1 25 ns/agent
BenchmarkFrame/scene=rooms/impl=donburi/workers=1/agents=15000 1 100 ns/agent
BenchmarkFrame/scene=rooms/impl=thicket/workers=1/agents=15000 1 140 ns/agent 2.5 p99-ms
BenchmarkMemory/scene=rooms/impl=thicket/agents=15000 1 32768 bytes/room
PASS
`

func parsed(t *testing.T) *results {
	t.Helper()
	r := &results{}
	if err := r.parse(sample); err != nil {
		t.Fatal(err)
	}
	return r
}

func TestMediansIgnoreAnOutlierAndTheCountOfCores(t *testing.T) {
	r := parsed(t)
	for impl, want := range map[string]float64{"thicket": 20, "donburi": 50, "flat": 8} {
		if got := r.median(guard(impl), perAgent); got != want {
			t.Errorf("%s: got %v, want %v", impl, got, want)
		}
	}
	if got := r.median(guard("gobt"), perAgent); !math.IsNaN(got) {
		t.Errorf("got %v for a benchmark that did not run", got)
	}
}

func TestBadOutputIsRefused(t *testing.T) {
	for _, output := range []string{"PASS\n", "BenchmarkX 1 fast ns/op", "BenchmarkX 1 5 ns/op 7"} {
		if (&results{}).parse(output) == nil {
			t.Errorf("%q was accepted", output)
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

func TestTheRepositorysPagesTakeTheResults(t *testing.T) {
	root := filepath.Join("..", "..")
	files, err := render(root, &measurements{results: *parsed(t)})
	if err != nil {
		t.Fatal(err)
	}
	for path, wants := range map[string][]string{
		"README.md": {
			"| Guard tree | `Test` and `Do` one-liners | 2.0x faster | 3.1x slower |",
			"| Guard tree | `Condition` and `Action` one-liners | as fast | 6.4x slower |",
			"| Whole frame, 500 rooms of 30 | batch leaves | 1.4x slower | not measured |",
		},
		"docs/performance.md": {
			"Some CPU @ 2.0GHz",
			"| Guard tick, `thicket-typed` over `donburi` | at most 0.7x the time | 0.50x the time | yes |",
			"| Guard tick, dense over `flat` | at most 1.5x the time | 1.25x the time | yes |",
			"| Guard tick, dense over `flat`, the further aim | at most 1x the time | 1.25x the time | **no** |",
			"| Crowd frame, dense, two workers against one | at least 1.5x the speed | 1.60x the speed | yes |",
			"| 500 rooms of 30 over `donburi`, without `Dense` | at most 1.5x the time | 1.40x the time | yes |",
			"| Thicket's memory for a room | at most 64 KiB | 32.0 KiB | yes |",
			"| thicket | 140 | 2.50 | – | – |",
			"| Guard tick against `gobt` | at least 15x the speed | – | not measured |",
			"| guard | thicket | 10.0 | – | – | 20.0 | – |",
			"| 1,200 |",
			"| crowd | thicket | 2 | 21.5 | – | – | – | 5.50 |",
		},
	} {
		for _, want := range wants {
			if !strings.Contains(files[filepath.Join(root, path)], want) {
				t.Errorf("%s lacks %q", path, want)
			}
		}
	}
}

func TestAPageWithoutMarkersIsLeftAloneBeforeAnythingRuns(t *testing.T) {
	root := t.TempDir()
	page := filepath.Join(root, "docs", "performance.md")
	if err := os.Mkdir(filepath.Dir(page), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(page, []byte("mine"), 0o644); err != nil {
		t.Fatal(err)
	}
	if err := report(root, true); err == nil || !strings.Contains(err.Error(), "<!-- machine -->") {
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
	if err := xml.Unmarshal([]byte(chart(parsed(t))), &svg); err != nil {
		t.Fatal(err)
	}
	if len(svg.Panels) != 3 || len(svg.Panels[0].Curves) != 7 || len(svg.Panels[1].Curves) != 2 {
		t.Fatalf("got %+v", svg)
	}
	// The axis runs from 1 µs to 1 s, 40 pixels a decade. The points are 1 µs for 100 agents and 2 ms for 100,000.
	if got, want := svg.Panels[0].Curves[0].Points, "58.0,280.0 235.0,148.0"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
