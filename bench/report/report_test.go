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
	files, err := render(root, parsed(t))
	if err != nil {
		t.Fatal(err)
	}
	for path, wants := range map[string][]string{
		"README.md": {"donburi system | 2.5x faster |", "no ECS | 2.5x slower |", "go-behaviortree | not measured |"},
		"docs/performance.md": {
			"Some CPU @ 2.0GHz",
			"| Guard tick against `donburi` | at least 2x the speed | 2.50x the speed | yes |",
			"| Guard tick against `flat` | at most 2x the time | 2.50x the time | **no** |",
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
	if len(svg.Panels) != 3 || len(svg.Panels[0].Curves) != 4 {
		t.Fatalf("got %+v", svg)
	}
	// The axis runs from 1 µs to 1 s, 40 pixels a decade. The points are 1 µs for 100 agents and 2 ms for 100,000.
	if got, want := svg.Panels[0].Curves[0].Points, "58.0,280.0 235.0,148.0"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
