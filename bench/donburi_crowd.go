package bench

import (
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/filter"
)

type donburiCrowd struct {
	donburiScene
	scene     crowdScene
	intruders *donburi.Query

	// The intruders, as perception last gathered them.
	entities  []donburi.Entity
	positions []vec
	grid      *sightGrid // nil if they are so few that trying each is quicker
}

const mostWithoutGrid = 4

func newDonburiCrowd(scene crowdScene) simulation {
	d := &donburiCrowd{donburiScene: newDonburiScene(), scene: scene, intruders: donburi.NewQuery(filter.Contains(handBody, wanderers))}
	for _, post := range scene.guards {
		d.agents = append(d.agents, d.spawnGuard(post))
	}
	for i, w := range scene.intruders {
		intruder := d.spawn(w.home, intruderSpeed, handBody, wanderers)
		wanderers.SetValue(intruder, w)
		if i == 0 {
			d.indexOf = countFrom(intruder.Entity())
		}
	}
	if len(scene.intruders) > mostWithoutGrid {
		d.grid = newSightGrid(scene.side)
	}
	return d
}

func (d *donburiCrowd) spawnGuard(post vec) donburi.Entity {
	guard := d.spawn(post, walkSpeed, handBody, handMind)
	handMind.Get(guard).home = post
	return guard.Entity()
}

func (d *donburiCrowd) respawn() {
	for range d.scene.turnover {
		i, post := d.scene.nextRespawn()
		d.world.Remove(d.agents[i])
		d.agents[i] = d.spawnGuard(post)
	}
}

func (d *donburiCrowd) perceive() {
	d.entities, d.positions = d.entities[:0], d.positions[:0]
	for entry := range d.intruders.Iter(d.world) {
		d.entities, d.positions = append(d.entities, entry.Entity()), append(d.positions, handBody.Get(entry).position)
	}
	if d.grid != nil {
		d.grid.fill(d.positions)
	}
	for entry := range d.minds.Iter(d.world) {
		position, mind := handBody.Get(entry).position, handMind.Get(entry)
		var found int32
		if d.grid != nil {
			found = d.grid.nearest(position)
		} else {
			found = nearestOfFew(d.positions, position)
		}
		mind.target = donburi.Null
		if found != noTarget {
			mind.target, mind.seen = d.entities[found], d.positions[found]
		}
	}
}

func (d *donburiCrowd) decide() {
	for entry := range d.minds.Iter(d.world) {
		handMind.Get(entry).steer(handBody.Get(entry))
	}
	for entry := range d.intruders.Iter(d.world) {
		body := handBody.Get(entry)
		body.moving, body.destination = true, wanderers.Get(entry).destination(body.position)
	}
}
