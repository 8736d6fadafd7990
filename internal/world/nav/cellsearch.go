package nav

import "sync"

// Cell is one of a grid's, by number. 0 is none.
type Cell int32

const (
	cellBits = 22
	pageSize = 256
)

// cellSearch is the working space of a search that goes cell by cell. Its memory grows with the cells that it has reached.
type cellSearch struct {
	open  heap
	pages []*[pageSize]trace
	round uint32 // of the traces that count; one more marks those that have been taken
}

// trace is the cheapest way to a cell that a search knows of.
type trace struct {
	round, cost uint32
	from        Cell
}

var spareSearches = sync.Pool{New: func() any { return new(cellSearch) }}

func beginCellSearch(from Cell) *cellSearch {
	s := spareSearches.Get().(*cellSearch)
	s.begin(from, 0)
	return s
}

func (s *cellSearch) end() { spareSearches.Put(s) }

func (s *cellSearch) begin(from Cell, rank uint32) {
	if s.open, s.round = s.open[:0], s.round+2; s.round == 0 {
		s.pages, s.round = nil, 2
	}
	s.reach(from, from, 0, rank)
}

func (s *cellSearch) at(c Cell) *trace {
	page := int(uint32(c) / pageSize)
	if page >= len(s.pages) || s.pages[page] == nil {
		s.addPage(page)
	}
	return &s.pages[page][uint32(c)%pageSize]
}

func (s *cellSearch) addPage(page int) {
	s.pages = append(s.pages, make([]*[pageSize]trace, max(page+1-len(s.pages), 0))...)
	s.pages[page] = new([pageSize]trace)
}

func (s *cellSearch) knows(c Cell) bool { return s.at(c).round >= s.round }

// gains reports whether a way of some cost would be the best to a cell.
func (s *cellSearch) gains(c Cell, cost uint32) bool {
	t := s.at(c)
	return t.round < s.round || t.round == s.round && cost < t.cost
}

func (s *cellSearch) reach(c, from Cell, cost, rank uint32) {
	*s.at(c) = trace{s.round, cost, from}
	s.open.push(uint64(rank)<<cellBits | uint64(c))
}

// take returns the cell of the lowest rank, if that is no more than a limit, and else 0.
func (s *cellSearch) take(limit uint32) (_ Cell, cost uint32) {
	for len(s.open) > 0 && s.open[0]>>cellBits <= uint64(limit) {
		c := Cell(s.open.pop() % (1 << cellBits))
		if t := s.at(c); t.round == s.round {
			t.round++
			return c, t.cost
		}
	}
	return 0, 0
}

// firstStep returns the cell after the start on the way to one that has been reached.
func (s *cellSearch) firstStep(to Cell) Cell {
	for before := s.at(to).from; s.at(before).from != before; before = s.at(to).from {
		to = before
	}
	return to
}

func (l *layer) numberOf(p place) Cell { return Cell(l.index(p.cell())) }

func (l *layer) numbered(c Cell) place {
	p, _ := l.placeAt(l.coordinates(int32(c)))
	return p
}
