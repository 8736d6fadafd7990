package tiled

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	tmx "github.com/lafriks/go-tiled"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs/nav"
)

// Object is one of a map's objects, with all that it has from its template and its tile.
type Object struct {
	ID uint32
	// Name is what trees know it by, so spawn it with this name. It is its name in Tiled, followed by # and its ID
	// if that is empty or an earlier object has it.
	Name string
	// Class is what Tiled has also called its type, and Layer the name of its layer.
	Class, Layer string
	// Position is its middle, or the first point of a polygon or a polyline. Size is its width and height.
	Position, Size components.Vec2
	// Route is a round for Patrol: the corners of a polygon or a rectangle, or a polyline there and back. Any other has only its Position.
	Route []components.Vec2
	// Properties are its own, and then those that it inherits.
	Properties tmx.Properties
	// Source is the object as go-tiled has it, with what it leaves to its template filled in, and Tile its tile or nil.
	Source *tmx.Object
	Tile   *tmx.LayerTile
	// Tree is the one that its property "tree" names, or nil. Each property that is named like one of the tree's variables has set that.
	Tree *bt.Tree

	line  []vec // the ends of a link that is drawn as one
	known bool  // it is a bare place with a name in Tiled, or a variable refers to it
}

// Number returns a property as a number, whichever type Tiled has for it, or 0 if there is none such.
func (o *Object) Number(property string) float64 {
	number, _ := strconv.ParseFloat(strings.TrimSpace(o.Properties.GetString(property)), 64)
	return number
}

// mostCost is the most that a cell can have.
const mostCost = 25

// anchors are where a tile object's origin lies in it, by the tileset's alignment.
var anchors = map[string]vec{
	"topleft": {}, "top": {X: 0.5}, "topright": {X: 1},
	"left": {Y: 0.5}, "center": {X: 0.5, Y: 0.5}, "right": {X: 1, Y: 0.5},
	"bottomleft": {Y: 1}, "bottom": {X: 0.5, Y: 1}, "bottomright": {X: 1, Y: 1},
}

func (r *reader) readObjects(l *tmx.ObjectGroup, from inherited) error {
	// go-tiled leaves the templates and tilesets of layers in groups unloaded.
	if err := l.DecodeObjectGroup(r.source); err != nil {
		return fmt.Errorf("layer %q: %w", l.Name, err)
	}
	for _, o := range l.Objects {
		if err := r.readObject(o, l.Name, from); err != nil {
			return fmt.Errorf("object %d on layer %q: %w", o.ID, l.Name, err)
		}
	}
	return nil
}

func (r *reader) readObject(written *tmx.Object, layer string, from inherited) error {
	o, placed, err := r.completed(written)
	if err != nil {
		return err
	}
	object := &Object{ID: o.ID, Name: o.Name, Class: o.Class, Layer: layer, Size: vec{X: o.Width, Y: o.Height}, Properties: o.Properties, Source: &o}
	r.Objects = append(r.Objects, object)
	place, outline := placement(&o, from.offset), shapeOf(&o)
	var solid []shape
	if !placed.IsNil() {
		t := r.tileOf(placed)
		object.Class, object.Properties = cmp.Or(o.Class, t.class), merged(o.Properties, t.properties)
		object.Size, object.Tile = cmp.Or(object.Size, t.size), placed
		scale := vec{X: object.Size.X / max(t.size.X, 1), Y: object.Size.Y / max(t.size.Y, 1)}
		corner, onMap := t.offset.Mul(scale).Sub(r.anchor.Mul(object.Size)), place
		place, outline = func(p vec) vec { return onMap(p.Add(corner)) }, box(vec{}, object.Size)
		for _, s := range t.shapes {
			solid = append(solid, s.mapped(func(p vec) vec { return place(flipped(p, t.size, placed).Mul(scale)) }))
		}
	}
	shaped := solid != nil && r.rules.objectShapes
	if outline = outline.mapped(place); solid == nil {
		solid = []shape{outline}
	}
	object.locate(&o, outline, place(object.Size.DivScalar(2)), placed.IsNil())

	r.found.noteMarks("properties of objects", object.Class, object.Properties)
	if object.treeName() != "" { // an agent is no part of the ground
		return nil
	}
	if _, isLink := object.linkKind(); isLink && outline.open {
		object.line = []vec{outline.corners[0], outline.corners[len(outline.corners)-1]}
		return nil
	} else if side := cmp.Or(r.rules.tileIn(object.Properties, object.Class), from.tile); side != nav.Air && !isLink {
		r.setTile(outline, side)
		return nil
	}
	for i := 0; i < len(solid) && (from.wall || r.rules.marksWall(object.Class, object.Properties) || shaped && !r.rules.marksOpen(object.Properties)); i++ {
		r.setWall(solid[i])
	}
	if _, isLink := object.linkKind(); isLink || !placed.IsNil() || len(outline.corners) == 0 { // the cost of a thing is likely its price
		return nil
	}
	cost, err := r.rules.costIn(object.Properties)
	if cost > mostCost { // a price too
		cost = 0
	}
	if cost = cmp.Or(cost, from.cost); cost > 0 {
		r.setCost(outline, cost)
	}
	return err
}

func (object *Object) locate(o *tmx.Object, outline shape, middle vec, bare bool) {
	object.Position, object.Route = middle, []vec{middle}
	if !bare || len(o.Ellipses) > 0 || len(outline.corners) == 0 {
		return
	}
	if object.Route = slices.Clone(outline.corners); len(o.PolyLines)+len(o.Polygons) > 0 {
		object.Position = outline.corners[0]
	}
	if last := len(outline.corners) - 1; outline.open && last > 1 && outline.corners[last] == outline.corners[0] { // a ring
		object.Route, outline.open = object.Route[:last], false
	}
	for i := len(outline.corners) - 2; i > 0 && outline.open; i-- {
		object.Route = append(object.Route, outline.corners[i])
	}
}

// completed returns an object with what it leaves to its template, and its tile.
func (r *reader) completed(written *tmx.Object) (o tmx.Object, placed *tmx.LayerTile, err error) {
	o = *written
	o.Class = cmp.Or(o.Type, o.Class) //nolint:staticcheck // Tiled writes type, but for its version 1.9
	if placed, err = r.source.TileGIDToTile(o.GID); err != nil || o.Template == nil || o.Template.Object == nil {
		return o, placed, err
	}
	base := o.Template.Object
	o.Name, o.Class = cmp.Or(o.Name, base.Name), cmp.Or(o.Class, base.Type, base.Class) //nolint:staticcheck // likewise
	o.Width, o.Height, o.Rotation = cmp.Or(o.Width, base.Width), cmp.Or(o.Height, base.Height), cmp.Or(o.Rotation, base.Rotation)
	o.Properties, o.Text = merged(o.Properties, base.Properties), cmp.Or(o.Text, base.Text)
	if len(o.Ellipses)+len(o.Polygons)+len(o.PolyLines) == 0 {
		o.Ellipses, o.Polygons, o.PolyLines = base.Ellipses, base.Polygons, base.PolyLines
	}
	if o.GID == 0 && o.Template.Tileset != nil { // a template numbers its tile by a tileset of its own
		placed, err = (&tmx.Map{Tilesets: []*tmx.Tileset{o.Template.Tileset}}).TileGIDToTile(base.GID)
	}
	return o, placed, err
}

func nameObjects(objects []*Object) {
	taken := map[string]bool{"": true}
	for i, o := range objects {
		for o.known = o.Name != "" && o.Class == "" && o.Tile == nil; taken[o.Name]; {
			o.Name = fmt.Sprint(o.Name, "#", cmp.Or(int(o.ID), i+1)) // old maps have no ids
		}
		taken[o.Name] = true
	}
}
