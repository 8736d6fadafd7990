package ecs_test

import (
	"fmt"
	"time"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs"
)

type HealthData struct{ HP int }

var Health = donburi.NewComponentType[HealthData](HealthData{HP: 20})

// demonstrate runs one agent of a tree for some seconds.
func demonstrate(root bt.Node, seconds int, prepare ...func(*ecs.World)) {
	world := donburi.NewWorld()
	ai := ecs.NewWorld(world, ecs.Options{})
	defer ai.Close()
	for _, f := range prepare {
		f(ai)
	}
	entry := world.Entry(world.Create(components.Brain, Health))
	components.Brain.SetValue(entry, components.NewBrain(bt.MustCompile("example", root)))
	for range seconds {
		ai.Tick(time.Second)
	}
	fmt.Println("HP:", Health.Get(entry).HP)
}

func ExampleCondition() {
	hurt := ecs.Condition("Hurt", func(a *ecs.Agent) bool { return Health.Get(a.Entry()).HP < 30 })
	heal := ecs.Action("Heal", func(a *ecs.Agent) bt.Status {
		Health.Get(a.Entry()).HP += 4
		return bt.Success
	})
	demonstrate(bt.Sequence(hurt, heal), 10)
	// Output: HP: 32
}

func ExampleDefine() {
	type DrinkParams struct {
		Sips bt.Param[int] `default:"3" min:"1" doc:"How many sips the potion holds."`
	}
	type DrinkState struct{ Taken int }

	drink := ecs.Define(ecs.Leaf[DrinkParams, DrinkState]{
		Name: "Drink", Doc: "Drinks a potion, a sip each tick.",
		Tick: func(a *ecs.Agent, p *DrinkParams, s *DrinkState) bt.Status {
			Health.Get(a.Entry()).HP += 10
			if s.Taken++; s.Taken < p.Sips.Get(a) {
				return bt.Running
			}
			return bt.Success
		},
		Halt: func(_ *ecs.Agent, _ *DrinkParams, s *DrinkState) { fmt.Println("spilt after", s.Taken) },
	})
	demonstrate(bt.Timeout(2*time.Second, drink.With(DrinkParams{Sips: bt.Lit(5)})), 3)
	// Output:
	// spilt after 2
	// HP: 40
}

func ExampleNeed() {
	hurt := ecs.Define(ecs.Leaf[ecs.None, ecs.None]{
		Name: "Hurt", Condition: true, Parallel: true,
		Batch: func(b *ecs.Batch, _ *ecs.None, _ []ecs.None) {
			health := ecs.Need(b, Health)
			for _, row := range b.Rows() {
				b.Set(row, bt.SuccessIf(health.At(row).HP < 30))
			}
		},
	})
	demonstrate(bt.Sequence(hurt, ecs.Action("Cry", func(*ecs.Agent) bt.Status {
		fmt.Println("ouch")
		return bt.Success
	})), 1)
	// Output:
	// ouch
	// HP: 20
}

func ExampleCommand() {
	shout := ecs.NewCommand[string]()
	warn := ecs.Action("Warn", func(a *ecs.Agent) bt.Status {
		shout.Send(a, "look out!")
		return bt.Success
	})
	listen := func(ai *ecs.World) {
		shout.Handle(ai, func(_ donburi.Entity, words string) { fmt.Println(words) })
	}
	demonstrate(warn, 1, listen)
	// Output:
	// look out!
	// HP: 20
}
