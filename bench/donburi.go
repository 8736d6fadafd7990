package bench

import (
	"math"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/filter"
)

// The donburi simulations are what a game has without Thicket: three systems written by hand on donburi's queries.
// They are written to win. Each Get costs, so what a system reads together is one component: a body or a mind.

type bodyData struct {
	position, destination vec
	velocity, facing      vec
	speed                 float64
	moving                bool
}

// mindData is what an agent senses, and the place that it makes for when it senses nothing.
type mindData struct {
	target     donburi.Entity
	seen, home vec
	army       uint8
}

var (
	handBody = donburi.NewComponentType[bodyData]()
	handMind = donburi.NewComponentType[mindData]()
)

// donburiScene is what both donburi simulations have, the movement system included.
type donburiScene struct {
	world         donburi.World
	bodies, minds *donburi.Query
	agents        []donburi.Entity
	indexOf       func(target donburi.Entity) int
}

func newDonburiScene() donburiScene {
	return donburiScene{
		world:  donburi.NewWorld(),
		bodies: donburi.NewQuery(filter.Contains(handBody)),
		minds:  donburi.NewQuery(filter.Contains(handBody, handMind)),
	}
}

func (d *donburiScene) spawn(at vec, speed float64, layout ...donburi.IComponentType) *donburi.Entry {
	entry := d.world.Entry(d.world.Create(layout...))
	handBody.SetValue(entry, bodyData{position: at, facing: vec{X: 1}, speed: speed})
	return entry
}

func (d *donburiScene) move() {
	seconds := timeStep.Seconds()
	for entry := range d.bodies.Iter(d.world) {
		body := handBody.Get(entry)
		body.velocity = vec{}
		if body.moving {
			body.walk(seconds)
		}
	}
}

func (b *bodyData) walk(seconds float64) {
	from, to := b.position, b.destination
	distance := math.Sqrt(distanceSquared(to, from))
	if distance == 0 {
		return
	}
	inverse, pace, stride := 1/distance, b.speed, float64(b.speed*seconds)
	x, y := float64((to.X-from.X)*inverse), float64((to.Y-from.Y)*inverse)
	if distance <= stride {
		b.position, pace = to, distance/seconds
	} else {
		b.position = vec{X: from.X + float64(x*stride), Y: from.Y + float64(y*stride)}
	}
	b.facing, b.velocity = vec{X: x, Y: y}, vec{X: x * pace, Y: y * pace}
}

// steer is the switch of a guard and of a fighter. It reports whether the target is in reach.
func (m *mindData) steer(body *bodyData) (inReach bool) {
	if m.target == donburi.Null {
		body.moving, body.destination = distanceSquared(body.position, m.home) >= arrived*arrived, m.home
		return false
	}
	inReach = distanceSquared(body.position, m.seen) < attackRange*attackRange
	body.moving, body.destination = !inReach, m.seen
	return inReach
}

func (d *donburiScene) observe(agent int) (vec, int) {
	entry, target := d.world.Entry(d.agents[agent]), noTarget
	if e := handMind.Get(entry).target; e != donburi.Null {
		target = d.indexOf(e)
	}
	return handBody.Get(entry).position, target
}

func (*donburiScene) close() {}
