package world

import (
	"slices"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/internal/base/geom"
	"github.com/thicket/thicket/internal/tree/eval"
	"github.com/thicket/thicket/internal/world/neighbours"
)

// nearby is what one agent's turn knows of the others.
type nearby struct {
	occupants, sensed Whereabouts
	entities          []donburi.Entity
	items, spare      []neighbours.Item
}

// shoveCells is how far a game is expected to push an entity at most, and sensedCells the side of the squares in which the Sensed are kept.
const shoveCells, sensedCells = 2, 16

// Occupants returns them by the cells of the grid.
func (w *World) Occupants() *Whereabouts {
	x := &w.nearby.occupants
	if x.round != w.Round || x.world == nil {
		w.findOccupants()
	}
	return x
}

func (w *World) findOccupants() {
	x, grid := &w.nearby.occupants, w.Ground.Grid
	origin, _ := grid.Bounds()
	x.use(w, components.Occupant, origin, grid.CellSize())
	if x.update(w.Turn.Agent == donburi.Null); x.partial {
		x.Read(w.Turn.Agent)
		near, _ := w.PositionOf(w.Turn.Agent)
		w.nearby.entities = x.Around(w.nearby.entities[:0], near, shoveCells*x.side)
		for _, e := range w.nearby.entities {
			x.Read(e)
		}
	}
}

// Gather fills Sensed with those who are within reach of a place, in a world that takes turns. Unless layers is 0 it leaves out
// those who are hidden, or on none of them.
func (w *World) Gather(from components.Vec2, reach float64, layers uint32) {
	if !w.ByTurns {
		return
	}
	n := &w.nearby
	if held, _ := w.Sensed.Contents(); !slices.Equal(held, w.sensedNear(from, reach, layers)) {
		n.items, n.spare = n.spare, n.items
		w.Sensed.Build(n.items, reach)
	}
}

// gridFor returns one that can answer a query of the game's, whose results must outlast the next.
func (w *World) gridFor(from components.Vec2, reach float64) *neighbours.Grid {
	if !w.ByTurns {
		return &w.Sensed
	}
	grid := new(neighbours.Grid)
	grid.Build(slices.Clone(w.sensedNear(from, reach, 0)), reach)
	return grid
}

func (w *World) sensedNear(from components.Vec2, reach float64, layers uint32) []neighbours.Item {
	n, x := &w.nearby, &w.nearby.sensed
	if !w.Ticking {
		x.Doubt()
	}
	x.use(w, components.Sensed, components.Vec2{}, sensedCells*w.Ground.Unit)
	x.update(false)
	margin := 0.0
	if x.partial {
		margin = float64(shoveCells * w.Ground.Unit)
		x.Read(w.Turn.Agent)
	}
	n.entities, n.spare = x.Around(n.entities[:0], from, reach+margin), n.spare[:0]
	for i := 0; x.partial && i < len(n.entities); i++ {
		x.Read(n.entities[i])
	}
	if len(x.entered) > 0 && w.Ticking {
		w.Number(slices.DeleteFunc(x.entered, func(e donburi.Entity) bool { return !w.Alive(e) }))
		x.entered = nil
	}
	for _, e := range n.entities {
		s := &x.spots[e.Id()]
		sensed := Find(w, e, components.Sensed)
		if sensed == nil {
			x.Read(e)
			continue
		}
		on := max(sensed.Layers, 1)
		if sensed.Hidden {
			on = 0
		}
		if (layers == 0 || on&layers != 0) && geom.DistanceSquared(s.at, from) <= float64(reach*reach)*(1+1e-9) {
			n.spare = append(n.spare, neighbours.Item{Position: s.at, Entity: e, Serial: w.Serial(e), Layers: on})
		}
	}
	return n.spare
}

// DoubtPlaces follows game code that may have moved anybody.
func (w *World) DoubtPlaces() {
	w.nearby.occupants.Doubt()
	w.nearby.sensed.Doubt()
}

// ForgetPlaces has all positions read again when they are next needed.
func (w *World) ForgetPlaces() {
	w.DoubtPlaces()
	w.nearby.occupants.births, w.nearby.sensed.births = w.Births()+1, w.Births()+1
}

// ForgetNearby is for a world that has been put back.
func (w *World) ForgetNearby() { w.nearby = nearby{} }

// Place moves one entity that has a position.
func (w *World) Place(e donburi.Entity, from, to components.Vec2) {
	for _, s := range w.Positions.Sources {
		if held := w.Component(e, s.Component); held != nil {
			if s.Rounded != nil {
				w.Fractions.Cover(w.Entities)
			}
			w.Apply([]Move{{e, s, held, from, to}})
			w.nearby.occupants.Moved(e, to)
			w.nearby.sensed.Moved(e, to)
			return
		}
	}
}

// Enlist is Admit for one agent's turn. It halts the agents that are gone, and returns false if this one has no tree that can start.
func (w *World) Enlist(e donburi.Entity, retire func(c *Chunk, gone eval.Mask), refuse func(donburi.Entity, *eval.Tree, error)) (_ *Chunk, _ eval.Row, ok bool) {
	if _, _, ok = w.Locate(e); !ok && w.Alive(e) && *w.Seat(e) != 0 { // its Brain has been replaced
		w.Vacated = append(w.Vacated, *w.Seat(e))
	}
	if len(w.Vacated) > 0 {
		for i := 0; i < len(w.Vacated); i++ { // hooks may remove more
			if c, row := w.at(w.Vacated[i]); c != vacant && c.State.Agents().Has(row) && !w.Holds(c, row) {
				retire(c, eval.Mask{}.With(row))
			}
		}
		w.Vacated, ok = w.Vacated[:0], false
		w.DropEmptyChunks()
	}
	if brain := Find(w, e, components.Brain); !ok && brain != nil && TreeOf(brain) != nil {
		if _, _, err := w.start(e, brain); err != nil {
			refuse(e, TreeOf(brain), err)
		}
	}
	w.endSetUp()
	return w.Locate(e)
}
