package world

import (
	"cmp"

	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/internal/world/nav"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/internal/tree/eval"
)

func (w *World) Action(e donburi.Entity) string {
	if c, row, ok := w.Locate(e); ok {
		if leaf, ok := c.State.Action(row); ok {
			return leaf.Type()
		}
	}
	return ""
}

func (w *World) Running(e donburi.Entity) (nodes []string) {
	c, row, ok := w.Locate(e)
	for i := 0; ok && i < c.Tree.Len(); i++ {
		if c.State.Running(i).Has(row) {
			nodes = append(nodes, cmp.Or(c.Tree.Node(i).Name(), c.Tree.Node(i).Type()))
		}
	}
	return nodes
}

func (w *World) Result(e donburi.Entity) (result eval.Status, ok bool) {
	if c, row, found := w.Locate(e); found {
		result = c.State.Result(row)
	}
	return result, result != 0
}

// PathAhead appends the way that is known to an agent's goal, or as far as its next link or jump, for drawing.
func (w *World) PathAhead(path []components.Vec2, e donburi.Entity) []components.Vec2 {
	at, placed := w.PositionOf(e)
	intent, radius := Find(w, e, components.Intent), 0.0
	if !placed || intent == nil || !intent.Move {
		return path
	}
	if mover := Find(w, e, components.Mover); mover != nil {
		radius = mover.Radius
	}
	walk := func(goal components.Vec2) []components.Vec2 {
		switch paths := w.Ground.Paths.(type) { // a game's own may have a grid's methods
		case interface {
			PathOf(dst []components.Vec2, from, goal components.Vec2, radius float64) []components.Vec2
		}:
			return paths.PathOf(path, at, goal, radius)
		case interface {
			Path(dst []components.Vec2, from, goal components.Vec2) []components.Vec2
		}:
			return paths.Path(path, at, goal)
		}
		return append(path, at, goal)
	}
	passage, pilot, side := w.Passages.Find(e), w.Pilots.Find(e), w.sideOf(e)
	switch {
	case side != nil && pilot != nil:
		return side.Ahead(append(path, at), pilot)
	case passage != nil && passage.Phase == Crossing:
		return append(path, at, passage.Exit)
	case passage != nil && passage.Link != nav.Crossing{}:
		return append(walk(passage.Link.From), passage.Link.From, passage.Link.To)
	}
	return walk(intent.Destination)
}

func (w *World) sideOf(e donburi.Entity) *nav.Side {
	if body := Find(w, e, components.Platformer); body != nil && w.Ground.Grid != nil && w.Ground.Grid.FromTheSide() {
		return w.Ground.Grid.SideFor(nav.Body(*body))
	}
	return nil
}

// JumpsNear lists those from the floor that a platformer is over.
func (w *World) JumpsNear(e donburi.Entity) []nav.Crossing {
	if at, placed := w.PositionOf(e); placed && w.sideOf(e) != nil {
		return w.sideOf(e).CrossingsFrom(at)
	}
	return nil
}
