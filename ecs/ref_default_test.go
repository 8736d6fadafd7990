package ecs_test

import (
	"testing"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/ecs"
)

func TestAnEntityParamMayDefaultToAName(t *testing.T) {
	type params struct {
		Who bt.Param[ecs.Ref] `default:"player"`
	}
	greet := ecs.Define(ecs.Leaf[params, ecs.None]{Name: "Greet", Tick: func(*ecs.Agent, *params, *ecs.None) bt.Status { return bt.Success }})
	g := newGame()
	tree, err := bt.Compile("test", bt.Selector(greet, g.action("Absent", "S")))
	if err != nil {
		t.Fatal(err)
	}
	g.spawn(tree)
	g.expect(t, "+Absent")
	g.named("player")
	g.expect(t, "")
}
