package nav

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"math"
	"slices"
)

// format1Budget is what format 1 holds for a budget that the game did not set.
const format1Budget = 1 << 14

func (g *Grid) UnmarshalBinary(data []byte) error {
	g.mu.Lock()
	defer g.mu.Unlock()
	loaded, err := g.load(data)
	if err != nil {
		return fmt.Errorf("nav: cannot load the grid: %w", err)
	}
	if g.sameSize(&loaded.tiles) && (g.weights != nil || loaded.weights == nil) {
		for x, y := range g.differences(&loaded.tiles) {
			g.disturb(x, y)
		}
	} else {
		g.dropLayers()
	}
	g.tiles, g.options = loaded.tiles, loaded.options
	g.frame, g.searched, g.routes, g.changes, g.searching = loaded.frame, loaded.searched, loaded.routes, loaded.changes, loaded.searching
	g.search.request, g.search.steps = loaded.search.request, loaded.search.steps
	g.asked.asked, g.asked.fresh, g.asked.lines, g.asked.turn = loaded.asked.asked, loaded.asked.fresh, loaded.asked.lines, loaded.asked.turn
	g.backlog, g.search.progress = loaded.backlog, progress{lost: true}
	g.newWalls, g.fixtures, g.edits = loaded.newWalls, loaded.fixtures, loaded.edits
	g.via.adopt(&loaded.via)
	g.version++
	return nil
}

func (g *Grid) dropLayers() {
	for body := range g.layers {
		g.layers[body].Store(nil)
	}
}

// load returns the grid that is to replace this one.
func (g *Grid) load(data []byte) (*Grid, error) {
	header, end := len(saveMagic)+1, len(data)-crc32.Size
	switch {
	case end < header || !bytes.HasPrefix(data, []byte(saveMagic)):
		return nil, errors.New("the data is not a saved grid")
	case data[header-1] < 1 || data[header-1] > fixturesFormat:
		return nil, fmt.Errorf("its format is %d, and this version reads up to %d", data[header-1], fixturesFormat)
	case crc32.ChecksumIEEE(data[:end]) != binary.LittleEndian.Uint32(data[end:]):
		return nil, errors.New("the data is damaged or cut short")
	}
	r := &reader{data: data[header:end]}
	if data[header-1] != fixturesFormat {
		return r.grid(int(data[header-1]), g)
	}
	var x extras
	r.extras(&x)
	format := r.count(forkFormat, "format")
	if r.check(format >= wholeFormat, "format"); r.err != nil {
		return nil, r.err
	}
	loaded, err := r.grid(format, g)
	if err != nil {
		return nil, err
	}
	r.furnish(loaded, &x, format == forkFormat)
	return loaded, r.err
}

func (r *reader) grid(format int, into *Grid) (*Grid, error) {
	if format == forkFormat {
		return r.fork(into)
	}
	loaded, err := r.walls()
	if err != nil {
		return nil, err
	}
	if format == 1 {
		if loaded.options.Budget == format1Budget {
			loaded.options.Budget = 0
		}
		loaded.frame, loaded.searched = r.number(math.MaxInt64, "frame"), r.number(math.MaxUint64, "work count")
		return loaded, r.err
	}
	r.costs(&loaded.tiles)
	r.planner(&loaded.planner)
	return loaded, r.err
}

// fork reads a fork's changes, and makes them to the level of the grid that they are loaded into.
func (r *reader) fork(into *Grid) (*Grid, error) {
	width, height, fingerprint := r.count(MaxSide, "width"), r.count(MaxSide, "height"), r.number(math.MaxUint64, "level")
	if r.err != nil {
		return nil, r.err
	}
	// Any other grid may have been played on, so it stands for the level only if it is known to be that.
	known := into.forked || into.level != nil && into.level.fingerprint() == fingerprint
	if !known && (into.wall == nil || into.fingerprint() != fingerprint) {
		return nil, errors.New("it holds only a fork's changes: load it into a Fork of its level")
	} else if !known {
		into.freeze()
	}
	level := into.level
	if level.width != width || level.height != height {
		return nil, fmt.Errorf("it is a Fork of a level of %d by %d cells, and this level has %d by %d", width, height, level.width, level.height)
	}
	g := gridOn(level.share(), level.options)
	for cell := -1; ; {
		gap := r.count(width*height-1-cell, "cell")
		if gap == 0 {
			break
		}
		cell += gap
		if wall := r.number(wallBuilt, "wall"); wall != wallAsLevel {
			g.setWall(cell%width, cell/width, wall == wallBuilt)
		}
		if weight := uint8(r.number(mostWeight, "cost")); weight != 0 {
			r.check(weight >= leastWeight, "cost")
			g.setWeight(cell%width, cell/width, weight)
		}
	}
	r.blocks = blocksAlong(width) * blocksAlong(height)
	if r.planner(&g.planner); level.fingerprint() != fingerprint { // a patch may have cut any route, or opened a better one
		g = gridOn(g.tiles, g.options)
	}
	g.fixtures = level.fixtures
	return g, r.err
}

// reader keeps its first error, and reads zeros from then on.
type reader struct {
	data   []byte
	err    error
	blocks int
}

func (r *reader) check(ok bool, what string) {
	if !ok && r.err == nil {
		r.err = fmt.Errorf("bad %s", what)
	}
}

func (r *reader) number(limit uint64, what string) uint64 {
	v, n := binary.Uvarint(r.data)
	if r.check(n > 0 && v <= limit, what); r.err != nil {
		return 0
	}
	r.data = r.data[n:]
	return v
}

func (r *reader) count(limit int, what string) int { return int(r.number(uint64(limit), what)) }

func (r *reader) float(what string) float64 {
	return math.Float64frombits(r.number(math.MaxUint64, what))
}

func (r *reader) flag() bool { return r.number(1, "flag") == 1 }

func (r *reader) small() uint8 { return uint8(r.number(math.MaxUint8, "gate or spot")) }

func (r *reader) block() uint16 { return uint16(r.count(r.blocks-1, "block")) }

func (r *reader) routeKey() routeKey {
	key := routeKey(r.number(math.MaxUint32, "route"))
	r.check(key.body() >= 1 && key.body() <= maxSize && int(key.block()) < r.blocks, "route")
	return key
}

func (r *reader) request() request {
	return request{question{r.routeKey(), r.block(), r.small(), r.small(), r.flag()}, r.small(), r.small()}
}

func (r *reader) walls() (*Grid, error) {
	width, height := r.count(MaxSide, "width"), r.count(MaxSide, "height")
	options := Options{
		Budget:   r.count(math.MaxInt32, "budget"),
		MaxGoals: r.count(math.MaxInt32, "goal limit"),
		CellSize: r.float("cell size"),
		Origin:   Vec2{X: r.float("origin"), Y: r.float("origin")},
	}
	size := (width*height + 7) / 8
	if r.check(size <= len(r.data), "size of walls"); r.err != nil {
		return nil, r.err
	}
	g, err := newGrid(width, height, options)
	if err != nil {
		return nil, err
	}
	for i := range width * height {
		if r.data[i/8]>>(i%8)&1 == 1 {
			g.setWall(i%width, i/width, true)
		}
	}
	r.data, r.blocks = r.data[size:], blocksAlong(width)*blocksAlong(height)
	return g, nil
}

func (r *reader) costs(t *tiles) {
	for first, cells := 0, t.width*t.height; first < cells && r.err == nil; {
		weight, end := uint8(r.number(mostWeight, "cost")), first+1+r.count(cells-first-1, "run of costs")
		for r.check(weight >= leastWeight, "cost"); first < end && weight != plainWeight; first++ {
			t.setWeight(first%t.width, first/t.width, weight)
		}
		first = end
	}
}

func (r *reader) planner(p *planner) {
	p.frame, p.searched = r.number(math.MaxInt64, "frame"), r.number(math.MaxUint64, "work count")
	p.backlog, p.asked.turn = r.number(p.frame, "frame"), r.small()
	for range r.count(len(r.data)/6, "number of routes") {
		key, route := r.routeKey(), &route{}
		route.used.Store(r.number(p.frame, "frame"))
		route.cuts, route.waryUntil, route.tempted = uint8(r.number(mostCuts, "cuts")), r.number(math.MaxInt64, "frame"), r.flag()
		route.signs = make([]sign, r.count(len(r.data)/6, "number of signs"))
		for i := range route.signs {
			route.signs[i] = sign{uint32(r.number(math.MaxUint32, "cost")), r.block(), r.small(), r.small(), r.flag(), r.flag()}
			route.note(route.signs[i].block)
		}
		r.check(slices.IsSortedFunc(route.signs, compareSigns), "order of signs")
		p.routes[key] = route
	}
	for range r.count(r.blocks, "number of changes") {
		p.changes = append(p.changes, change{r.block(), r.flag()})
	}
	if p.searching = r.flag(); p.searching {
		p.search.request, p.search.steps = r.request(), r.count(math.MaxInt32, "progress")
		r.check(p.routes[p.search.route] != nil, "search")
	}
	for _, queued := range [...]bool{true, false} {
		for range r.count(len(r.data)/8, "number of requests") {
			p.asked.add(r.request(), r.number(p.frame, "frame"))
		}
		if queued {
			p.asked.enqueue()
		}
	}
	for len(r.data) > 0 && r.err == nil {
		p.newWalls = append(p.newWalls, newWall{uint16(r.count(MaxSide, "new wall")), uint16(r.count(MaxSide, "new wall")), r.number(p.frame, "frame")})
	}
}
