package scenes

import (
	"math"
	"time"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/filter"

	"github.com/thicket/thicket/components"
)

// Company is a block of soldiers that marches, breaks and rallies together.
type Company struct {
	Team int32
	// Size is how many soldiers it began with. Fit is those of the Alive who were not wounded at the last muster.
	Size, Alive, Fit int32
	// Anchor is where it is to stand, and Center where its fit soldiers are.
	Anchor, Center components.Vec2
	// Spread shrinks from 1 as it closes its ranks over the dead.
	Spread float64
	// Broken is true while it falls back and re-forms, which lasts until Rallies at least.
	Broken  bool
	Rallies time.Duration
}

// post returns where a soldier of the company belongs.
func (c *Company) post(soldier *SoldierData) components.Vec2 {
	return c.Anchor.Add(scaled(soldier.Slot, c.Spread))
}

const (
	musterEvery = time.Second / 4
	marchStep   = 0.6 // from one muster to the next
	breakShare  = 0.62
	rallyShare  = 0.85
	reserveGap  = 17 // wide enough that a company which breaks leaves a hole in the front
	rallyTime   = 12 * time.Second
)

// staff gives the companies their orders. It keeps nothing from one muster to the next.
type staff struct {
	scene    *Scene
	soldiers *donburi.Query
	rolls    []roll // by company
}

// roll sums positions as integers, which come to the same in any order of donburi's rows.
type roll struct{ fit, wounded positionSum }

type positionSum struct{ count, x, y int64 }

const sumUnit = 1024

func (p *positionSum) add(at components.Vec2) {
	p.count, p.x, p.y = p.count+1, p.x+int64(at.X*sumUnit), p.y+int64(at.Y*sumUnit)
}

func (p *positionSum) mean() components.Vec2 {
	return components.Vec2{X: float64(p.x) / float64(p.count*sumUnit), Y: float64(p.y) / float64(p.count*sumUnit)}
}

func newStaff(s *Scene) *staff {
	return &staff{scene: s, soldiers: donburi.NewQuery(filter.Contains(Soldier))}
}

func (st *staff) step(time.Duration) {
	b, now := st.scene.Battle(), st.scene.Systems.Now()
	if now < b.NextMuster {
		return
	}
	b.NextMuster += musterEvery
	st.muster(b)
	for i := range b.Companies {
		if c := &b.Companies[i]; c.Alive > 0 {
			b.order(c, now)
		}
	}
}

func (st *staff) muster(b *Battle) {
	st.rolls = append(st.rolls[:0], make([]roll, len(b.Companies))...)
	for entry := range st.soldiers.Iter(st.scene.World) {
		if soldier, at := Soldier.Get(entry), components.Position.GetValue(entry); soldier.Wounded {
			st.rolls[soldier.Company].wounded.add(at)
		} else {
			st.rolls[soldier.Company].fit.add(at)
		}
	}
	for i, r := range st.rolls {
		c := &b.Companies[i]
		c.Fit, c.Alive = int32(r.fit.count), int32(r.fit.count+r.wounded.count)
		c.Spread = math.Sqrt(float64(c.Alive) / float64(max(c.Size, 1)))
		if c.Fit > 0 {
			c.Center = r.fit.mean()
		} else if c.Alive > 0 {
			c.Center = r.wounded.mean()
		}
	}
}

func (b *Battle) order(c *Company, now time.Duration) {
	switch fit := float64(c.Fit) / float64(c.Alive); {
	case c.Broken:
		c.Broken = now < c.Rallies || fit < rallyShare
	case fit < breakShare:
		c.Broken, c.Rallies = true, now+rallyTime
		c.Anchor.X -= float64(forward(c.Team) * (b.Depth + b.Depth + 12))
	default:
		b.march(c)
	}
	edge := b.Field.Sub(scaled(components.Vec2{X: 0.5, Y: 1}, float64(b.Depth*c.Spread)))
	c.Anchor = components.Vec2{X: min(max(c.Anchor.X, -edge.X), edge.X), Y: min(max(c.Anchor.Y, -edge.Y), edge.Y)}
}

// march moves a company towards the nearest enemy one, unless its soldiers lag or it is in reserve behind another.
func (b *Battle) march(c *Company) {
	var way components.Vec2
	nearest := math.Inf(1)
	for i := range b.Companies {
		if other := &b.Companies[i]; other.Team != c.Team && other.Alive > 0 {
			if offset := other.Center.Sub(c.Center); lengthOf(offset) < nearest {
				way, nearest = offset, lengthOf(offset)
			}
		}
	}
	if nearest == 0 || math.IsInf(nearest, 1) {
		return
	}
	way = scaled(way, 1/nearest)
	if along(c.Anchor.Sub(c.Center), way) < 4 && !b.inReserve(c, way) {
		c.Anchor = c.Anchor.Add(scaled(way, marchStep))
	}
}

// inReserve reports whether a company about as strong is just ahead; a weaker one is passed and so relieved.
// It looks only towards the enemy's side, so that two companies cannot each wait for the other.
func (b *Battle) inReserve(c *Company, way components.Vec2) bool {
	for i := range b.Companies {
		other := &b.Companies[i]
		if other.Team != c.Team || other.Broken || 5*other.Fit <= 4*c.Fit {
			continue
		}
		offset, room := other.Anchor.Sub(c.Anchor), float64(b.Depth*(c.Spread+other.Spread)/2)
		if ahead := offset.X * forward(c.Team); ahead > 0 && ahead < room+reserveGap && math.Abs(offset.Y) < room*1.5 && along(offset, way) > 0 {
			return true
		}
	}
	return false
}

// The conversions in these keep any architecture from fusing a product with a sum.

func scaled(v components.Vec2, by float64) components.Vec2 {
	return components.Vec2{X: float64(v.X * by), Y: float64(v.Y * by)}
}

func along(a, b components.Vec2) float64 { return float64(a.X*b.X) + float64(a.Y*b.Y) }

func lengthOf(v components.Vec2) float64 { return math.Sqrt(along(v, v)) }
