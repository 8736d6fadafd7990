package behavior3

import (
	"math"
	"slices"
	"strconv"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/internal/base/jsontree"
)

// branches returns the game's own composites and decorators, as its catalog file has them.
func (m Mapping) branches() (found []*jsontree.Value) {
	for _, n := range itemsOf(m.game.Get("nodes")) {
		if implemented := n.Get("implemented"); implemented != nil && implemented.Text == "true" {
			found = append(found, n)
		}
	}
	return found
}

func itemsOf(v *jsontree.Value) []*jsontree.Value {
	if v == nil {
		return nil
	}
	return v.Items
}

// branch returns nil if the game has none of that name.
func (m Mapping) branch(name string) *jsontree.Value {
	all := m.branches()
	if i := slices.IndexFunc(all, func(n *jsontree.Value) bool { return n.Get("type").Text == name }); i >= 0 {
		return all[i]
	}
	return nil
}

// withGame adds to the project's catalog the game's branches, and the types that their params may have.
func (m Mapping) withGame(catalog *jsontree.Value) *jsontree.Value {
	if branches := m.branches(); len(branches) > 0 {
		nodes := catalog.Get("nodes")
		if nodes.Items = append(nodes.Items, branches...); m.game.Get("types") != nil {
			catalog.Add("types", clone(m.game.Get("types")))
		}
	}
	return catalog
}

// mapToGame fills params as mapTo does. vet judges their values.
func (d *draft) mapToGame(game *jsontree.Value) {
	if !d.fits(bt.Category(game.Get("category").Text)) {
		return
	}
	if d.typ = game.Get("type").Text; d.typ != d.name {
		d.remark("mapped from %q", d.name)
	}
	params := itemsOf(game.Get("params"))
	for _, param := range params {
		name := param.Get("name").Text
		key := name
		if len(params) == 1 && len(d.unused) == 1 {
			key = d.unused[0].Key
		}
		if p := d.take(key); p != nil {
			d.params.Add(name, d.valueAs(param.Get("type").Text, p))
			if key != name {
				d.remark("the property %q, %s, became %q", key, p.Compact(), name)
			}
		}
	}
}

// valueAs reads the numbers that Behavior3's editor keeps as text, and takes one for a duration as milliseconds.
func (d *draft) valueAs(typ string, p *jsontree.Value) *jsontree.Value {
	switch n, isNumber := numberIn(p); {
	case isNumber && typ == "duration":
		return d.duration(n)
	case isNumber && (typ == "int" || typ == "number") && !math.IsInf(n, 0):
		return &jsontree.Value{Kind: jsontree.Number, Text: strconv.FormatFloat(n, 'f', -1, 64)}
	case isNumber && typ == "string":
		return jsontree.NewString(p.Text)
	}
	return clone(p)
}
