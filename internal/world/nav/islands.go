package nav

import (
	"slices"
	"sync"
)

// islands says which of a layer's zones are connected at all.
type islands struct {
	firstZone  []int32  // by block: its place in islandOf. One more marks the end
	islandOf   []uint32 // by zone
	lastIsland uint32
}

func (l *layer) island(p place) uint64 { return uint64(l.islandOf[l.zoneAt(p)]) }

func (l *layer) zoneAt(p place) int32 { return l.firstZone[p.index] + int32(p.zone()) }

// zonesOf returns a block's part of a table by zone.
func (l *layer) zonesOf(b *block, table []uint32) []uint32 {
	return table[l.firstZone[b.index]:l.firstZone[b.index+1]]
}

func (l *layer) hasIsland(b *block, counts func(island uint64) bool) bool {
	return slices.ContainsFunc(l.zonesOf(b, l.islandOf), func(island uint32) bool { return counts(uint64(island)) })
}

// countZones makes the tables fit the blocks, and keeps the islands of the clean ones.
func (l *layer) countZones() {
	if l.firstZone == nil {
		l.firstZone = make([]int32, len(l.blocks)+1)
		for i, b := range l.blocks {
			l.firstZone[i+1] = l.firstZone[i] + int32(b.zones)
		}
		l.islandOf = make([]uint32, l.firstZone[len(l.blocks)])
	}
	var blank [area]uint32
	for _, index := range l.dirty {
		first, end, zones := l.firstZone[index], l.firstZone[index+1], l.blocks[index].zones
		if more := int32(zones) - (end - first); more != 0 {
			l.islandOf = slices.Replace(l.islandOf, int(first), int(end), blank[:zones]...)
			for i := int(index) + 1; i < len(l.firstZone); i++ {
				l.firstZone[i] += more
			}
		}
	}
}

func (l *layer) findIslands() {
	f := spareFloods.Get().(*flood)
	defer spareFloods.Put(f)
	l.lastIsland = f.label(l, window{0, 0, l.width, l.height})
	copy(l.islandOf, f.labels)
}

// extendIslands gives the dirty blocks' zones the islands of the clean ones that a flood has found them joined to, or else new ones.
func (l *layer) extendIslands(f *flood, w window) {
	f.islands = append(f.islands[:0], make([]uint32, f.count+1)...)
	for b := range l.blocksIn(w.left, w.top, w.right, w.bottom) {
		for i, label := range l.zonesOf(b, f.labels) {
			if !l.isDirty[b.index] {
				f.islands[label] = l.zonesOf(b, l.islandOf)[i]
			}
		}
	}
	for _, index := range l.dirty {
		for i, label := range l.zonesOf(l.blocks[index], f.labels) {
			if f.islands[label] == 0 {
				l.lastIsland++
				f.islands[label] = l.lastIsland
			}
			l.zonesOf(l.blocks[index], l.islandOf)[i] = f.islands[label]
		}
	}
}

// window is a rectangle of cells.
type window struct{ left, top, right, bottom int }

// flood is room for working out islands, which no grid needs to keep.
type flood struct {
	labels        []uint32 // by zone, from 1
	count         uint32
	islands       []uint32 // by label
	before, after []uint32
	stack         []blockZone
}

type blockZone struct {
	block uint16
	zone  uint8
}

var spareFloods = sync.Pool{New: func() any { return new(flood) }}

// joins lists the labels of a window's clean zones.
func (f *flood) joins(l *layer, w window, list []uint32) []uint32 {
	f.label(l, w)
	list = list[:0]
	for b := range l.blocksIn(w.left, w.top, w.right, w.bottom) {
		if !l.isDirty[b.index] {
			list = append(list, l.zonesOf(b, f.labels)...)
		}
	}
	return list
}

// label numbers the zones of a window, alike if they are joined within it. Clean blocks come first,
// so that their labels depend on nothing but how they are joined.
func (f *flood) label(l *layer, w window) (count uint32) {
	f.labels, f.count = append(f.labels[:0], make([]uint32, len(l.islandOf))...), 0
	for b := range l.blocksIn(w.left, w.top, w.right, w.bottom) {
		if len(l.dirty) == 0 || !l.isDirty[b.index] {
			f.fill(l, b, w)
		}
	}
	for _, index := range l.dirty {
		f.fill(l, l.blocks[index], w)
	}
	return f.count
}

// fill gives each of a block's zones that has no label a new one, and spreads that.
func (f *flood) fill(l *layer, from *block, w window) {
	for zone := range from.zones {
		label := &l.zonesOf(from, f.labels)[zone]
		if *label != 0 {
			continue
		}
		f.count++
		*label, f.stack = f.count, append(f.stack, blockZone{from.index, zone})
		for len(f.stack) > 0 {
			at := f.stack[len(f.stack)-1]
			f.stack = f.stack[:len(f.stack)-1]
			for b, i := l.blocks[at.block], 0; i < len(b.gates); i++ {
				if b.zoneOf[b.gates[i].spot] != at.zone {
					continue
				}
				next := l.twin(&b.gates[i]).place()
				inside := next.x+side > w.left && next.x <= w.right && next.y+side > w.top && next.y <= w.bottom
				if label := &f.labels[l.zoneAt(next)]; inside && *label == 0 {
					*label, f.stack = f.count, append(f.stack, blockZone{next.index, next.zone()})
				}
			}
		}
	}
}
