package nav

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/thicket/thicket/internal/base/geom"
)

// MaxLinks is the most that a grid can have.
const MaxLinks = 1 << 14

// Link is ecs/nav's. Saves hold its fields by name.
type Link struct {
	Kind            string
	Cost            float64
	OneWay, Instant bool
	Needs           uint32
}

// Crossing is a link with its ends.
type Crossing struct {
	From, To Vec2
	Link
}

func (l *Link) admits(keys uint32) bool { return l.Needs&^keys == 0 }

func (g *Grid) Link(from, to Vec2, link Link) error {
	added := Crossing{from, to, link}
	if err := g.checkLink(added); err != nil {
		return fmt.Errorf("nav: cannot link %v to %v: %w", from, to, err)
	}
	for _, end := range []Vec2{from, to} {
		if x, y, _ := g.Cell(end); g.blocked(x, y) {
			return fmt.Errorf("nav: cannot link %v to %v: cell (%d, %d) is a wall; link the open cells on either side", from, to, x, y)
		}
	}
	links, tiles := g.fixtures.lists()
	same, reversed := g.joining(from, to), g.joining(to, from)
	links = links.without(func(old Crossing) bool { return same(old) || !old.OneWay && !link.OneWay && reversed(old) })
	if len(links.items) == MaxLinks {
		return fmt.Errorf("nav: a grid can have at most %d links", MaxLinks)
	}
	g.setFixtures(links.with(added), tiles)
	return nil
}

func (g *Grid) checkLink(c Crossing) error {
	switch from, to := g.CellAt(c.From), g.CellAt(c.To); {
	case from == 0 || to == 0:
		least, greatest := g.Bounds()
		return fmt.Errorf("an end is off the map, which goes from %v to %v", least, greatest)
	case from == to:
		return errors.New("both ends are in one cell")
	case !(c.Cost >= 0 && c.Cost <= math.MaxFloat64):
		return fmt.Errorf("its Cost is %v: want a distance, or 0", c.Cost)
	}
	return nil
}

// joining returns a test of whether a link goes from the cell of one point to that of another.
func (g *Grid) joining(from, to Vec2) func(Crossing) bool {
	a, b, near := g.CellAt(from), g.CellAt(to), g.options.CellSize
	return func(c Crossing) bool {
		return math.Abs(c.From.X-from.X) <= near && g.CellAt(c.From) == a && g.CellAt(c.To) == b
	}
}

func (g *Grid) Unlink(from, to Vec2) (removed bool) {
	links, tiles := g.fixtures.lists()
	same, reversed := g.joining(from, to), g.joining(to, from)
	left := links.without(func(c Crossing) bool { return same(c) || reversed(c) })
	if removed = len(left.items) < len(links.items); removed {
		g.setFixtures(left, tiles)
	}
	return removed
}

// Links lists them in the order that they were made. Do not change the slice.
func (g *Grid) Links() []Crossing {
	links, _ := g.fixtures.lists()
	return links.items
}

// HasLinks may be asked of a nil grid.
func (g *Grid) HasLinks() bool {
	return g != nil && g.fixtures != nil && len(g.fixtures.links.items) > 0
}

// Edits counts the changes of a grid that has links. Unlike its Version, it is saved.
func (g *Grid) Edits() uint64 { return g.edits }

// Offers reports whether one with some keys can take a link now.
func (g *Grid) Offers(c Crossing, keys uint32) bool {
	if !g.HasLinks() || !c.admits(keys) || !g.open(g.toCells(c.From)) || !g.open(g.toCells(c.To)) {
		return false
	}
	f := g.indexed()
	return slices.ContainsFunc(f.leaving[g.CellAt(c.From)], func(i int32) bool { return f.arcs[i] == c })
}

// cellsFor returns what a link counts for.
func (g *Grid) cellsFor(c *Crossing) float64 {
	return min(cmp.Or(c.Cost, geom.Length(geom.Sub(c.To, c.From)))/g.options.CellSize, 1e4)
}
