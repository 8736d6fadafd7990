package nav_test

import (
	"math/rand/v2"
	"reflect"
	"runtime"
	"testing"

	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs/nav"
)

func TestJumpsAreTheSameOnAnyNumberOfGoroutines(t *testing.T) {
	r, rows := rand.New(rand.NewPCG(1, 2)), make([]string, 40)
	for y := range rows {
		for range 40 {
			rows[y] += []string{"###", "===", ".H.", "..."}[min(r.IntN(16), 3)]
		}
	}
	jumpsOn := func(processors int) []nav.PlacedLink {
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(processors))
		level, err := nav.ParseGrid(rows, nav.Options{Moves: nav.SideView})
		if err != nil {
			t.Fatal(err)
		}
		return level.Jumps(components.PlatformerData{Width: 0.7, Height: 0.9, RunSpeed: 8, JumpSpeed: 22, Gravity: 75, ClimbSpeed: 4})
	}
	if one, four := jumpsOn(1), jumpsOn(4); len(one) < 1000 || !reflect.DeepEqual(one, four) {
		t.Errorf("one goroutine found %d jumps, and four found %d or others", len(one), len(four))
	}
}
