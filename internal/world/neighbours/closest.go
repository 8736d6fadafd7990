package neighbours

import (
	"math"
	"math/bits"

	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"
)

// Neighbour is an item that [Grid.Closest] found.
type Neighbour struct {
	Squared float64 // its distance
	Item    int32   // its place in what the grid was built from
}

// Ranking is working space for [Grid.Closest], for one goroutine.
type Ranking struct {
	search
	list    []Neighbour
	sifted  [32]Neighbour
	ordered [mostCounted]Neighbour
}

// Closest fills an empty list with the items of one layer within radius, in order of distance and then of age.
// It keeps no more than the list has room for, and takes time in proportion to that, however many there are.
func (g *Grid) Closest(k *Ranking, list []Neighbour, from dmath.Vec2, radius float64, layer int, except donburi.Entity) []Neighbour {
	if !validCircle(from, radius) || cap(list) == 0 || g.inUse>>layer&1 == 0 {
		return list
	}
	k.from, k.limit, k.except, k.list = from, radius*radius, except, list
	l := g.layers[layer]
	l.rankRegion(k, l.root)
	return k.list
}

func (l *layer) rankRegion(k *Ranking, r *region) {
	gap := r.squaredGap(k.from)
	if gap > k.limit {
		return
	}
	switch r.kind {
	case cells: // in widening rings, of which the first is mostly enough
		reach := 2 * r.size
		if gap > 0 {
			reach += math.Sqrt(gap)
		}
		for inner := uint64(0); inner <= math.Float64bits(k.limit); reach *= 2 {
			outer := k.limit
			if reach*reach < outer {
				outer = reach * reach
			}
			half := halfChord(outer, 0)
			first, last, top, bottom := r.col(k.from.X-half), r.col(k.from.X+half), r.row(k.from.Y-half), r.row(k.from.Y+half)
			if first|top|(last^r.lastCol)|(bottom^r.lastRow) == 0 {
				outer = k.limit
			}
			count := 0
			for row := top; row <= bottom; row++ {
				begin, end := l.span(r, row, first, last)
				count = l.sift(k, count, l.points[begin:end], inner, math.Float64bits(outer))
			}
			l.rank(k, k.sifted[:count])
			inner = math.Float64bits(outer) + 1
		}
	case halves:
		near, far := &l.regions[r.a], &l.regions[r.b]
		if far.squaredGap(k.from) < near.squaredGap(k.from) {
			near, far = far, near
		}
		l.rankRegion(k, near)
		l.rankRegion(k, far)
	case pile: // which is in order of age
		count := l.sift(k, 0, l.points[r.a:min(r.b, r.a+int32(cap(k.list))+1)], 0, math.Float64bits(k.limit))
		l.rank(k, k.sifted[:count])
	}
}

// sift adds to the count sifted so far the points whose squared distance, in bits, is from inner to outer.
// Which those are cannot be predicted, so it does not branch on that.
func (l *layer) sift(k *Ranking, count int, points []point, inner, outer uint64) int {
	from, except := k.from, uint64(k.except)
	for i := range points {
		if count == len(k.sifted) {
			l.rank(k, k.sifted[:])
			count = 0
		}
		p, next := &points[i], &k.sifted[count%len(k.sifted)]
		next.Squared, next.Item = squaredLength(p.X-from.X, p.Y-from.Y), p.Item
		_, outside := bits.Sub64(outer-inner, math.Float64bits(next.Squared)-inner, 0)
		_, self := bits.Sub64(p.Entity^except, 1, 0)
		count += int(1 ^ (outside | self))
	}
	return count
}

// rank merges what has been sifted into the list.
func (l *layer) rank(k *Ranking, sifted []Neighbour) {
	if len(k.list) == 0 && orderByCounting(sifted, &k.ordered) {
		k.list = append(k.list, k.ordered[:min(len(sifted), cap(k.list))]...)
	} else {
		for _, n := range sifted {
			l.insert(k, n)
		}
	}
	if len(k.list) == cap(k.list) {
		k.limit = k.list[len(k.list)-1].Squared
	}
}

const mostCounted = 16

// orderByCounting sorts a few with no branch that depends on a distance. It gives up at a tie.
func orderByCounting(sifted []Neighbour, ordered *[mostCounted]Neighbour) bool {
	if len(sifted) > mostCounted {
		return false
	}
	var taken uint32
	for _, n := range sifted {
		var nearer uint64
		for i := range sifted {
			nearer += (math.Float64bits(sifted[i].Squared) - math.Float64bits(n.Squared)) >> 63
		}
		ordered[nearer%mostCounted], taken = n, taken|1<<(nearer%32)
	}
	return bits.OnesCount32(taken) == len(sifted)
}

func (l *layer) insert(k *Ranking, n Neighbour) {
	at := len(k.list)
	if n.Squared > k.limit {
		return
	}
	list := k.list[:min(at+1, cap(k.list))]
	for ; at > 0 && (list[at-1].Squared > n.Squared || list[at-1].Squared == n.Squared && l.items[list[at-1].Item].Serial > l.items[n.Item].Serial); at-- {
		if at < len(list) {
			list[at] = list[at-1]
		}
	}
	if k.list = list; at < len(list) {
		list[at] = n
	}
}
