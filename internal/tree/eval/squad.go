package eval

import (
	"maps"
	"reflect"
	"slices"
	"sync"
	"unique"

	"github.com/thicket/thicket/internal/base/simd"
	"github.com/thicket/thicket/internal/tree/migrate"
	"github.com/thicket/thicket/internal/tree/model"
	"github.com/thicket/thicket/internal/tree/value"
)

// squads holds the variables of one world's squads.
type squads struct {
	mu     sync.Mutex              `rewind:"-"`
	cells  map[squadKey]*squadCell `rewind:"follow"`
	sweeps uint64                  // counts the sweeps
}

type squadKey struct {
	squad    string
	variable unique.Handle[string]
	typ      reflect.Type
}

type squadCell struct {
	value    reflect.Value `rewind:"follow"`
	squad    string
	lastUsed uint64 // the last sweep at which an agent had it
}

func (s *squads) open(squad string, k *key) *squadCell {
	s.mu.Lock()
	defer s.mu.Unlock()
	id := squadKey{squad, k.Name, k.Type}
	if s.cells[id] == nil {
		s.cells[id] = &squadCell{value: value.Clone(k.Initial), squad: squad, lastUsed: s.sweeps}
	}
	return s.cells[id]
}

// SweepSquads forgets the squads' variables that no agent has any more, and makes those that are missing, so that their first
// values do not depend on which goroutine asks first. Call it before each round of ticks, with all of the board's chunks.
func (b *Board) SweepSquads(chunks func(index int) *Chunk, count int) {
	s := b.squads
	if s == nil {
		return
	}
	var list [ChunkSize]Row
	for i := range count {
		c := chunks(i)
		for _, column := range c.squads {
			for _, row := range c.present.Rows(&list) {
				column.cell(c, row).lastUsed = s.sweeps + 1
			}
		}
	}
	s.sweeps++
	maps.DeleteFunc(s.cells, func(_ squadKey, cell *squadCell) bool { return cell.lastUsed < s.sweeps })
}

// squadColumn is what a chunk has in place of a slice for a squad's variable: the way from each row to its squad's cell.
// It is only a cache, so saves, edits and moves between rows need do nothing about it.
type squadColumn struct {
	squads   *squads
	key      *key
	names    int // the column of the agents' squads, or none in a corrupt save
	cells    [ChunkSize]*squadCell
	pointers simd.Pointers
	copies   any `rewind:"-"` // a []T, for gather
}

func (c *Chunk) newSquadColumn(board *Board, k *key) *squadColumn {
	if board.squads == nil {
		board.squads = &squads{cells: map[squadKey]*squadCell{}}
	}
	names := slices.IndexFunc(c.Program.Columns, func(col column) bool {
		return col.variable != nil && col.owner == nil && !col.shared() && col.variable.Name == model.Squad.Name && col.typ == model.Squad.Type
	})
	c.squads = append(c.squads, &squadColumn{squads: board.squads, key: k, names: names})
	return c.squads[len(c.squads)-1]
}

func (s *squadColumn) cell(c *Chunk, row Row) *squadCell {
	squad := ""
	if s.names != migrate.None {
		squad = c.columns[s.names].([]string)[row]
	}
	if held := s.cells[row]; held == nil || held.squad != squad || held.lastUsed < s.squads.sweeps {
		s.cells[row] = s.squads.open(squad, s.key)
		s.pointers[row] = s.cells[row].value.Addr().UnsafePointer()
	}
	return s.cells[row]
}

// all returns a pointer for each agent of the chunk.
func (s *squadColumn) all(c *Chunk) *simd.Pointers {
	var list [ChunkSize]Row
	for _, row := range c.present.Rows(&list) {
		s.cell(c, row)
	}
	return &s.pointers
}

// gather copies each agent's value, which keeps a test for squads out of [Values.At].
func gather[T any](c *Chunk, s *squadColumn) []T {
	if s.copies == nil {
		s.copies = make([]T, ChunkSize)
	}
	var list [ChunkSize]Row
	copies := s.copies.([]T)
	for _, row := range c.present.Rows(&list) {
		s.cell(c, row)
		copies[row] = *(*T)(s.pointers[row])
	}
	return copies
}
