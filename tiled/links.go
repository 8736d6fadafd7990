package tiled

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/thicket/thicket/ecs/nav"
)

// property matches a name in any letter case, with or without a dash or an underscore.
func (o *Object) property(name string) (value string, ok bool) {
	for _, p := range o.Properties {
		if alike(strings.NewReplacer("-", "", "_", "").Replace(p.Name), name) {
			return strings.TrimSpace(p.Value), true
		}
	}
	return "", false
}

// linkKind reports whether the object is of the class "link". Any other game's class may have a "to" or a "kind" too.
func (o *Object) linkKind() (kind string, isLink bool) {
	kind, _ = o.property("kind")
	return kind, alike(o.Class, "link")
}

// link comes last, since an end may not be in a wall.
func (r *reader) link() error {
	for _, o := range r.Objects {
		if kind, isLink := o.linkKind(); isLink {
			from, to, err := r.endsOf(o)
			link, mistake := o.link(kind)
			if err = errors.Join(err, mistake); err == nil {
				err = r.Grid.Link(from, to, link)
			}
			if err != nil {
				return fmt.Errorf("the link that is object %d on layer %q: %w", o.ID, o.Layer, err)
			}
		}
	}
	return nil
}

func (o *Object) link(kind string) (link nav.Link, err error) {
	oneWay, _ := o.property("oneway")
	instant, _ := o.property("instant")
	link = nav.Link{Kind: kind, OneWay: isTrue(oneWay), Instant: isTrue(instant)}
	if cost, ok := o.property("cost"); ok {
		if link.Cost, err = strconv.ParseFloat(cost, 64); err != nil {
			return link, fmt.Errorf("its cost is %q: want a number of pixels", cost)
		}
	}
	if needs, ok := o.property("needs"); ok {
		bits, err := strconv.ParseUint(needs, 10, 32)
		if link.Needs = uint32(bits); err != nil {
			return link, fmt.Errorf("its needs is %q: want a whole number, with a bit for each key", needs)
		}
	}
	return link, nil
}

func (r *reader) endsOf(o *Object) (from, to vec, err error) {
	if o.line != nil {
		return o.line[0], o.line[1], nil
	}
	if id, ok := o.property("to"); ok {
		if i := slices.IndexFunc(r.Objects, func(other *Object) bool { return strconv.Itoa(int(other.ID)) == id || other.Name == id && id != "" }); i >= 0 {
			return o.Position, r.Objects[i].Position, nil
		}
		return from, to, fmt.Errorf("it goes to %q, but the map has no such object", id)
	}
	// It is a door in a wall, and leads through that the shorter way.
	x, y, _ := r.Grid.Cell(o.Position)
	for reach := 1; r.Grid.Blocked(x, y) && reach <= thickestWall; reach++ {
		for _, way := range [...][2]int{{1, 0}, {0, 1}} {
			for before := 1; before <= reach; before++ {
				ax, ay, bx, by := x-before*way[0], y-before*way[1], x+(reach+1-before)*way[0], y+(reach+1-before)*way[1]
				if !r.Grid.Blocked(ax, ay) && !r.Grid.Blocked(bx, by) {
					return r.Grid.Center(ax, ay), r.Grid.Center(bx, by), nil
				}
			}
		}
	}
	return from, to, errors.New(`it has no far end: draw it as a polyline, give it an object property "to", or put it on a wall between two open cells`)
}

const thickestWall = 8 // cells
