package live

import (
	"fmt"
	"maps"
	"slices"
	"testing"

	"github.com/thicket/thicket/editor/internal/typescript"
)

func TestTheTypeScriptIsCurrent(t *testing.T) {
	file, routes, lines := typescript.File{}, New(Options{}).routes(), ""
	for _, name := range slices.Sorted(maps.Keys(routes)) {
		lines += fmt.Sprintf("  %s: [%s, %s];\n", name, file.Type(routes[name].request), file.Type(routes[name].answer))
	}
	file["Routes"] = "/** Each route's request and answer. */\nexport interface Routes {\n" + lines + "}\n"
	file.Check(t, "../../web/src/generated/live.ts")
}
