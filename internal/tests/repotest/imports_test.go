package repotest

import (
	"slices"
	"strings"
	"testing"
)

const (
	donburi    = "github.com/yohamta/donburi"
	ebitengine = "github.com/hajimehoshi/ebiten"
)

// layers is the layout, top to bottom. A package belongs to the longest folder that holds it,
// and may link its own layer and those above. Helpers sit just below what they need.
var layers = [][]string{
	{"./internal/base"},
	{"./internal/tree"},
	{"./bt"},
	{"./components", "./internal/world/entity", "./internal/world/handle", "./internal/world/storage"},
	{"./internal/world"},
	{"./internal/frame"},
	{"./ecs/nav"},
	{"./ecs"},
	{"./ecs/spatial", "./ecs/watch"},
	{"./ecs/leaves"},
	{"./systems"},
	{"./systems/render", "./plain", "./tiled"},
	{"./internal/jsonfile"},
	{"./internal/dryrun"},
	{"./editor"},
	{"./cmd"},
	{"./demo", "./examples"},
	{"./internal/tests"},
}

var (
	// drawing is the only packages, with the tutorial, that may link Ebitengine.
	drawing     = []string{"./systems/render", "./demo", "./demo/internal/window", "./examples/plain", "./examples/platformer"}
	usingUnsafe = []string{"./internal/world/storage", "./internal/base/simd", "./internal/world/rewind"}
	// asUsers is the folders that show what can be written on the public API.
	asUsers = []string{"./demo", "./examples"}
)

func under(pkg string, folders ...string) bool {
	return slices.ContainsFunc(folders, func(folder string) bool { return strings.HasPrefix(pkg+"/", folder+"/") })
}

// layerOf returns -1 for a package that is in no layer.
func layerOf(pkg string) int {
	layer, longest := -1, 0
	for i, folders := range layers {
		for _, folder := range folders {
			if under(pkg, folder) && len(folder) > longest {
				layer, longest = i, len(folder)
			}
		}
	}
	return layer
}

// breaches returns the rules that a package breaks.
func breaches(p goPackage) (broken []string) {
	rule := func(breaks bool, text string) {
		if breaks && !slices.Contains(broken, text) {
			broken = append(broken, text)
		}
	}
	self := p.ImportPath
	rule(layerOf(self) < 0, "is in no layer")
	for _, linked := range p.Deps {
		rule(layerOf(linked) > layerOf(self), "links "+linked+", which is below it")
		rule(under(linked, donburi) && under(self, "./bt", "./internal/tree"), "links donburi")
		rule(under(linked, ebitengine) && !slices.Contains(drawing, self) && !under(self, "./examples/tutorial"), "links Ebitengine")
	}
	for _, imported := range p.Imports {
		rule(imported == "unsafe" && !slices.Contains(usingUnsafe, self), "imports unsafe")
		rule(under(self, asUsers...) && under(imported, "./internal"), "imports "+imported+", which users cannot")
	}
	return broken
}

func TestImportsFollowTheLayout(t *testing.T) {
	for goos, goarch := range map[string]string{"linux": "amd64", "windows": "amd64", "js": "wasm"} {
		for _, p := range packages(t, goos, goarch) {
			for _, breach := range breaches(p) {
				t.Errorf("on %s, %s %s", goos, p.ImportPath, breach)
			}
			if p.ImportPath == "./systems/render" && !slices.Contains(p.Deps, ebitengine+"/v2") {
				t.Errorf("on %s, the test cannot see Ebitengine even in systems/render", goos)
			}
		}
	}
}

func TestEachImportRuleCatchesABreach(t *testing.T) {
	for _, c := range []struct{ from, to, want string }{
		{"./ecs", "./ecs/watch", "below it"},
		{"./systems", "./editor", "below it"},
		{"./editor", "./cmd/thicket/internal/behavior3", "below it"},
		{"./editor/internal/api", ebitengine + "/v2", "Ebitengine"},
		{"./demo/scenes", ebitengine + "/v2", "Ebitengine"},
		{"./internal/world", "./internal/frame/think", "below it"},
		{"./internal/tree/value", donburi + "/features/math", "donburi"},
		{"./internal/world", "unsafe", "unsafe"},
		{"./examples/first", "./internal/world", "users cannot"},
		{"./demo/scenes", "./internal/base/rng", "users cannot"},
		{"./tools", "fmt", "no layer"},
	} {
		got := breaches(goPackage{ImportPath: c.from, Imports: []string{c.to}, Deps: []string{c.to}})
		if len(got) != 1 || !strings.Contains(got[0], c.want) {
			t.Errorf("%s importing %s: got %q, want %q", c.from, c.to, got, c.want)
		}
	}
}
