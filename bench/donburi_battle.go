package bench

import (
	"slices"

	"github.com/yohamta/donburi"
)

// donburiBattle gathers the fighters in one query, and then searches as flatBattle does, in its grids and their order.
type donburiBattle struct {
	donburiScene
	armies [2]flatArmy
	struck []donburi.Entity

	// The fighters, as perception last gathered them.
	entities  []donburi.Entity
	positions []vec
	sensors   []*mindData
}

func newDonburiBattle(fighters []fighter) simulation {
	d := &donburiBattle{donburiScene: newDonburiScene()}
	for _, f := range fighters {
		entry := d.spawn(f.position, walkSpeed, handBody, handMind, fighterVitals)
		handMind.SetValue(entry, mindData{home: f.objective, army: uint8(f.army)})
		fighterVitals.SetValue(entry, vitalsData{f.health, f.rear})
		d.agents = append(d.agents, entry.Entity())
	}
	d.indexOf = countFrom(d.agents[0])
	return d
}

func (*donburiBattle) respawn() {}

func (d *donburiBattle) gather() {
	entities, positions, sensors := d.entities[:0], d.positions[:0], d.sensors[:0]
	members := [2][]int32{d.armies[0].members[:0], d.armies[1].members[:0]}
	for entry := range d.minds.Iter(d.world) {
		mind := handMind.Get(entry)
		mind.target = donburi.Null
		members[mind.army] = append(members[mind.army], int32(len(entities)))
		entities, positions, sensors = append(entities, entry.Entity()), append(positions, handBody.Get(entry).position), append(sensors, mind)
	}
	d.entities, d.positions, d.sensors = entities, positions, sensors
	for i := range d.armies {
		a, n := &d.armies[i], len(members[i])
		a.members, a.cells, a.sorted = members[i], slices.Grow(a.cells[:0], n)[:n], slices.Grow(a.sorted[:0], n)[:n]
		a.sort(positions)
	}
}

func (d *donburiBattle) perceive() {
	d.gather()
	for army := range d.armies {
		enemy := &d.armies[1-army]
		var found *flatPoint
		for _, p := range d.armies[army].sorted {
			if p.position.Y < enemy.low.Y-sightRange || p.position.Y > enemy.high.Y+sightRange {
				continue
			}
			if found = enemy.nearest(p.position, found); found != nil {
				mind := d.sensors[p.agent]
				mind.target, mind.seen = d.entities[found.agent], found.position
			}
		}
	}
}

func (d *donburiBattle) decide() {
	d.struck = d.struck[:0]
	for entry := range d.minds.Iter(d.world) {
		if mind := handMind.Get(entry); mind.steer(handBody.Get(entry)) {
			d.struck = append(d.struck, mind.target)
		}
	}
	for _, victim := range d.struck {
		entry := d.world.Entry(victim)
		vitals := fighterVitals.Get(entry)
		if vitals.health--; vitals.health == 0 {
			vitals.health, handBody.Get(entry).position = fullHealth, vitals.rear
		}
	}
}
