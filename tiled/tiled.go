package tiled

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"math/big"
	"slices"
	"strings"

	tmx "github.com/lafriks/go-tiled"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/ecs/nav"
	"github.com/thicket/thicket/internal/frame/think"
)

// Options configures [Read]. Names match in any letter case.
//
// The first three say what is a wall. If none is set, Read takes the collision shapes on tile layers, and the layers and properties that have a
// usual name: wall, collision, collider, obstacle or solid, with or without an s, and collides, collidable, blocked or blocking.
type Options struct {
	// WallLayers names tile layers, object layers or groups, or their classes. All that is on them is wall, also if they are hidden.
	WallLayers []string
	// WallProperty is a property of tiles, tilesets, layers or objects that makes them walls if it is true.
	// For another value, write it as in "walkable=false". A tile or an object whose class has this name is a wall too.
	WallProperty string
	// WallShapes makes walls of the collision shapes of tiles, and of tile objects that are not agents.
	WallShapes bool
	// Open accepts a map that has no wall.
	Open bool

	// CostProperty is a number on tiles, layers, groups or areas, for nav.Grid.SetCost. "" means "cost".
	CostProperty string
	// CellSize is the side of the grid's cells. 0 means a tile, or the largest square that tiles can be cut into.
	// Use a smaller one for walls that are much thinner than a tile.
	CellSize float64
	// Moves is as in nav.Options. In a nav.SideView, the tiles and layers whose name, class or true property is platform or oneway
	// are one-way platforms, and those with ladder are ladders, whatever else says that they are walls.
	Moves nav.Moves
	// ObjectAlignment is the tilesets' setting of that name, such as "topleft" or "center", which go-tiled does not read.
	// "" means Tiled's default, "bottomleft".
	ObjectAlignment string

	// Tree finds the tree that an object's property "tree" names. The method Tree of a watch.Folder fits.
	Tree func(name string) (*bt.Tree, error)
}

// Level is what the AI needs of a map.
type Level struct {
	// Grid has the walls, costs and links.
	Grid *nav.Grid
	// Objects is those of all object layers, walls included.
	Objects []*Object
}

// Read makes a level of an orthogonal map. It reads no file itself, but has go-tiled finish loading the objects in groups.
// If it finds no wall, its error lists the map's layers and properties, and the options that would use them.
func Read(m *tmx.Map, options Options) (*Level, error) {
	level, err := read(m, options)
	if err != nil {
		return nil, fmt.Errorf("tiled: %w", err)
	}
	return level, nil
}

func read(m *tmx.Map, options Options) (*Level, error) {
	grid, err := gridFor(m, options.CellSize, options.Moves)
	if err != nil {
		return nil, err
	}
	anchor, known := anchors[cmp.Or(strings.ToLower(options.ObjectAlignment), "bottomleft")]
	if !known {
		return nil, fmt.Errorf("the ObjectAlignment is %q: want one of %q", options.ObjectAlignment, slices.Sorted(maps.Keys(anchors)))
	}
	r := &reader{Level: Level{Grid: grid}, source: m, rules: rulesOf(options), anchor: anchor, tiles: map[tileKey]*tile{}}
	if err := r.readGroup(&tmx.Group{Layers: m.Layers, ObjectGroups: m.ObjectGroups, Groups: m.Groups}, inherited{}); err != nil {
		return nil, err
	}
	if err := r.checkWalls(options); err != nil {
		return nil, err
	}
	if err := r.link(); err != nil {
		return nil, err
	}
	nameObjects(r.Objects)
	return &Level{grid, r.Objects}, giveTrees(r.Objects, options.Tree)
}

func gridFor(m *tmx.Map, cell float64, moves nav.Moves) (*nav.Grid, error) {
	switch {
	case m == nil:
		return nil, errors.New("the map is nil")
	case m.Orientation != "orthogonal" && m.Orientation != "":
		return nil, fmt.Errorf("the map is %s, with %d by %d tiles, but only an orthogonal one can be used; "+
			"for this kind, fill a nav.Grid yourself, a cell for each tile", m.Orientation, m.Width, m.Height)
	case min(m.Width, m.Height, m.TileWidth, m.TileHeight) < 1:
		return nil, fmt.Errorf("the map has %d by %d tiles of %d by %d pixels; want a finite map of some size", m.Width, m.Height, m.TileWidth, m.TileHeight)
	case moves > nav.SideView:
		return nil, fmt.Errorf("Moves is %d: want one of the constants of package nav", moves) //nolint:staticcheck // it is a field's name
	case !(cell == 0 || cell >= 1e-3 && cell <= 1e9):
		return nil, fmt.Errorf("the CellSize is %v: want a number of pixels, or 0", cell)
	}
	if cell == 0 {
		side := new(big.Int).GCD(nil, nil, big.NewInt(int64(m.TileWidth)), big.NewInt(int64(m.TileHeight))).Int64()
		if 8*side < int64(max(m.TileWidth, m.TileHeight)) {
			return nil, fmt.Errorf("the map's tiles of %d by %d pixels do not cut into large squares; pass a CellSize", m.TileWidth, m.TileHeight)
		}
		cell = float64(side)
	}
	columns, rows := math.Ceil(float64(m.Width)*float64(m.TileWidth)/cell), math.Ceil(float64(m.Height)*float64(m.TileHeight)/cell)
	if max(columns, rows) > nav.MaxSide || columns*rows > nav.MaxCells {
		return nil, fmt.Errorf("the map comes to %.0f by %.0f cells, but a grid can have %d a side and %d in all; pass a CellSize over %v",
			columns, rows, nav.MaxSide, nav.MaxCells, cell)
	}
	return nav.NewGrid(int(columns), int(rows), nav.Options{CellSize: cell, Moves: moves}), nil
}

// AddPlaces lets trees refer to the objects that the game has not spawned, such as a well or a waypoint. Call it after spawning the others,
// each with its [Object.Name]. It adds a place for each object that has no tree, and whose name nothing has yet,
// if a variable refers to it, or if it has a name but no class or tile.
func (l *Level) AddPlaces(w *ecs.World) {
	var names []string
	places := map[string]components.Vec2{}
	for _, o := range l.Objects {
		if o.Tree == nil && o.known {
			names, places[o.Name] = append(names, o.Name), o.Position
		}
	}
	for _, name := range (*think.World)(w).State().Nameless(names) {
		w.AddPlace(name, places[name])
	}
}
