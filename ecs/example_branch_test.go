package ecs_test

import (
	"fmt"
	"time"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs"
)

type PatienceParams struct {
	Ticks bt.Param[int] `default:"10" doc:"How many ticks the child may take."`
}

var Patience = ecs.DefineDecorator(ecs.Decorator[PatienceParams, int]{
	Name: "Patience", Doc: "Gives up on its child after so many ticks.",
	Before: func(a *ecs.Agent, p *PatienceParams, ticks *int) bt.Step {
		if *ticks++; *ticks > p.Ticks.Get(a) {
			return bt.Return(bt.Failure) // which halts the child
		}
		return bt.TickChild(0)
	},
})

var RoundRobin = ecs.DefineComposite(ecs.Composite[ecs.None, int]{
	Name: "RoundRobin", Doc: "Runs the next of its children each time.", Lasting: true,
	Next: func(_ *ecs.Agent, _ *ecs.None, next *int, turn bt.Turn) bt.Step {
		if turn.Child < 0 { // the start of a tick
			return bt.TickChild(*next % turn.Children)
		}
		if turn.Result != bt.Running {
			*next++
		}
		return bt.Return(turn.Result)
	},
})

func ExampleFields() {
	hurt := bt.Check(bt.Expr[bool]("Health.HP < 30", ecs.Fields("Health", Health)))
	demonstrate(bt.Sequence(hurt, ecs.Do("Heal", Health, func(h *HealthData) bt.Status { h.HP += 4; return bt.Success })), 10)
	// Output: HP: 32
}

func ExampleDefineComposite() {
	say := func(word string, result bt.Status) bt.Node {
		return ecs.Action(word, func(*ecs.Agent) bt.Status { fmt.Println(word); return result })
	}
	tree := bt.MustCompile("boxer", RoundRobin.With(ecs.None{},
		say("Jab", bt.Success),
		Patience.With(PatienceParams{Ticks: bt.Lit(2)}, say("Clinch", bt.Running)),
	))
	ai := ecs.NewWorld(donburi.NewWorld(), ecs.Options{})
	components.Brain.SetValue(ai.Entry(ai.Donburi().Create(components.Brain)), components.NewBrain(tree))
	for range 5 {
		ai.Tick(time.Second / 60)
	}
	// Output:
	// Jab
	// Clinch
	// Clinch
	// Jab
}
