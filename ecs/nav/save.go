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

// A save is the magic, the format, a list of uvarints with a bitmap of the
// walls among them, and a CRC-32 of all that.
const (
	saveMagic  = "TNAV"
	saveFormat = 1
)

// MarshalBinary saves the size, options, walls and the planner's state. It
// takes a bit for each cell and a few bytes for each goal and waiting request.
func (g *Grid) MarshalBinary() ([]byte, error) {
	if g.wall == nil {
		return nil, errors.New("nav: cannot save the zero Grid")
	}
	data := append([]byte(saveMagic), saveFormat)
	put := func(values ...uint64) {
		for _, v := range values {
			data = binary.AppendUvarint(data, v)
		}
	}
	o, p := g.options, &g.planner
	put(uint64(g.width), uint64(g.height), uint64(o.Budget), uint64(o.MaxGoals))
	put(math.Float64bits(o.CellSize), math.Float64bits(o.Origin.X), math.Float64bits(o.Origin.Y))
	bitmap := make([]byte, (g.width*g.height+7)/8)
	for i := range g.width * g.height {
		if g.blocked(i%g.width, i/g.width) {
			bitmap[i/8] |= 1 << (i % 8)
		}
	}
	data = append(data, bitmap...)

	put(p.frame, p.searched, uint64(len(p.fields)))
	for _, f := range p.fields {
		put(uint64(f.goal), uint64(f.expanded), f.worked, f.used.Load())
	}
	put(uint64(slices.Index(p.fields, p.current)+1), uint64(len(p.wanted)))
	for _, cell := range p.wanted {
		put(uint64(cell))
	}
	put(uint64(len(g.asked.set)))
	for _, q := range g.asked.sorted(nil, 0) {
		put(uint64(q.goal), uint64(q.start), g.asked.set[q])
	}
	return binary.LittleEndian.AppendUint32(data, crc32.ChecksumIEEE(data)), nil
}

// UnmarshalBinary replaces the grid, size and options included, with a saved
// one. It repeats the saved searches, so it takes the time and memory that they
// took, within the limit of [Options.MaxGoals]. Damaged data is refused before
// any search, and any error leaves the grid as it was.
func (g *Grid) UnmarshalBinary(data []byte) error {
	loaded, err := load(data)
	if err != nil {
		return fmt.Errorf("nav: cannot load the grid: %w", err)
	}
	g.tiles, g.options, g.planner, g.asked.set = loaded.tiles, loaded.options, loaded.planner, loaded.asked.set
	g.version++
	g.regions.fresh.Store(false)
	return nil
}

func load(data []byte) (*Grid, error) {
	header, end := len(saveMagic)+1, len(data)-crc32.Size
	switch {
	case end < header || !bytes.HasPrefix(data, []byte(saveMagic)):
		return nil, errors.New("the data is not a saved grid")
	case data[header-1] != saveFormat:
		return nil, fmt.Errorf("its format is %d, and this version reads %d", data[header-1], saveFormat)
	case crc32.ChecksumIEEE(data[:end]) != binary.LittleEndian.Uint32(data[end:]):
		return nil, errors.New("the data is damaged or cut short")
	}
	r := &reader{data: data[header:end]}
	g, err := r.walls()
	if err != nil {
		return nil, err
	}
	r.planner(g)
	if r.check(len(r.data) == 0, "length"); r.err != nil {
		return nil, r.err
	}
	for _, f := range g.planner.fields {
		expanded := f.expanded
		f.restart(&g.tiles, f.goal)
		for range expanded {
			if !f.expand(&g.tiles) {
				return nil, errors.New("a search is longer than its region")
			}
		}
	}
	return g, nil
}

// reader keeps its first error, and reads zeros from then on.
type reader struct {
	data []byte
	err  error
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

func (r *reader) cell(t *tiles) int32 {
	cell := int32(r.count(len(t.wall), "cell"))
	r.check(t.has(t.coordinates(cell)), "cell")
	return cell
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
		g.wall[g.index(i%width, i/width)] = r.data[i/8]>>(i%8)&1 == 1
	}
	r.data = r.data[size:]
	return g, nil
}

func (r *reader) planner(g *Grid) {
	p := &g.planner
	p.frame, p.searched = r.number(math.MaxInt64, "frame"), r.number(math.MaxUint64, "work count")
	for range r.count(g.options.MaxGoals, "number of goals") {
		f := &field{goal: r.cell(&g.tiles), expanded: r.count(g.width*g.height, "progress"), worked: r.number(p.frame, "frame")}
		f.used.Store(r.number(p.frame, "frame"))
		r.check(!g.wall[f.goal] && p.byGoal[f.goal] == nil, "goal")
		p.fields, p.byGoal[f.goal] = append(p.fields, f), f
	}
	if i := r.count(len(p.fields), "current search"); i > 0 {
		p.current = p.fields[i-1]
	}
	for range r.count(len(r.data), "number of waiting cells") {
		p.wanted = append(p.wanted, r.cell(&g.tiles))
	}
	r.check((p.current == nil) == (len(p.wanted) == 0), "current search")
	for range r.count(len(r.data)/3, "number of requests") {
		g.asked.add(request{goal: r.cell(&g.tiles), start: r.cell(&g.tiles)}, r.number(p.frame, "frame"))
	}
}
