package nav

import (
	"encoding/binary"
	"errors"
	"hash/crc32"
	"maps"
	"math"
	"slices"
)

// A save is the magic, the format, a list of uvarints, and a CRC-32 of all that. The list is the cells and then the planner.
// A whole grid has a bitmap of the walls among its numbers. A fork has only the cells that differ from its level's.
// Format 1 is a whole grid as far as the walls. What it holds of searches is of no use to this planner, which makes them again.
const (
	saveMagic               = "TNAV"
	wholeFormat, forkFormat = 2, 3
)

func (g *Grid) MarshalBinary() ([]byte, error) {
	if g.wall == nil {
		return nil, errors.New("nav: cannot save the zero Grid")
	}
	w := writer(saveMagic)
	if g.needsFixturesFormat() {
		w.extras(g)
	}
	if g.savesChanges() {
		w.changes(g)
	} else {
		w.whole(g)
	}
	w.planner(&g.planner, blocksAlong(g.width))
	return binary.LittleEndian.AppendUint32(w, crc32.ChecksumIEEE(w)), nil
}

// savesChanges is false for a fork that has loaded another level whole.
func (g *Grid) savesChanges() bool {
	return g.forked && g.sameSize(&g.level.tiles) && g.options == g.level.options
}

// What a fork has done to a cell's wall.
const wallAsLevel, wallOpened, wallBuilt = 0, 1, 2

// changes keeps a cell's wall and its weight apart, so that a patch of one outlasts a change of the other.
func (w *writer) changes(g *Grid) {
	w.put(forkFormat, uint64(g.width), uint64(g.height), g.level.fingerprint())
	last := -1
	for x, y := range g.differences(&g.level.tiles) {
		var wall, weight uint64
		if g.blocked(x, y) != g.level.blocked(x, y) {
			wall = wallOpened + flag(g.blocked(x, y))
		}
		if g.weight(x, y) != g.level.weight(x, y) {
			weight = uint64(g.weight(x, y))
		}
		w.put(uint64(y*g.width+x-last), wall, weight)
		last = y*g.width + x
	}
	w.put(0)
}

func (w *writer) whole(g *Grid) {
	o := g.options
	w.put(wholeFormat, uint64(g.width), uint64(g.height), uint64(o.Budget), uint64(o.MaxGoals))
	w.put(math.Float64bits(o.CellSize), math.Float64bits(o.Origin.X), math.Float64bits(o.Origin.Y))
	bitmap := make([]byte, (g.width*g.height+7)/8)
	for i := range g.width * g.height {
		bitmap[i/8] |= byte(flag(g.blocked(i%g.width, i/g.width))) << (i % 8)
	}
	*w = append(*w, bitmap...)
	for first, cells := 0, g.width*g.height; first < cells; { // runs of one weight
		weight, end := g.weight(first%g.width, first/g.width), first+1
		for end < cells && (g.uneven == 0 || g.weight(end%g.width, end/g.width) == weight) {
			end++
		}
		w.put(uint64(weight), uint64(end-first-1))
		first = end
	}
}

type writer []byte

func (w *writer) put(values ...uint64) {
	for _, v := range values {
		*w = binary.AppendUvarint(*w, v)
	}
}

func flag(set bool) uint64 {
	if set {
		return 1
	}
	return 0
}

func (w *writer) planner(p *planner, columns int) {
	w.put(p.frame, p.searched, p.backlog, uint64(p.asked.turn), uint64(len(p.routes)))
	for _, key := range slices.Sorted(maps.Keys(p.routes)) {
		r := p.routes[key]
		w.put(uint64(key), r.used.Load(), uint64(r.cuts), r.waryUntil, flag(r.tempted), uint64(len(r.signs)))
		for _, s := range r.signs {
			w.put(uint64(s.cost), uint64(s.block), uint64(s.exit), uint64(s.arrival), flag(s.first), flag(s.stale))
		}
	}
	w.put(uint64(len(p.changes)))
	for _, c := range p.changes {
		w.put(uint64(c.block), flag(c.opened))
	}
	if w.put(flag(p.searching)); p.searching {
		w.request(p.search.request)
		w.put(uint64(p.search.steps))
	}
	p.asked.sortFresh(columns)
	for _, questions := range [...][]question{slices.Concat(p.asked.lines[0].waiting(), p.asked.lines[1].waiting()), p.asked.fresh} {
		w.put(uint64(len(questions)))
		for _, q := range questions {
			a := p.asked.asked[q.number()]
			w.request(request{q, a.from, a.to})
			w.put(a.last)
		}
	}
	for _, wall := range p.newWalls { // to the end
		w.put(uint64(wall.x), uint64(wall.y), wall.frame)
	}
}

func (w *writer) request(q request) {
	w.put(uint64(q.route), uint64(q.start), uint64(q.startZone), uint64(q.goalZone), flag(q.urgent), uint64(q.from), uint64(q.to))
}
