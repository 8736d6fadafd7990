package nav

import (
	"hash/crc64"
	"slices"
	"sync"
	"sync/atomic"
)

// fixtures is what a level has besides its walls and costs. A value never changes, so forks and snapshots just point to it.
// nil has none.
type fixtures struct {
	links growing[Crossing]
	tiles growing[placedTile]

	indexOnce, hashOnce sync.Once
	arcs                []Crossing       // each link in each direction that it goes
	leaving, arriving   map[Cell][]int32 // places in arcs
	hashed              uint64
}

// growing is a list that never changes. Its longer versions share its memory while they can, so that building one is not quadratic.
type growing[T any] struct {
	items []T
	taken *atomic.Int64 // how much of that memory some version uses
}

func (g growing[T]) with(item T) growing[T] {
	if n := int64(len(g.items)); g.taken == nil || !g.taken.CompareAndSwap(n, n+1) {
		g.items, g.taken = slices.Clip(g.items), new(atomic.Int64)
		g.taken.Store(n + 1)
	}
	return growing[T]{append(g.items, item), g.taken}
}

func (g growing[T]) without(drop func(T) bool) growing[T] {
	if !slices.ContainsFunc(g.items, drop) {
		return g
	}
	return growing[T]{items: slices.DeleteFunc(slices.Clone(g.items), drop)}
}

func (f *fixtures) lists() (growing[Crossing], growing[placedTile]) {
	if f == nil {
		return growing[Crossing]{}, growing[placedTile]{}
	}
	return f.links, f.tiles
}

func fixturesOf(links growing[Crossing], tiles growing[placedTile]) *fixtures {
	if len(links.items)+len(tiles.items) == 0 {
		return nil
	}
	return &fixtures{links: links, tiles: tiles}
}

func (g *Grid) setFixtures(links growing[Crossing], tiles growing[placedTile]) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.fixtures = fixturesOf(links, tiles)
	g.version++
	g.edits++
}

// indexed returns the fixtures of a grid that has some, ready to be searched.
func (g *Grid) indexed() *fixtures {
	f := g.fixtures
	f.indexOnce.Do(func() {
		f.leaving, f.arriving = map[Cell][]int32{}, map[Cell][]int32{}
		for _, link := range f.links.items {
			if f.arcs = append(f.arcs, link); !link.OneWay {
				f.arcs = append(f.arcs, Crossing{link.To, link.From, link.Link})
			}
		}
		for i, arc := range f.arcs {
			from, to := g.CellAt(arc.From), g.CellAt(arc.To)
			f.leaving[from], f.arriving[to] = append(f.leaving[from], int32(i)), append(f.arriving[to], int32(i))
		}
	})
	return f
}

func (f *fixtures) hash() uint64 {
	if f == nil {
		return 0
	}
	f.hashOnce.Do(func() {
		var w writer
		w.fixtures(f, nil)
		f.hashed = crc64.Checksum(w, crc64.MakeTable(crc64.ECMA))
	})
	return f.hashed
}
