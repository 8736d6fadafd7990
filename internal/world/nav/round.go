package nav

import (
	"math"
	"slices"

	"github.com/thicket/thicket/internal/base/geom"
)

// A size is a class of bodies that share a layer. Size 1 is all that are up to a cell wide.
// Those from 2 to wholeSizes are so many cells wide, and are found only in stored routes, where they mean square bodies.
const wholeSizes, maxSize = 16, 116

// radii holds the greatest radius of each size. The steps grow, so that a game needs few layers.
var radii = func() (radii [maxSize + 1]float64) {
	for size, twentieths := 1, 10; size <= maxSize; size++ {
		switch {
		case size <= wholeSizes:
			radii[size] = float64(size) / 2
			continue
		case twentieths < 40:
			twentieths++
		case twentieths < 160:
			twentieths += 5
		default:
			twentieths += 10 * max(twentieths/80-3, 1)
		}
		radii[size] = float64(twentieths) / 20
	}
	radii[maxSize] = MaxSide
	return radii
}()

func sizeOf(radius float64) int {
	if radius <= 0.5+skin/2 {
		return 1
	}
	return wideSize(radius)
}

func wideSize(radius float64) int {
	at, _ := slices.BinarySearch(radii[wholeSizes+1:], radius-skin/2)
	return wholeSizes + 1 + at
}

// widthOf returns the side of the square that holds a body, in whole cells.
func widthOf(size int) int { return int(math.Ceil(2 * radii[size])) }

// A stance is where in a cell of its layer a wide body stands: in the middle if its whole square is free,
// and otherwise at the one of nine points that has most room. That takes it through slanting gaps.
type stance uint8

const (
	square stance = 0
	rim           = 0.5 - 1.0/1024 // how far the outer points are from the middle: still within the cell
)

var offsets = [16]Vec2{
	{}, {X: -rim, Y: -rim}, {Y: -rim}, {X: rim, Y: -rim}, {X: -rim}, {}, {X: rim}, {X: -rim, Y: rim}, {Y: rim}, {X: rim, Y: rim},
}

func (l *layer) point(x, y int, s stance) Vec2 {
	return Vec2{X: float64(float64(2*x+l.body)/2) + offsets[s&15].X, Y: float64(float64(2*y+l.body)/2) + offsets[s&15].Y}
}

// footing is how a body stands in a cell of its layer. The weight is 0 where it does not fit.
type footing struct {
	x, y   int
	weight uint8
	stance stance
}

func (l *layer) footingAt(x, y int) footing {
	f := footing{x: x, y: y}
	if x < 0 || y < 0 || x+l.body > l.width || y+l.body > l.height {
		return f
	}
	for row := y; row < y+l.body; row++ {
		if l.solid[0].any(row, x, x+l.body-1) {
			if l.body > 1 {
				f.stance = l.roomiest(x, y)
			}
			if f.stance == square {
				return f
			}
			break
		}
	}
	f.weight = l.weight(x+l.body/2, y+l.body/2)
	for i := 1; i < 4 && l.body%2 == 0; i++ { // its middle is on the corner of four cells, and none may be a hazard
		if other := l.weight(x+l.body/2-i%2, y+l.body/2-i/2); other > plainWeight {
			f.weight = max(f.weight, other)
		}
	}
	return f
}

// roomiest returns square if the body fits nowhere in a cell.
func (l *layer) roomiest(x, y int) (best stance) {
	middle, reach := l.point(x, y, square), l.radius+1
	if l.radius > 1 && !l.fits(middle, middle, l.radius-0.75) {
		return square
	}
	// All are squared. Room beyond a cell more than it needs is worth no more.
	var rooms [9]float64
	for i := range rooms {
		rooms[i] = float64(reach * reach)
	}
	least := float64(l.radius * l.radius)
	for row := y - 1; row < y+l.body+1; row++ {
		for column := x - 1; column < x+l.body+1; column++ {
			if !l.blocked(column, row) {
				continue
			}
			var dx, dy [3]float64
			for i := range 3 {
				by := float64(float64(i-1) * rim)
				a, b := max(math.Abs(middle.X+by-float64(column)-0.5)-0.5, 0), max(math.Abs(middle.Y+by-float64(row)-0.5)-0.5, 0)
				dx[i], dy[i] = float64(a*a), float64(b*b)
			}
			for i := range rooms {
				if room := dx[i%3] + dy[i/3]; room < rooms[i] {
					rooms[i] = room
				}
			}
		}
	}
	for i, room := range rooms {
		if room > least {
			best, least = stance(i+1), room
		}
	}
	return best
}

// joins reports whether a body can step between two cells that are side by side. It is the same both ways.
func (l *layer) joins(a, b footing) bool {
	if a.weight == 0 || b.weight == 0 {
		return false
	}
	if b.y < a.y || b.y == a.y && b.x < a.x {
		a, b = b, a
	}
	return a.stance == square && b.stance == square || l.fits(l.point(a.x, a.y, a.stance), l.point(b.x, b.y, b.stance), l.radius)
}

func (p place) footing() footing {
	x, y := p.cell()
	return footing{x, y, p.weights[p.spot], p.stances[p.spot]}
}

// squeezes reports whether a step that the weights allow is open to a body that does not stand square all round it.
func (l *layer) squeezes(b *block, from spot, step int) bool {
	to := from + steps[step].offset
	if step >= 4 {
		return b.stances[from]|b.stances[to]|b.stances[from+spot(steps[step].x)]|b.stances[to-spot(steps[step].x)] == square
	}
	return l.joins(place{b, from}.footing(), place{b, to}.footing())
}

// locate returns the place of a body whose middle is in an open cell.
func (l *layer) locate(p Vec2) (place, bool) { return l.placeOf(p, true) }

// placeOf is locate, which for a goal must not squeeze through a gap.
func (l *layer) placeOf(p Vec2, squeeze bool) (place, bool) {
	corner := l.corner(p)
	x, y := floor(corner.X), floor(corner.Y)
	if own, ok := l.placeAt(x, y); ok && own.stances[own.spot] == square {
		return own, true
	}
	return l.locateNear(p, x, y, squeeze)
}

// locateNear takes the body's own cell or the nearest, if it can go straight there, and else the nearest in sight.
func (l *layer) locateNear(p Vec2, x, y int, squeeze bool) (nearest place, ok bool) {
	const blockedOff = 1e9
	_, room := l.nearestWall(p, l.radius)
	room = max(room-skin, skin)
	if own, fits := l.placeAt(x, y); fits && l.fits(p, l.center(own), room) {
		return own, true
	}
	least, reach := math.Inf(1), (l.body+1)/2
	for row := y - reach; row <= y+reach; row++ {
		for column := x - reach; column <= x+reach; column++ {
			near, fits := l.placeAt(column, row)
			if !fits {
				continue
			}
			d := geom.DistanceSquared(p, l.center(near))
			if d < least && !l.fits(p, l.center(near), room) {
				d += blockedOff
			}
			if d < least && (squeeze || d < blockedOff) && l.blocker(p, l.center(near)) == 0 {
				nearest, least, ok = near, d, true
			}
		}
	}
	return nearest, ok
}
