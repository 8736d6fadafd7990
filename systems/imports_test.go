package systems_test

import (
	"os/exec"
	"strings"
	"testing"
)

func TestOnlyRenderLinksEbitengineAndTreesKnowNoDonburi(t *testing.T) {
	for pkg, banned := range map[string]string{".": "hajimehoshi/ebiten", "../ecs/leaves": "hajimehoshi/ebiten", "../bt": "yohamta/donburi"} {
		deps, err := exec.Command("go", "list", "-deps", pkg).CombinedOutput()
		if err != nil {
			t.Fatalf("go list %s: %v\n%s", pkg, err, deps)
		}
		if strings.Contains(string(deps), banned) {
			t.Errorf("%s links %s", pkg, banned)
		}
	}
}
