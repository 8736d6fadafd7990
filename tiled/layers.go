package tiled

import (
	"cmp"
	"fmt"
	"slices"

	tmx "github.com/lafriks/go-tiled"

	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs/nav"
)

type vec = components.Vec2

// reader goes through one map.
type reader struct {
	Level
	source *tmx.Map
	rules  rules
	anchor vec
	tiles  map[tileKey]*tile
	found  findings
}

// inherited is what a layer has from itself and from the groups that it is in.
type inherited struct {
	offset vec
	wall   bool
	cost   float64 // or 0
	tile   nav.Tile
}

// layer is what all sorts of layer have.
type layer struct {
	sort, name, class string
	offsetX, offsetY  int
	properties        tmx.Properties
}

func (r *reader) enter(l layer, from inherited) (inherited, error) {
	r.found.note(l)
	from.offset = from.offset.Add(vec{X: float64(l.offsetX), Y: float64(l.offsetY)})
	from.wall = from.wall || r.rules.isWallLayer(l.name) || r.rules.isWallLayer(l.class) || r.rules.marksWall("", l.properties)
	// A layer that the game has named as its walls may well be called "platforms".
	if !r.rules.isWallLayer(l.name) {
		from.tile = cmp.Or(r.rules.tileIn(l.properties, l.name, l.class), from.tile)
	}
	cost, err := r.rules.costIn(l.properties)
	if from.cost = cmp.Or(cost, from.cost); err != nil {
		err = fmt.Errorf("layer %q: %w", l.name, err)
	}
	return from, err
}

func (r *reader) readGroup(g *tmx.Group, from inherited) error {
	for _, l := range g.Layers {
		own, err := r.enter(layer{"tile layers", l.Name, l.Class, l.OffsetX, l.OffsetY, l.Properties}, from)
		if err = cmp.Or(err, r.readTiles(l, own)); err != nil {
			return err
		}
	}
	for _, inner := range g.Groups {
		own, err := r.enter(layer{"groups", inner.Name, inner.Class, inner.OffsetX, inner.OffsetY, inner.Properties}, from)
		if err = cmp.Or(err, r.readGroup(inner, own)); err != nil {
			return err
		}
	}
	for _, l := range g.ObjectGroups {
		own, err := r.enter(layer{"object layers", l.Name, l.Class, l.OffsetX, l.OffsetY, l.Properties}, from)
		if err = cmp.Or(err, r.readObjects(l, own)); err != nil {
			return err
		}
	}
	return nil
}

func (r *reader) readTiles(l *tmx.Layer, from inherited) error {
	size := vec{X: float64(r.source.TileWidth), Y: float64(r.source.TileHeight)}
	for i, placed := range l.Tiles {
		if placed == nil || placed.IsNil() {
			continue
		}
		t := r.tileOf(placed)
		if t.mistake != nil {
			return fmt.Errorf("layer %q: %w", l.Name, t.mistake)
		}
		corner := from.offset.Add(vec{X: float64(i%r.source.Width) * size.X, Y: float64(i/r.source.Width) * size.Y})
		if cost := cmp.Or(t.cost, from.cost); cost > 0 {
			r.setCost(box(corner, size), cost)
		}
		if side := cmp.Or(r.rules.tileIn(t.properties, t.class), from.tile); side != nav.Air {
			r.setTile(box(corner, size), side)
		} else if from.wall || t.wall {
			r.setWall(box(corner, size))
		} else if r.rules.shapes && !t.open {
			// A tile of another size than the map's stands on its cell's bottom left corner.
			drawn := t.size
			if placed.DiagonalFlip {
				drawn.X, drawn.Y = drawn.Y, drawn.X
			}
			corner = corner.Add(t.offset).Add(vec{Y: size.Y - drawn.Y})
			for _, s := range t.shapes {
				r.setWall(s.mapped(func(p vec) vec { return corner.Add(flipped(p, drawn, placed)) }))
			}
		}
	}
	return nil
}

// flipped takes a point of a tile to where it is drawn. The diagonal flip comes first.
func flipped(p, drawn vec, placed *tmx.LayerTile) vec {
	if placed.DiagonalFlip {
		p.X, p.Y = p.Y, p.X
	}
	if placed.HorizontalFlip {
		p.X = drawn.X - p.X
	}
	if placed.VerticalFlip {
		p.Y = drawn.Y - p.Y
	}
	return p
}

func (r *reader) setWall(s shape) {
	for x, y := range s.cells(r.Grid) {
		r.found.walls = true
		r.Grid.SetBlocked(x, y, true)
	}
}

// setTile lays a platform along the top of a shape, however thin that is.
func (r *reader) setTile(s shape, tile nav.Tile) {
	top := -1
	for x, y := range s.cells(r.Grid) {
		if top < 0 {
			top = y
		}
		if tile == nav.Ladder || y == top && r.Grid.Tile(x, y) == nav.Air {
			r.Grid.SetTile(x, y, tile)
		}
	}
}

func (r *reader) setCost(s shape, cost float64) {
	for x, y := range s.cells(r.Grid) {
		r.Grid.SetCost(x, y, cost)
	}
}

type tileKey struct {
	set *tmx.Tileset
	id  uint32
}

// tile is what a tileset says of one of its tiles.
type tile struct {
	class        string
	properties   tmx.Properties
	size, offset vec
	shapes       []shape
	wall, open   bool    // as its properties say
	cost         float64 // or 0
	mistake      error   // in its cost
}

func (r *reader) tileOf(placed *tmx.LayerTile) *tile {
	set := placed.Tileset
	if t := r.tiles[tileKey{set, placed.ID}]; t != nil {
		return t
	}
	t := &tile{size: vec{X: float64(set.TileWidth), Y: float64(set.TileHeight)}}
	if set.TileOffset != nil {
		t.offset = vec{X: float64(set.TileOffset.X), Y: float64(set.TileOffset.Y)}
	}
	if own, err := set.GetTilesetTile(placed.ID); err == nil {
		t.class, t.properties = cmp.Or(own.Type, own.Class), own.Properties //nolint:staticcheck // Tiled writes type, but for its version 1.9
		if own.Image != nil && own.Image.Width > 0 {                        // in a collection of images
			t.size = vec{X: float64(cmp.Or(own.Width, own.Image.Width)), Y: float64(cmp.Or(own.Height, own.Image.Height))}
		}
		for _, group := range own.ObjectGroups {
			for _, o := range group.Objects {
				t.shapes = append(t.shapes, shapeOf(o).mapped(placement(o, vec{})))
			}
		}
	}
	all := merged(t.properties, set.Properties)
	t.wall, t.open = r.rules.marksWall(t.class, all), r.rules.marksOpen(all)
	if t.cost, t.mistake = r.rules.costIn(all); t.mistake != nil {
		t.mistake = fmt.Errorf("tile %d of %q: %w", placed.ID, set.Name, t.mistake)
	}
	r.found.noteMarks("properties of tiles", t.class, all)
	r.found.shapes = r.found.shapes || len(t.shapes) > 0
	r.tiles[tileKey{set, placed.ID}] = t
	return t
}

// merged lists each name once, from the first list that has it.
func merged(lists ...tmx.Properties) (all tmx.Properties) {
	for _, p := range slices.Concat(lists...) {
		if !slices.ContainsFunc(all, func(earlier *tmx.Property) bool { return earlier.Name == p.Name }) {
			all = append(all, p)
		}
	}
	return all
}
