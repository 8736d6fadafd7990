package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/lafriks/go-tiled"
	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs/nav"
	"github.com/thicket/thicket/systems"
)

// load makes a world of a map. Its units are the map's pixels.
func load(world donburi.World, path string) (*systems.Systems, error) {
	m, err := tiled.LoadFile(path)
	if err != nil {
		return nil, err
	}
	if m.Orientation != "orthogonal" || m.TileWidth != m.TileHeight || m.TileWidth < 1 {
		return nil, errors.New("the map must be orthogonal, with square tiles")
	}
	if m.Width < 1 || m.Height < 1 || max(m.Width, m.Height) > nav.MaxSide || m.Width*m.Height > nav.MaxCells {
		return nil, fmt.Errorf("the map may have up to %d tiles a side, and %d in all", nav.MaxSide, nav.MaxCells)
	}
	l := &level{
		grid:  nav.NewGrid(m.Width, m.Height, nav.Options{CellSize: float64(m.TileWidth)}),
		trees: os.DirFS(filepath.Dir(path)), byID: map[string]object{},
	}
	if err := l.read(&tiled.Group{Layers: m.Layers, ObjectGroups: m.ObjectGroups, Groups: m.Groups}, components.Vec2{}); err != nil {
		return nil, err
	}
	if err := l.populate(world); err != nil {
		return nil, err
	}
	return systems.New(world, systems.Options{Terrain: nav.Terrain{Walls: l.grid, Paths: l.grid}}), nil
}

// read takes the walls and costs of a group of layers, and notes its objects.
func (l *level) read(group *tiled.Group, offset components.Vec2) error {
	offset = offset.Add(components.Vec2{X: float64(group.OffsetX), Y: float64(group.OffsetY)})
	for _, layer := range group.Layers {
		if err := l.readTiles(layer); err != nil {
			return fmt.Errorf("layer %q: %w", layer.Name, err)
		}
	}
	for _, layer := range group.ObjectGroups {
		for _, o := range layer.Objects {
			placed := object{o, offset.Add(components.Vec2{X: o.X + float64(layer.OffsetX), Y: o.Y + float64(layer.OffsetY)})}
			l.objects, l.byID[fmt.Sprint(o.ID)] = append(l.objects, placed), placed
		}
	}
	for _, inner := range group.Groups {
		if err := l.read(inner, offset); err != nil {
			return err
		}
	}
	return nil
}

// readTiles makes walls of a layer that is called "walls", and gives the tiles of one with the property "cost" that cost.
func (l *level) readTiles(layer *tiled.Layer) error {
	walls, written, cost := strings.EqualFold(strings.TrimSpace(layer.Name), "walls"), layer.Properties.GetString("cost"), 0.0
	if written != "" {
		var err error
		if cost, err = strconv.ParseFloat(written, 64); err != nil || !(cost > 0) {
			return fmt.Errorf("its cost is %q: want a number above 0", written)
		}
	}
	width, _ := l.grid.Size()
	for i, tile := range layer.Tiles {
		if !tile.IsNil() && walls {
			l.grid.SetBlocked(i%width, i/width, true)
		} else if !tile.IsNil() && cost > 0 {
			l.grid.SetCost(i%width, i/width, cost)
		}
	}
	return nil
}
