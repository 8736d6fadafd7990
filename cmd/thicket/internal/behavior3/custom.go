package behavior3

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/ecs/leaves"
	"github.com/thicket/thicket/internal/base/jsontree"
)

// customTypes collects the catalog: a type for each name and category that the project uses or declares.
type customTypes struct {
	project *project
	ours    map[string]bool // the built-in and stock names
	theirs  map[string]bool
	given   map[string]bool
	byUse   map[use]*customType
	ordered []*customType
}

type use struct {
	name     string
	category bt.Category
}

type customType struct {
	use
	as     string // its name in the catalog
	params fields
}

func newCustomTypes(p *project, m Mapping) (*customTypes, error) {
	text, err := leaves.Catalog().File()
	if err != nil {
		return nil, err
	}
	stock, err := jsontree.Read(bytes.NewReader(text))
	if err != nil {
		return nil, err
	}
	c := &customTypes{project: p, ours: map[string]bool{}, theirs: p.names(), given: map[string]bool{}, byUse: map[use]*customType{}}
	for _, n := range stock.Root.Get("nodes").Items {
		c.ours[n.Get("type").Text] = true
	}
	for _, name := range m.targets {
		c.ours[name] = true
	}
	for _, game := range m.branches() {
		c.ours[game.Get("type").Text], c.given[game.Get("type").Text] = true, true
	}
	return c, nil
}

// names returns the name of every node and declared type.
func (p *project) names() map[string]bool {
	names := map[string]bool{}
	for name := range p.ownTypes {
		names[name] = true
	}
	for _, t := range p.trees {
		for _, n := range t.nodes {
			names[n.name] = true
		}
	}
	return names
}

// categoryOf trusts a node's children over what the file says, which is often nothing.
func (p *project) categoryOf(n *node) bt.Category {
	known := []bt.Category{bt.Action, bt.Condition, bt.Composite, bt.Decorator}
	said := n.category
	if own := p.ownTypes[n.name]; own != nil && !slices.Contains(known, said) {
		said = own.category
	}
	switch count := len(n.children); {
	case count == 0 && slices.Contains(known, said):
		return said
	case count == 0:
		return bt.Action
	case count == 1 && (said == bt.Decorator || said != bt.Composite && n.source.Get("child") != nil):
		return bt.Decorator
	}
	return bt.Composite
}

func (c *customTypes) find(u use) *customType {
	if t := c.byUse[u]; t != nil {
		return t
	}
	t, base := &customType{use: u, as: u.name}, u.name+"_"+string(u.category)
	if c.ours[u.name] {
		base = "B3" + u.name
	}
	for n := 1; c.ours[t.as] || c.given[t.as] || t.as != u.name && c.theirs[t.as]; n++ {
		t.as = numbered(base, n)
	}
	if own := c.project.ownTypes[u.name]; own != nil {
		t.params.note(own.properties, true)
	}
	c.given[t.as], c.byUse[u], c.ordered = true, t, append(c.ordered, t)
	return t
}

var treeID = regexp.MustCompile(`^[[:xdigit:]]{8}(-[[:xdigit:]]{4}){3}-[[:xdigit:]]{12}$`)

func (d *draft) custom(category bt.Category) {
	types := d.walk.types
	t := types.find(use{d.name, category})
	d.typ = t.as
	t.params.note(d.unused, false)
	d.takeLiterals(d.params)
	if types.ours[d.name] {
		d.remark("%q is renamed, so that Thicket's own %s does not run in its place", d.name, d.name)
	} else if t.as != d.name {
		d.remark("%q is renamed, as the project also uses that name for another category of node", d.name)
	}
	switch {
	case category == bt.Composite || category == bt.Decorator:
		d.remark("the %s %q is a placeholder, which cannot run; define it in the game, or import with --map", category, d.name)
	case d.category == "tree" || treeID.MatchString(d.name):
		d.remark("this calls a tree that is not in the file, so it is an action; import the whole project instead")
	case d.name == "Log":
		d.remark("behavior3go has a Log that prints and succeeds; here the game must define it")
	}
}

// catalog also lists the types that are declared but not used.
func (c *customTypes) catalog() *jsontree.Value {
	for _, own := range c.project.declared {
		if !c.given[own.name] && c.project.treeByID[own.name] == nil {
			c.find(use{own.name, c.project.categoryOf(own)})
		}
	}
	nodes := jsontree.NewArray()
	for _, t := range c.ordered {
		var description []string
		if own := c.project.ownTypes[t.name]; own != nil {
			if description = []string{own.description}; own.title != "" && own.title != t.name {
				description = append(description, "Behavior3 title: "+typeTitle(own))
			}
			for _, p := range own.properties {
				if !isLiteral(p) {
					description = append(description, fmt.Sprintf("Behavior3 default of %q: %s", p.Key, p.Compact()))
				}
			}
		}
		if t.as != t.name {
			description = append(description, "Behavior3 name: "+t.name)
		}
		nodes.Items = append(nodes.Items, jsontree.NewObject().Add("type", jsontree.NewString(t.as)).
			Add("category", jsontree.NewString(string(t.category))).
			AddFilled("description", jsontree.NewString(lines(description...))).AddFilled("params", t.params.asParams()))
	}
	return jsontree.NewObject().Add("format", jsontree.NewInt(1)).Add("nodes", nodes)
}
