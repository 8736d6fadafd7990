package bench

import (
	"math"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/filter"
)

// donburiLevel is the level written by hand: a switch, A*, and bodies that push each other apart.
// That is far less work than Thicket's avoidance, and lets bodies overlap.
type donburiLevel struct {
	*pathFinder
	world  donburi.World
	query  *donburi.Query
	all    []*handCitizen
	bodies buckets
	sensed [thief + 1]buckets // by role
}

type handCitizen struct {
	citizen
	at, facing, wish, goal, seen vec
	path                         []vec
	sees, remembers, flees       bool
	post, stuck, done            int
}

var handCitizens = donburi.NewComponentType[handCitizen]()

// buckets lists points by square.
type buckets struct {
	side    float64
	columns int
	first   []int32 // by square, from 1
	next    []int32
	points  []vec
}

func newBuckets(s *levelScene, side float64) buckets {
	columns := int(float64(s.width)/side) + 3
	return buckets{side: side, columns: columns, first: make([]int32, columns*(int(float64(s.height)/side)+3))}
}

func (b *buckets) square(p vec) int { return (int(p.Y/b.side)+1)*b.columns + int(p.X/b.side) + 1 }

func (b *buckets) empty() {
	for _, p := range b.points {
		b.first[b.square(p)] = 0
	}
	b.next, b.points = b.next[:0], b.points[:0]
}

func (b *buckets) add(p vec) {
	b.next, b.points = append(b.next, b.first[b.square(p)]), append(b.points, p)
	b.first[b.square(p)] = int32(len(b.points))
}

// near yields the points of the four squares round a place, which is all those within half a side.
func (b *buckets) near(p vec) func(func(vec) bool) {
	return func(yield func(vec) bool) {
		corner := int(p.Y/b.side+0.5)*b.columns + int(p.X/b.side+0.5)
		for _, square := range [...]int{corner, corner + 1, corner + b.columns, corner + b.columns + 1} {
			for i := b.first[square]; i != 0; i = b.next[i-1] {
				if !yield(b.points[i-1]) {
					return
				}
			}
		}
	}
}

const personalSpace = 2.5 * bodyRadius

func newDonburiLevel(scene *levelScene) simulation {
	d := &donburiLevel{pathFinder: newPathFinder(scene), world: donburi.NewWorld(), query: donburi.NewQuery(filter.Contains(handCitizens))}
	d.bodies, d.sensed[patroller], d.sensed[thief] = newBuckets(scene, 2*personalSpace), newBuckets(scene, 2*thiefSight), newBuckets(scene, 2*guardSight)
	for _, c := range scene.citizens {
		handCitizens.SetValue(d.world.Entry(d.world.Create(handCitizens)), handCitizen{citizen: c, at: c.start, facing: vec{X: 1}})
	}
	return d
}

func (d *donburiLevel) respawn() {}
func (d *donburiLevel) close()   {}

func (d *donburiLevel) observe(agent int) (vec, int) { return d.all[agent].at, noTarget }

func (d *donburiLevel) errandsDone() (done int) {
	for _, c := range d.all {
		done += c.done
	}
	return done
}

func (d *donburiLevel) perceive() {
	d.all = d.all[:0]
	d.sensed[patroller].empty()
	d.sensed[thief].empty()
	for entry := range d.query.Iter(d.world) {
		c := handCitizens.Get(entry)
		if d.all = append(d.all, c); c.role != errandRunner {
			d.sensed[c.role].add(c.at)
		}
	}
	guardCosine := math.Cos(guardCone * math.Pi / 360)
	for _, c := range d.all {
		switch c.role {
		case patroller:
			d.look(c, &d.sensed[thief], guardSight, guardCosine)
		case thief:
			d.look(c, &d.sensed[patroller], thiefSight, -1)
		}
	}
}

func (d *donburiLevel) look(c *handCitizen, among *buckets, reach, cosine float64) {
	c.sees, reach = false, reach*reach
	for other := range among.near(c.at) {
		offset := other.Sub(c.at)
		if squared := offset.Dot(&offset); squared < reach && offset.Dot(&c.facing) >= cosine*math.Sqrt(squared) && d.clear(c.at, other, false) {
			c.sees, c.seen, reach = true, other, squared
		}
	}
}

func (d *donburiLevel) decide() {
	for _, c := range d.all {
		switch {
		case c.role == thief && (c.sees || c.flees && c.at.Distance(c.seen) < 10 && c.stuck < 30):
			c.flees, c.path, c.wish = true, c.path[:0], c.at.Sub(c.seen)
		case c.role == patroller && c.sees:
			c.remembers, c.path, c.wish = true, c.path[:0], c.seen.Sub(c.at)
		case c.remembers:
			c.remembers = !d.walk(c, c.seen)
		case c.role == patroller:
			if d.walk(c, c.posts[c.post]) {
				c.post = (c.post + 1) % len(c.posts)
			}
		default:
			if c.flees = false; len(c.path) == 0 {
				c.goal = d.nextErrand(&c.dice, c.at)
			}
			if d.walk(c, c.goal) {
				c.done++
			}
		}
	}
}

// walk reports arrival. It searches again only for one who has been stuck for a second.
func (d *donburiLevel) walk(c *handCitizen, goal vec) bool {
	if len(c.path) == 0 || c.stuck > 60 {
		c.path, c.stuck = d.find(c.path, c.at, goal), 0
	}
	if c.wish = c.path[len(c.path)-1].Sub(c.at); c.wish.Dot(&c.wish) < errandStop*errandStop {
		c.path = c.path[:len(c.path)-1]
	}
	return len(c.path) == 0
}

func (d *donburiLevel) move() {
	d.bodies.empty()
	for _, c := range d.all {
		d.bodies.add(c.at)
	}
	for _, c := range d.all {
		if length := c.wish.Magnitude(); length > 0 {
			c.facing = c.wish.DivScalar(length)
		}
		way := c.facing
		for other := range d.bodies.near(c.at) {
			if away := c.at.Sub(other); away != (vec{}) && away.Dot(&away) < personalSpace*personalSpace {
				push := away.MulScalar(3 * (1/away.Magnitude() - 1/personalSpace))
				way = way.Add(vec{X: push.X - push.Y/2, Y: push.Y + push.X/2}) // aslant, so that two who meet pass
			}
		}
		from, step := c.at, way.MulScalar(c.speed*timeStep.Seconds()/max(way.Magnitude(), 1))
		for _, by := range [...]vec{step, {X: step.X}, {Y: step.Y}} {
			if d.fits(from.Add(by)) {
				c.at = from.Add(by)
				break
			}
		}
		if gone := c.at.Sub(from); gone.Dot(&c.facing) < c.speed*timeStep.Seconds()/4 {
			c.stuck++
		} else {
			c.stuck = max(c.stuck-1, 0)
		}
	}
}
