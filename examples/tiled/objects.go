package main

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"reflect"
	"slices"
	"strconv"
	"time"

	"github.com/lafriks/go-tiled"
	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/ecs/leaves"
	"github.com/thicket/thicket/ecs/nav"
)

type level struct {
	grid    *nav.Grid
	trees   fs.FS
	loaded  map[string]*bt.Tree // so that agents of one tree share its batches
	objects []object
	byID    map[string]object
}

// object is one of the map's, with the offsets of its layers.
type object struct {
	*tiled.Object
	origin components.Vec2
}

// name is what trees know the object by.
func (o object) name() string { return cmp.Or(o.Name, fmt.Sprint("#", o.ID)) }

func (o object) place(x, y float64) components.Vec2 {
	sin, cos := math.Sincos(o.Rotation * math.Pi / 180)
	return o.origin.Add(components.Vec2{X: x*cos - y*sin, Y: x*sin + y*cos})
}

func (o object) middle() components.Vec2 {
	if o.GID != 0 { // a tile stands on its origin
		return o.place(o.Width/2, -o.Height/2)
	}
	return o.place(o.Width/2, o.Height/2)
}

func (o object) corners() (route []components.Vec2) {
	var points *tiled.Points
	if len(o.PolyLines) > 0 {
		points = o.PolyLines[0].Points
	} else if len(o.Polygons) > 0 {
		points = o.Polygons[0].Points
	}
	if points == nil {
		return []components.Vec2{o.middle()}
	}
	for _, p := range *points {
		route = append(route, o.place(p.X, p.Y))
	}
	return route
}

// populate makes an agent of each object with the property "tree", and a named place of each other.
func (l *level) populate(world donburi.World) error {
	l.loaded = map[string]*bt.Tree{}
	for _, o := range l.objects {
		layout := []donburi.IComponentType{components.Name, components.Position}
		isAgent := o.Properties.GetString("tree") != ""
		if isAgent {
			layout = components.Agent(components.Name, components.Avoidance)
		}
		entry := world.Entry(world.Create(layout...))
		components.Name.SetValue(entry, o.name())
		if components.Position.SetValue(entry, o.middle()); isAgent {
			if err := l.animate(entry, o); err != nil {
				return fmt.Errorf("object %s: %w", o.name(), err)
			}
		}
	}
	return nil
}

// animate takes the properties "speed" and "radius" for the body. All others override the tree's variables.
func (l *level) animate(entry *donburi.Entry, o object) (err error) {
	name, mover := o.Properties.GetString("tree"), components.Mover.Get(entry)
	if l.loaded[name] == nil {
		if l.loaded[name], err = leaves.Catalog().Load(l.trees, name+".json"); err != nil {
			return err
		}
	}
	mover.Speed, mover.Radius = 3*l.grid.CellSize(), 0.3*l.grid.CellSize()
	overrides, variables := map[string]any{}, l.loaded[name].Variables()
	for _, p := range o.Properties {
		at := slices.IndexFunc(variables, func(v bt.VariableInfo) bool { return v.Path == p.Name && !v.World && !v.Squad })
		switch {
		case p.Name == "tree":
		case p.Name == "speed":
			err = l.parse(p, &mover.Speed)
		case p.Name == "radius":
			err = l.parse(p, &mover.Radius)
		case at < 0:
			err = fmt.Errorf("tree %q has no variable of that name for each agent", name)
		default:
			overrides[p.Name] = reflect.New(variables[at].Type).Interface()
			err = l.parse(p, overrides[p.Name])
		}
		if err != nil {
			return fmt.Errorf("property %q: %w", p.Name, err)
		}
	}
	components.Brain.SetValue(entry, components.NewBrain(l.loaded[name].WithOverrides(overrides)))
	return nil
}

// parse reads a property into what a pointer points to. A reference to an object can be an entity, a point, or a route.
func (l *level) parse(p *tiled.Property, into any) (err error) {
	switch into := into.(type) {
	case *string:
		*into = p.Value
	case *bool:
		*into, err = strconv.ParseBool(p.Value)
	case *int:
		*into, err = strconv.Atoi(p.Value)
	case *float64:
		*into, err = strconv.ParseFloat(p.Value, 64)
	case *time.Duration:
		*into, err = time.ParseDuration(p.Value)
	default:
		other, found := l.byID[p.Value]
		if !found || p.Type != "object" {
			return errors.New("it must refer to an object of the map")
		}
		return other.store(into)
	}
	return err
}

func (o object) store(into any) error {
	switch into := into.(type) {
	case *ecs.Ref:
		into.Name = o.name()
	case *components.Vec2:
		*into = o.middle()
	case *[]components.Vec2:
		*into = o.corners()
	default:
		return errors.New("a map cannot set a variable of this type")
	}
	return nil
}
