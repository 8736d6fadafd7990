package ecs_test

import (
	"bytes"
	"testing"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/ecs"
)

func TestWorldVariablesThatNoTreeDeclares(t *testing.T) {
	g, weather := newGame(), bt.NewWorldVar("weather", "fair")
	weather.Set(g, "rain")
	save := g.save(t)
	weather.Set(g, "snow")
	wantReport(t, g.load(t, save), "{[] []}")
	wantReport(t, newGame().load(t, save), `{[] [world variable "weather"]}`)
	told := newGame()
	_, err := told.Load(bytes.NewReader(save), ecs.LoadOptions{Variables: []bt.Variable{weather}})
	if must(t, err); weather.Get(g) != "rain" || weather.Get(told) != "rain" {
		t.Errorf("the weather is %s and %s", weather.Get(g), weather.Get(told))
	}
}

// seats is a resource that saves itself.
type seats struct{ taken byte }

func (s *seats) MarshalBinary() ([]byte, error) { return []byte{s.taken}, nil }

func (s *seats) UnmarshalBinary(data []byte) error {
	s.taken = data[0]
	return nil
}

func TestTheHaltsOfALoadSeeTheOldResourcesAndSpareTheLoaded(t *testing.T) {
	g, bench, seenByHalt := newGame(), &seats{}, byte(0)
	ecs.SetResource(g.World, bench)
	tree := compile(ecs.Define(ecs.Leaf[ecs.None, ecs.None]{
		Name: "Sit", Tick: func(*ecs.Agent, *ecs.None, *ecs.None) bt.Status { return bt.Running },
		Enter: func(*ecs.Agent, *ecs.None, *ecs.None) { bench.taken++ },
		Exit: func(*ecs.Agent, *ecs.None, *ecs.None) {
			seenByHalt = max(seenByHalt, bench.taken)
			bench.taken--
		},
	}))
	g.spawn(tree)
	g.run(1)
	save := g.save(t)
	g.spawn(tree)
	g.run(1)
	if g.load(t, save, tree); seenByHalt != 2 || bench.taken != 1 {
		t.Errorf("the halts saw %d seats taken, and left %d", seenByHalt, bench.taken)
	}
	wantReport(t, newGame().load(t, save, tree), "{[] [1 of 1 entities, which are not in the world or not where LoadOptions.Entity says resource ecs_test.seats]}")
}
