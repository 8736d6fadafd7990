package scenes_test

import (
	"testing"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/demo/scenes"
	"github.com/thicket/thicket/ecs/spatial"
	"github.com/thicket/thicket/internal/tests/long"
)

// walker is what has been seen of one who lives in the town.
type walker struct {
	*donburi.Entry
	anchor, step      vec
	lingered, longest int // frames near the anchor while on its way
	reversals         int
}

func TestInTownNobodyJittersJamsOrOverlaps(t *testing.T) {
	long.Only(t, "plays half a minute of a full town")
	t.Parallel()
	s := open(t, "town", scenes.Options{Agents: 720, Seed: 1})
	var all []*walker
	for _, entry := range having(s, components.Avoidance) {
		all = append(all, &walker{Entry: entry})
	}
	const frames = 1800
	var grid spatial.Grid
	items, overlap, hiding := make([]spatial.Item, len(all)), 0.0, 0
	for range frames {
		s.Step(scenes.Input{})
		for i, w := range all {
			at, step := components.Position.GetValue(w.Entry), components.Velocity.GetValue(w.Entry)
			if w.lingered++; at.Sub(w.anchor).Magnitude() > 2 || !components.Intent.Get(w.Entry).Move {
				w.anchor, w.lingered = at, 0
			}
			if step.X*w.step.X+step.Y*w.step.Y < -0.25 {
				w.reversals++
			}
			w.step, w.longest, items[i] = step, max(w.longest, w.lingered), spatial.Item{Position: at, Entity: w.Entity(), Serial: uint64(i), Layers: 1}
			if target := components.Target.Get(w.Entry); s.Systems.Alive(target.Entity) && s.Systems.Action(w.Entity()) == "Wait" && !s.Town().Sees(at, target.Position) {
				hiding++
			}
		}
		grid.Build(items, 1)
		for _, item := range items {
			if near := grid.Nearest(item.Position, 2.4, 1, item.Entity); near != nil {
				room := components.Mover.Get(all[item.Serial].Entry).Radius + components.Mover.Get(all[near.Serial].Entry).Radius
				overlap = max(overlap, 1-near.Position.Sub(item.Position).Magnitude()/room)
			}
		}
	}
	longest, reversals := 0, 0
	for _, w := range all {
		longest, reversals = max(longest, w.longest), reversals+w.reversals
	}
	if overlap > 0.05 || longest > 10*60 || reversals > len(all)*frames/(9*60) || hiding == 0 {
		t.Errorf("overlap %.2f; longest hold-up %d frames; %d reversals; %d frames of hiding", overlap, longest, reversals, hiding)
	}
}
