package bt_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"
)

func TestPitfallAMisspeltMappingIsRefusedAtAnyDepth(t *testing.T) {
	const right = `"speed": {"var": "speed"}`
	for _, misspelt := range []string{`"sped": {"var": "speed"}`, `"speed": {"var": "sped"}`} {
		for wrongAt := range 3 {
			files := fstest.MapFS{"t3.json": {Data: []byte(file(idle))}}
			for depth := range 3 {
				mapping := right
				if depth == wrongAt {
					mapping = misspelt
				}
				root := node("Subtree", fmt.Sprintf(`"tree": "t%d", "variables": {%s}`, depth+1, mapping))
				files[fmt.Sprintf("t%d.json", depth)] = &fstest.MapFile{Data: []byte(file(root))}
			}
			_, err := stock.Load(files, "t0.json")
			if got := fmt.Sprint(err); !strings.HasPrefix(got, fmt.Sprintf("t%d.json:", wrongAt)) || !strings.Contains(got, `did you mean "speed"`) {
				t.Errorf("%s at depth %d: %v", misspelt, wrongAt, err)
			}
		}
	}
}
