package tiled

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	tmx "github.com/lafriks/go-tiled"

	"github.com/thicket/thicket/ecs/nav"
)

var usualNames = strings.Fields("wall walls collision collisions collider colliders obstacle obstacles solid solids collides collidable blocked blocking")

// rules say what is a wall, and what has a cost.
type rules struct {
	layers, properties   []string
	value                string // of a property that marks a wall; "" for true
	shapes, objectShapes bool   // of tiles on tile layers, and of tile objects
	cost                 string
	sideView             bool
}

func rulesOf(o Options) rules {
	r := rules{sideView: o.Moves == nav.SideView, layers: o.WallLayers, shapes: o.WallShapes, objectShapes: o.WallShapes, cost: cmp.Or(o.CostProperty, "cost")}
	if name, value, _ := strings.Cut(o.WallProperty, "="); name != "" {
		r.properties, r.value = []string{name}, value
	} else if len(r.layers) == 0 && !r.shapes {
		r.layers, r.properties, r.shapes = usualNames, usualNames, true
	}
	return r
}

func alike(a, b string) bool { return strings.EqualFold(strings.TrimSpace(a), strings.TrimSpace(b)) }

func among(names []string, name string) bool {
	return name != "" && slices.ContainsFunc(names, func(other string) bool { return alike(name, other) })
}

func isTrue(value string) bool { return among([]string{"true", "yes", "1"}, value) }

var tileNames = [...][]string{
	nav.Platform: {"platform", "platforms", "oneway", "one-way", "one_way"},
	nav.Ladder:   {"ladder", "ladders"},
}

// tileIn returns what some properties or names make of a cell in a side view.
func (r *rules) tileIn(properties tmx.Properties, names ...string) nav.Tile {
	for _, p := range properties {
		if isTrue(p.Value) {
			names = append(names, p.Name)
		}
	}
	for _, tile := range []nav.Tile{nav.Ladder, nav.Platform} {
		if r.sideView && slices.ContainsFunc(names, func(name string) bool { return among(tileNames[tile], name) }) {
			return tile
		}
	}
	return nav.Air
}

func (r *rules) isWallLayer(name string) bool { return among(r.layers, name) }

// marksWall goes by a property if there is one, and else by the class.
func (r *rules) marksWall(class string, properties tmx.Properties) bool {
	wall := r.value == "" && among(r.properties, class)
	for _, p := range properties {
		if among(r.properties, p.Name) {
			if wall = alike(p.Value, r.value); r.value == "" {
				wall = isTrue(p.Value)
			}
			if wall {
				break
			}
		}
	}
	return wall
}

// marksOpen reports whether a property that could mark a wall says that this is none.
func (r *rules) marksOpen(properties tmx.Properties) bool {
	return !r.marksWall("", properties) && slices.ContainsFunc(properties, func(p *tmx.Property) bool { return among(r.properties, p.Name) })
}

// costIn returns 0 if there is no cost.
func (r *rules) costIn(properties tmx.Properties) (float64, error) {
	i := slices.IndexFunc(properties, func(p *tmx.Property) bool { return alike(p.Name, r.cost) })
	if i < 0 {
		return 0, nil
	}
	cost, err := strconv.ParseFloat(strings.TrimSpace(properties[i].Value), 64)
	if err != nil || !(cost > 0 && cost <= math.MaxFloat64) {
		return 0, fmt.Errorf("its %s is %q: want a number above 0, or pass another CostProperty", r.cost, properties[i].Value)
	}
	return cost, nil
}

// findings is what a map has that could say where its walls are.
type findings struct {
	walls, shapes bool
	layers        []string // names and classes
	lists         map[string][]string
}

const mostListed = 30

func (f *findings) list(title, entry string) {
	if f.lists == nil {
		f.lists = map[string][]string{}
	}
	switch entries := f.lists[title]; {
	case slices.Contains(entries, entry) || len(entries) > mostListed:
	case len(entries) == mostListed:
		f.lists[title] = append(entries, "and more")
	default:
		f.lists[title] = append(entries, entry)
	}
}

func (f *findings) note(l layer) {
	f.layers = append(f.layers, l.name, l.class)
	f.list(l.sort+", for WallLayers", strconv.Quote(l.name))
	f.noteMarks("properties of layers", "", l.properties)
}

func (f *findings) noteMarks(title, class string, properties tmx.Properties) {
	if class != "" {
		f.list("classes, for WallProperty", strconv.Quote(class))
	}
	for _, p := range properties {
		f.list(title+", for WallProperty", fmt.Sprintf("%.60q", strings.TrimSuffix(p.Name+"="+p.Value, "=true")))
	}
}

func (f *findings) String() string {
	var text strings.Builder
	for _, title := range slices.Sorted(maps.Keys(f.lists)) {
		fmt.Fprintf(&text, "\n  %s: %s", title, strings.Join(f.lists[title], ", "))
	}
	if f.shapes {
		text.WriteString("\n  tiles with collision shapes, for WallShapes")
	}
	return cmp.Or(text.String(), " no layers")
}

func (r *reader) checkWalls(o Options) error {
	for _, name := range o.WallLayers {
		if !among(r.found.layers, name) {
			return fmt.Errorf("WallLayers names %q, but the map has no such layer. It has:%s", name, &r.found)
		}
	}
	if !r.found.walls && !o.Open {
		return errors.New("found no wall. Say in the Options what the walls are, or set Open if there are none. The map has:" + r.found.String())
	}
	return nil
}
