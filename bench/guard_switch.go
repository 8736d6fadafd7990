package bench

import (
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/filter"

	"github.com/thicket/thicket/components"
)

// flatGuards is a hand-written switch over plain slices, with no ECS at all.
type flatGuards struct {
	positions, homes, targets []vec
	hasTarget                 []bool
	intents                   []components.IntentData
	branches                  []branch
}

func newFlatGuards(guards []guardStart) guardTicker {
	f := &flatGuards{intents: make([]components.IntentData, len(guards)), branches: make([]branch, len(guards))}
	for _, g := range guards {
		f.positions, f.homes = append(f.positions, g.position), append(f.homes, g.home)
		f.targets, f.hasTarget = append(f.targets, g.target), append(f.hasTarget, g.hasTarget)
	}
	return f
}

func (f *flatGuards) tick() {
	n := len(f.positions)
	homes, targets, hasTarget, intents, branches := f.homes[:n], f.targets[:n], f.hasTarget[:n], f.intents[:n], f.branches[:n]
	for i, position := range f.positions {
		switch {
		case hasTarget[i] && distanceSquared(position, targets[i]) < attackRange*attackRange:
			branches[i], intents[i] = attacking, components.IntentData{}
		case hasTarget[i]:
			branches[i], intents[i] = chasing, moveTo(targets[i])
		case distanceSquared(position, homes[i]) >= arrived*arrived:
			branches[i], intents[i] = returning, moveTo(homes[i])
		default:
			branches[i], intents[i] = idling, components.IntentData{}
		}
	}
}

func (f *flatGuards) decision(agent int) (branch, components.IntentData) {
	return f.branches[agent], f.intents[agent]
}

// donburiGuards is the switch in a game's enemy system. It fetches each component once, and Home only when needed.
type donburiGuards struct {
	guardWorld
	query *donburi.Query
}

func newDonburiGuards(guards []guardStart) guardTicker {
	return &donburiGuards{
		guardWorld: newGuardWorld(guards),
		query:      donburi.NewQuery(filter.Contains(components.Position, components.Target, components.Home, components.Intent)),
	}
}

func (d *donburiGuards) tick() {
	for entry := range d.query.Iter(d.world) {
		position, target, intent := *components.Position.Get(entry), components.Target.Get(entry), components.Intent.Get(entry)
		choice := &d.branches[entry.Id()]
		if target.Entity != donburi.Null {
			if distanceSquared(position, target.Position) < attackRange*attackRange {
				*choice, *intent = attacking, components.IntentData{}
			} else {
				*choice, *intent = chasing, moveTo(target.Position)
			}
		} else if home := components.Home.Get(entry).Position; distanceSquared(position, home) >= arrived*arrived {
			*choice, *intent = returning, moveTo(home)
		} else {
			*choice, *intent = idling, components.IntentData{}
		}
	}
}
