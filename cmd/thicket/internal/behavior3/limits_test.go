package behavior3_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/thicket/thicket/bt"
)

func TestLimits(t *testing.T) {
	for _, limit := range []struct {
		max    int
		named  string
		source func(n int) string
	}{
		{bt.MaxFileSize, "4 MiB", func(n int) string { return chain(1, `"N"`) + strings.Repeat(" ", n-len(chain(1, `"N"`))) }},
		{1000, "1000 trees", func(n int) string { return `{"trees": [` + strings.Repeat(`{"title": "T"},`, n-1) + `{"title": "T"}]}` }},
		{bt.MaxDepth, "256 levels", func(n int) string { return chain(n-2, `"N"`) }},
		{bt.MaxNodes, "20000 nodes", func(n int) string {
			return oneTree(`{"name": "Sequence", "children": [` + strings.Repeat(`"z",`, n-2) + `"z"]}`)
		}},
	} {
		if _, err := convert(limit.source(limit.max)); err != nil {
			t.Errorf("at %s: %.200v", limit.named, err)
		}
		if _, err := convert(limit.source(limit.max + 1)); !strings.Contains(fmt.Sprint(err), limit.named) {
			t.Errorf("over %s: %.200v", limit.named, err)
		}
	}
}

func TestFileNamesAreCutAt100Bytes(t *testing.T) {
	for _, length := range []int{99, 100, 101} {
		result, err := convert(`{"trees": [{"title": "` + strings.Repeat("a", length) + `"}]}`)
		if err != nil {
			t.Fatal(err)
		}
		if got := result.Trees[0].File; got != strings.Repeat("a", min(length, 100))+".json" {
			t.Errorf("a title of %d bytes became %s", length, got)
		}
	}
}
