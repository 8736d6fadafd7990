package main

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/ecs/nav"
)

func TestEveryoneDoesWhatTheMapSays(t *testing.T) {
	ai, err := load(donburi.NewWorld(), "level/keep.tmx")
	if err != nil {
		t.Fatal(err)
	}
	grid, corners := ecs.Resource[nav.Terrain](ai.World).Walls.(*nav.Grid), map[components.Vec2]int{}
	where := func(name string) components.Vec2 {
		e, _ := ai.Resolve(ecs.Ref{Name: name})
		at, _ := ai.Position(e)
		return at
	}
	for range 900 {
		ai.Step(time.Second / 60)
		if x, y, _ := grid.Cell(where("maid")); grid.Cost(x, y) > 1 {
			t.Fatalf("the maid is in the mud at %v", where("maid"))
		}
		for _, corner := range []components.Vec2{{X: 32, Y: 32}, {X: 112, Y: 32}, {X: 112, Y: 96}, {X: 32, Y: 96}} {
			if where("guard").Distance(corner) < 0.2 {
				corners[corner]++
			}
		}
	}
	if len(corners) != 4 || corners[components.Vec2{X: 112, Y: 96}] < 30 {
		t.Errorf("the guard stood at %v", corners)
	}
	for _, name := range []string{"maid", "cart"} {
		if where(name).Distance(where("well")) > 50 {
			t.Errorf("the %s is at %v", name, where(name))
		}
	}
}

func TestAMistakeInTheMapIsNamed(t *testing.T) {
	text, err := os.ReadFile("level/keep.tmx")
	for _, c := range [][3]string{
		{`name="pause"`, `name="paws"`, `object guard: property "paws": tree "guard" has no variable`},
		{`"500ms"`, `"5"`, `property "pause": time: missing unit`},
		{`type="object" value="1"`, `type="object" value="0"`, "must refer to an object"},
		{`value="0.5"`, `value="0"`, `layer "road": its cost`},
		{`value="guard"`, `value="gaurd"`, "gaurd.json"},
	} {
		dir := t.TempDir()
		path := filepath.Join(dir, "edited.tmx")
		if err := errors.Join(err, os.CopyFS(dir, os.DirFS("level")), os.WriteFile(path, []byte(strings.Replace(string(text), c[0], c[1], 1)), 0o644)); err != nil {
			t.Fatal(err)
		}
		if err := play(io.Discard, path); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%s: got %v", c[1], err)
		}
	}
}
