package plain_test

import (
	"fmt"
	"time"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/ecs/leaves"
	"github.com/thicket/thicket/plain"
)

func Example() {
	type Animal struct{ X, Y, HP int }
	animals := plain.NewKind("Animal", func(a *Animal) (x, y *int) { return &a.X, &a.Y })
	tree := bt.MustCompile("wolf", bt.Selector(bt.Sequence(leaves.TargetWithin(20), leaves.Attack()), leaves.Chase()))

	ai := plain.New(plain.Options{})
	defer ai.Close()
	wolf, sheep := &Animal{}, &Animal{X: 100, HP: 1}
	animals.Add(ai, wolf, plain.Spec{Tree: tree, Speed: 45, Range: 200})
	animals.Add(ai, sheep, plain.Spec{})
	plain.OnHit(ai, func(_, victim *Animal, _ float64) { ai.Remove(victim) })

	for ai.Has(sheep) {
		ai.Step(time.Second)
		fmt.Println(ai.Action(wolf), wolf.X)
	}
	// Output:
	// Chase 45
	// Chase 90
	// Attack 90
}
