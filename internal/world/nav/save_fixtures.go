package nav

import (
	"maps"
	"math"
	"slices"
)

// fixturesFormat is a save of format 2 or 3 with more in front: the grid's Moves, its links and tiles, and the questions about links.
// Only a grid that has some of those takes it. A fork has the links and tiles that differ from its level's.
const fixturesFormat = 4

func (g *Grid) needsFixturesFormat() bool {
	return g.options.Moves != Freely || g.fixtures != nil || g.edits > 0 || g.savesChanges() && g.level.fixtures != nil
}

func (w *writer) extras(g *Grid) {
	var base *fixtures
	if g.savesChanges() {
		base = g.level.fixtures
	}
	w.put(fixturesFormat, uint64(g.options.Moves))
	w.fixtures(g.fixtures, base)
	p := &g.via
	w.put(g.edits, p.edits, uint64(len(p.answers)))
	for _, q := range slices.SortedFunc(maps.Keys(p.answers), linkQuestion.compare) {
		a := p.answers[q]
		w.request(request{q.question, a.from, a.to})
		w.put(uint64(q.keys), uint64(q.startAt), uint64(q.goalAt), a.turn, a.last, uint64(a.Status), a.Edits, flag(p.busy && q == p.current))
		w.crossing(a.First)
	}
	w.put(uint64(p.search.steps))
}

func (w *writer) fixtures(f, base *fixtures) {
	links, tiles := f.lists()
	baseLinks, baseTiles := base.lists()
	writeChanges(w, links.items, baseLinks.items, w.crossing)
	writeChanges(w, tiles.items, baseTiles.items, func(t placedTile) { w.put(uint64(t.cell), uint64(t.tile)) })
}

// writeChanges writes what is to be taken out of a base, and what is then to be appended, to give a list.
func writeChanges[T comparable](w *writer, list, base []T, write func(T)) {
	var removed []T
	for _, item := range base {
		if len(list) > 0 && list[0] == item {
			list = list[1:]
		} else {
			removed = append(removed, item)
		}
	}
	for _, items := range [...][]T{removed, list} {
		w.put(uint64(len(items)))
		for _, item := range items {
			write(item)
		}
	}
}

func (w *writer) crossing(c Crossing) {
	for _, v := range [...]float64{c.From.X, c.From.Y, c.To.X, c.To.Y, c.Cost} {
		w.put(math.Float64bits(v))
	}
	w.put(flag(c.OneWay), flag(c.Instant), uint64(c.Needs), uint64(len(c.Kind)))
	*w = append(*w, c.Kind...)
}

// extras is what format 4 has in front.
type extras struct {
	moves Moves
	links [2][]Crossing // removed and added
	tiles [2][]placedTile
	edits uint64
	via   linkPlanner
}

func (r *reader) extras(x *extras) {
	x.moves = Moves(r.number(uint64(SideView), "moves"))
	for i := range x.links {
		for range r.count(min(len(r.data)/9, MaxLinks), "number of links") {
			x.links[i] = append(x.links[i], r.crossing())
		}
	}
	for i := range x.tiles {
		for range r.count(len(r.data)/2, "number of tiles") {
			x.tiles[i] = append(x.tiles[i], placedTile{Cell(r.count(1<<cellBits, "cell")), Tile(r.number(uint64(Ladder), "tile"))})
		}
	}
	p := &x.via
	x.edits, p.edits, r.blocks = r.number(math.MaxUint64, "edits"), r.number(math.MaxUint64, "edits"), math.MaxUint16
	for range r.count(len(r.data)/23, "number of questions") {
		asked := r.request()
		q := linkQuestion{asked.question, uint32(r.number(math.MaxUint32, "keys")), r.small(), r.small()}
		a := linkAnswer{from: asked.from, to: asked.to, turn: r.number(math.MaxInt64, "frame"), last: r.number(math.MaxInt64, "frame")}
		a.Status, a.Edits = Route(r.number(uint64(Unreachable), "answer")), r.number(math.MaxUint64, "edits")
		if r.flag() {
			p.busy, p.current = true, q
		}
		if a.First = r.crossing(); p.answers == nil {
			p.answers = map[linkQuestion]linkAnswer{}
		}
		p.answers[q] = a
	}
	p.search.steps = r.count(math.MaxInt32, "progress")
}

func (r *reader) crossing() (c Crossing) {
	c.From, c.To, c.Cost = Vec2{X: r.float("link"), Y: r.float("link")}, Vec2{X: r.float("link"), Y: r.float("link")}, r.float("link")
	c.OneWay, c.Instant, c.Needs = r.flag(), r.flag(), uint32(r.number(math.MaxUint32, "keys"))
	length := r.count(len(r.data), "kind of link")
	if r.check(length <= len(r.data), "kind of link"); r.err == nil {
		c.Kind, r.data = string(r.data[:length]), r.data[length:]
	}
	return c
}

// furnish gives a grid that has been read its extras. It has its level's fixtures, if it is a fork.
func (r *reader) furnish(g *Grid, x *extras, fork bool) {
	if !fork {
		g.options.Moves = x.moves
	}
	links, tiles := g.fixtures.lists()
	g.fixtures = fixturesOf(withChanges(links, x.links), withChanges(tiles, x.tiles))
	for _, c := range x.links[1] {
		r.check(g.checkLink(c) == nil, "link")
	}
	for _, t := range x.tiles[1] {
		r.check(g.has(g.coordinates(int32(t.cell))), "tile")
	}
	blocks := blocksAlong(g.width) * blocksAlong(g.height)
	for q := range x.via.answers {
		r.check(int(q.start) < blocks && int(q.route.block()) < blocks, "question")
	}
	g.edits = x.edits
	g.via.adopt(&x.via)
}

func (p *linkPlanner) adopt(other *linkPlanner) {
	p.answers, p.edits, p.busy, p.current, p.search.steps, p.search.lost = other.answers, other.edits, other.busy, other.current, other.search.steps, true
}

func withChanges[T comparable](base growing[T], changes [2][]T) growing[T] {
	gone := map[T]bool{}
	for _, item := range slices.Concat(changes[:]...) {
		gone[item] = true
	}
	list := base.without(func(item T) bool { return gone[item] })
	for _, item := range changes[1] {
		list = list.with(item)
	}
	return list
}
