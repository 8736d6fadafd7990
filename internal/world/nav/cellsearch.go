package nav

import (
	"container/heap"
	"sync"
)

// cellSearch is the working space of a search that goes cell by cell, and keeps nothing.
type cellSearch struct {
	open   []frontier // a heap
	blocks []*block
	links  []*[area]link // for each of blocks, and then spare ones
}

// frontier is a cell that the search has yet to go on from.
type frontier struct {
	place
	cost, rank float64
}

// link leads from a cell towards where the search began. Its cost is 0 if the search has not been there.
type link struct {
	next place
	cost float64
}

var spareSearches = sync.Pool{New: func() any { return new(cellSearch) }}

func beginCellSearch(from place) *cellSearch {
	s := spareSearches.Get().(*cellSearch)
	s.open, *s.linkOf(from) = append(s.open[:0], frontier{place: from, cost: 1}), link{from, 1}
	return s
}

func (s *cellSearch) end() {
	for i := range s.blocks {
		clear(s.links[i][:])
	}
	clear(s.blocks)
	s.blocks = s.blocks[:0]
	spareSearches.Put(s)
}

func (s *cellSearch) linkOf(p place) *link {
	i := len(s.blocks) - 1
	for i >= 0 && s.blocks[i] != p.block { // the latest are the likeliest
		i--
	}
	if i < 0 {
		if i, s.blocks = len(s.blocks), append(s.blocks, p.block); i == len(s.links) {
			s.links = append(s.links, new([area]link))
		}
	}
	return &s.links[i][p.spot]
}

// reach and take use heap.Fix, since heap.Push and heap.Pop would allocate.
func (s *cellSearch) reach(f frontier, from place) {
	s.open, *s.linkOf(f.place) = append(s.open, f), link{from, f.cost}
	heap.Fix(s, len(s.open)-1)
}

func (s *cellSearch) take() frontier {
	first, last := s.open[0], len(s.open)-1
	s.open[0] = s.open[last]
	if s.open = s.open[:last]; last > 0 {
		heap.Fix(s, 0)
	}
	return first
}

func (s *cellSearch) Len() int           { return len(s.open) }
func (s *cellSearch) Less(i, j int) bool { return s.open[i].rank < s.open[j].rank }
func (s *cellSearch) Swap(i, j int)      { s.open[i], s.open[j] = s.open[j], s.open[i] }
func (s *cellSearch) Push(any)           { panic("use reach") }
func (s *cellSearch) Pop() any           { panic("use take") }
