package world

import (
	"slices"
	"sync"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/internal/base/pinned"
	"github.com/thicket/thicket/internal/base/simd"
	"github.com/thicket/thicket/internal/tree/eval"
	"github.com/thicket/thicket/internal/world/storage"
)

// dense keeps agents' components in an array for each chunk, and points donburi's tables into those.
// The tables stay the truth: a component that they show elsewhere is astray, and is used there until it is moved.
// The methods that the roster calls do nothing on a nil dense.
type dense struct {
	world     *World
	stores    []*store `rewind:"follow"`
	byID      []*store
	staying   map[int]bool `rewind:"-"` // by id, the components that are known not to move
	chosen    []*store     `rewind:"-"`
	reseated  []*Chunk
	relocator relocator `rewind:"-"`

	mostStrays int // of one store, in this frame
	shrink     ShrinkTimer
}

// store is one component's arrays.
type store struct {
	storage.Kind
	component donburi.IComponentType
	id        int
	arrays    []storage.Pointer // by chunk id; nil until the chunk needs one
	astray    []eval.Mask       // by chunk id
	strayed   bool              // some of astray are not empty
	byAddress []located         // empty if out of date

	scanned  uint64 // the last scan that checked it
	named    uint64 // the last frame in which a leaf asked for it
	unsorted bool   // agents have changed seats since it was last moved into place
	spare    storage.Pointer
	spares   int
}

type located struct {
	address uintptr // of an array
	chunk   uint32
}

// stray is an agent's component that is not in its seat.
type stray struct {
	cell *storage.Pointer // in donburi's table
	seat seat
}

func newDense(w *World) *dense {
	d := &dense{world: w, staying: map[int]bool{}}
	for _, c := range components.Agent(components.Sensed, components.Steering, components.Vision, components.Hearing, components.Memory) {
		d.storeOf(c)
	}
	d.storesOf([]donburi.IComponentType{w.Positions.Component})
	return d
}

// pins holds the components that are never dense, in any world.
var pins sync.Map

// Pin is ecs.Pin.
func Pin(c donburi.IComponentType) { pins.Store(c, true) }

// storeOf returns nil for a local or pinned component, for one that a copy might break, and for a tag, which has no data to move.
func (d *dense) storeOf(c donburi.IComponentType) *store {
	id := int(c.Id())
	d.byID = resized(d.byID, max(len(d.byID), id+1))
	if d.byID[id] != nil || d.staying[id] {
		return d.byID[id]
	}
	if _, pin := pins.Load(c); pin || c.Typ().Size() == 0 || slices.Contains(d.world.Local, c) || c != components.Brain && pinned.Possibly(c.Typ()) {
		d.staying[id] = true
		return nil
	}
	d.byID[id] = &store{Kind: storage.KindOf(c.Typ()), component: c, id: id}
	d.stores = append(d.stores, d.byID[id])
	return d.byID[id]
}

func (d *dense) storesOf(using []donburi.IComponentType) []*store {
	d.chosen = d.chosen[:0]
	choose := func(c donburi.IComponentType) bool {
		if s := d.storeOf(c); s != nil {
			d.chosen = append(d.chosen, s)
		}
		return false // so that it goes on to the other sources
	}
	for _, c := range using {
		d.world.Positions.meets(c, choose)
	}
	return d.chosen
}

// namedFrames is for how long after a leaf last asked for a component each tick checks it.
const namedFrames = 8

// storesOfLeaves returns what a tick should check. Unless many agents are busy, it is cheaper to look theirs up.
func (d *dense) storesOfLeaves(busy bool) []*store {
	if d == nil {
		return nil
	}
	d.chosen = d.chosen[:0]
	for _, s := range d.stores {
		if s.unsorted || len(d.reseated) > 0 || s.component == components.Brain || busy && s.named > 0 && d.world.Frame-s.named <= namedFrames {
			d.chosen = append(d.chosen, s)
		}
	}
	return d.chosen
}

// Named notes the components that leaves have asked for in this tick, so that those become dense or stay so.
func (w *World) Named() {
	for _, v := range w.views {
		if v == nil || w.dense == nil {
			continue
		}
		for _, c := range v.used {
			if s := w.dense.storeOf(c.component); s != nil {
				s.named, s.unsorted = w.Frame, s.unsorted || s.scanned == 0
			}
		}
	}
}

func (d *dense) reseat(c *Chunk, row eval.Row) {
	if d == nil {
		return
	}
	if c.reseated.Empty() {
		d.reseated = append(d.reseated, c)
	}
	c.reseated = c.reseated.With(row)
}

// replace follows a chunk that a copy takes the place of.
func (d *dense) replace(old, c *Chunk) {
	if d != nil && !c.reseated.Empty() {
		d.reseated[slices.Index(d.reseated, old)] = c
	}
}

func (d *dense) drop(c *Chunk) {
	for i := 0; d != nil && i < len(d.stores); i++ {
		if s := d.stores[i]; int(c.id) < len(s.arrays) {
			s.arrays[c.id], s.byAddress = nil, s.byAddress[:0]
		}
	}
}

// prepare begins a scan of some stores.
func (d *dense) prepare(stores []*store) {
	for _, s := range stores {
		s.arrays, s.astray = resized(s.arrays, len(d.world.byID)), resized(s.astray, len(d.world.byID))
	}
}

// findStrays appends the cells of a table that do not point to the seats beside them. Any worker may call it.
func (s *store) findStrays(found []stray, cells []storage.Pointer, seats []seat, runs []run) []stray {
	row := 0
	for _, r := range runs {
		for ; row < r.end; row++ {
			if at := seats[row]; r.rising {
				row += simd.Strided(cells[row:r.end], uintptr(s.arrays[at/eval.ChunkSize])+uintptr(at%eval.ChunkSize)*s.Size, s.Size)
			} else {
				row += simd.InPlace(cells[row:r.end], seats[row:], s.arrays, s.Size)
			}
			if row == r.end {
				break
			}
			found = append(found, stray{&cells[row], seats[row]})
		}
	}
	return found
}

// run is some rows of a table. If their seats follow one another in one chunk, as in a world without a past, they are rising.
type run struct {
	end    int
	rising bool
}

const shortestRun = 32

func cutIntoRuns(runs []run, seats []seat) []run {
	for row := 0; row < len(seats); {
		rest := seats[row:min(len(seats), row+eval.ChunkSize-int(seats[row]%eval.ChunkSize))]
		if length := simd.Rising(rest); length >= shortestRun {
			row += length
			runs = append(runs, run{row, true})
		} else if row = min(row+shortestRun, len(seats)); len(runs) > 0 && !runs[len(runs)-1].rising {
			runs[len(runs)-1].end = row
		} else {
			runs = append(runs, run{end: row})
		}
	}
	return runs
}

// settle ends a scan.
func (d *dense) settle(stores []*store, move bool) {
	scan := &d.world.scan
	if len(d.reseated) > 0 {
		for _, s := range d.stores {
			s.unsorted = true
		}
		for _, c := range d.reseated {
			c.reseated = eval.Mask{}
		}
		d.reseated = Recycle(d.reseated)
	}
	for i, s := range stores {
		strays := scan.straysOf(i)
		d.mostStrays = max(d.mostStrays, len(strays))
		if move {
			strays, s.unsorted = d.relocator.move(d.world, s, strays), false
		}
		if s.strayed {
			clear(s.astray)
		}
		for _, left := range strays {
			id := left.seat / eval.ChunkSize
			s.astray[id] = s.astray[id].With(eval.Row(left.seat))
		}
		s.scanned, s.strayed = scan.count, len(strays) > 0
	}
}

// findArray describes a chunk's array of a component, if the latest scan checked it, and returns the agents that it does not serve.
func (d *dense) findArray(array *simd.Array, c *Chunk, id int, table storage.Table) (elsewhere eval.Mask) {
	if id >= len(d.byID) {
		return elsewhere
	}
	s := d.byID[id]
	if s == nil || s.scanned != d.world.scan.count || int(c.id) >= len(s.arrays) {
		return elsewhere
	}
	array.First, array.Size, array.Count = s.arrays[c.id], s.Size, arrayLength(c)
	if elsewhere = c.reseated; s.strayed {
		elsewhere = elsewhere.Or(s.astray[c.id])
	}
	for i := range c.parts {
		if p := &c.parts[i]; len(table.Of(int(p.archetype))) == 0 {
			elsewhere = elsewhere.Or(p.agents)
		}
	}
	return elsewhere
}

// arrayLength gives the kernels whole groups of rows.
func arrayLength(c *Chunk) int { return (len(c.Entities) + 7) &^ 7 }
