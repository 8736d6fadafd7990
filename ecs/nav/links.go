package nav

import engine "github.com/thicket/thicket/internal/world/nav"

// MaxLinks is the most that a grid can have.
const MaxLinks = engine.MaxLinks // 16,384

// Link joins two places that walking does not: a door, a ladder, a jump, a portal.
type Link struct {
	// Kind is what the condition AtLink knows it by, such as "door".
	Kind string
	// Cost is how far an agent would rather walk than take it, in the world's units. 0 means its length.
	Cost float64
	// OneWay allows only the way from its first end to its second, and Instant makes the crossing take no time.
	OneWay, Instant bool
	// Needs is the bits that an agent's components.Keys must all have.
	Needs uint32
}

// PlacedLink is a link with its ends.
type PlacedLink struct {
	From, To Vec2
	Link
}

// Link adds a link, or replaces the one between the same two cells. Agents take it where that is the cheapest way: in a straight line
// at their own speed, through whatever is between. One who has set out always gets across. While an end is walled up, nobody sets out.
//
// It returns an error, and changes nothing, if an end is in a wall or off the map, both are in one cell, or the Cost is negative.
func (g *Grid) Link(from, to Vec2, link Link) error {
	return g.engine().Link(from, to, engine.Link(link))
}

// Unlink removes the links between the cells of two points, and reports whether there were any.
func (g *Grid) Unlink(from, to Vec2) bool { return g.engine().Unlink(from, to) }

// Links lists them in the order that they were made.
func (g *Grid) Links() []PlacedLink { return placed(g.engine().Links()) }

func placed(crossings []engine.Crossing) []PlacedLink {
	links := make([]PlacedLink, len(crossings))
	for i, c := range crossings {
		links[i] = PlacedLink{c.From, c.To, Link(c.Link)}
	}
	return links
}
