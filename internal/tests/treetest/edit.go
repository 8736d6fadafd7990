package treetest

import (
	"slices"
)

// draft is a tree that is being edited. It is edited in place, so a node's identity is its address.
type draft struct {
	*generator
	top Node // the root is its only child
	// labelAll is for nodes that a spy leaf below them would identify too.
	labelAll bool
}

// site is a place in a tree.
type site struct {
	parent *Node
	index  int
}

func (s site) node() *Node { return s.parent.Children[s.index] }

// free reports whether a node can be taken from its place without breaking the form of one with markers.
func (s site) free() bool { return !s.parent.marked() && s.node().Type != Marker }

func (s site) listed() bool {
	return slices.Contains(composites, s.parent.Type) && s.node().Type != Marker
}

func (d *draft) root() *Node { return d.top.Children[0] }

func sitesBelow(n *Node) (sites []site) {
	for i, child := range n.Children {
		sites = append(append(sites, site{n, i}), sitesBelow(child)...)
	}
	return sites
}

func (d *draft) anySite(fits func(site) bool) (site, bool) {
	sites := slices.DeleteFunc(sitesBelow(&d.top), func(s site) bool { return !fits(s) })
	if len(sites) == 0 {
		return site{}, false
	}
	return pick(d.Rand, sites), true
}

// edits are the kinds of edit. Each is made at a site that fits it.
var edits = []struct {
	name string
	fits func(site) bool
	make func(*draft, site)
}{
	{"param", func(s site) bool { return slices.Contains(tunable, s.node().Type) }, (*draft).tune},
	{"label", func(site) bool { return true }, func(d *draft, s site) { d.label(s.node()) }},
	{"add", func(s site) bool { return slices.Contains(composites, s.node().Type) }, (*draft).add},
	{"remove", site.listed, (*draft).remove},
	{"move", func(s site) bool { return s.listed() && s.free() }, (*draft).move},
	{"swap", func(s site) bool { return s.listed() && len(s.parent.Children) > 1 }, (*draft).swap},
	{"wrap", site.free, (*draft).wrap},
	{"unwrap", func(s site) bool { return s.free() && len(s.node().Children) == 1 && !s.node().marked() }, (*draft).unwrap},
}

var tunable = []string{
	"Wait", "Sleep", "Timeout", "Cooldown", "Repeat", "Retry", "WaitForEvent", "OnEvent", "Parallel", "Utility",
	"Random", "States", "When", "Limit", "Token", "Check",
}

// edit makes one random edit, and returns its kind.
func (d *draft) edit() string {
	for {
		kind := pick(d.Rand, edits)
		if at, ok := d.anySite(kind.fits); ok {
			kind.make(d, at)
			d.labelNew()
			return kind.name
		}
	}
}

func (d *draft) labelNew() {
	for _, s := range sitesBelow(&d.top) {
		if n := s.node(); n.Label == "" && (d.labelAll || len(spiesIn(n)) == 0) {
			d.label(n)
		}
	}
}

func (d *draft) tune(s site) {
	n := s.node()
	n.Duration, n.Times, n.Event, n.Margin = pick(d.Rand, durations), d.IntN(5), pick(d.Rand, EventNames), d.IntN(2)
	n.Success, n.Failure = d.IntN(len(n.Children)+1), d.IntN(len(n.Children)+1)
	if n.Fallback, n.Gate = d.IntN(2) == 0, Gate(2+d.IntN(3)); n.Type == "States" {
		d.connect(n)
	}
}

func (d *draft) add(s site) { d.insert(s.node(), d.childOf(s.node(), d.node(d.IntN(2)))) }

func (d *draft) insert(parent, child *Node) {
	at := d.IntN(len(parent.Children) + 1)
	if len(parent.Children) > 0 && parent.Children[0].Type == Marker {
		at = max(at, 1)
	}
	parent.Children = slices.Insert(parent.Children, at, child)
	if parent.Type == "Utility" {
		parent.Scores = slices.Insert(parent.Scores, at, d.leaf(Action))
	} else if len(parent.Weights) > 0 {
		parent.Weights = slices.Insert(parent.Weights, at, 1)
	}
}

func (*draft) remove(s site) {
	n := s.parent
	n.Transitions = slices.DeleteFunc(n.Transitions, func(t Transition) bool { return t.From == s.node() || t.To == s.node() })
	n.Children = slices.Delete(n.Children, s.index, s.index+1)
	n.Success, n.Failure = min(n.Success, len(n.Children)), min(n.Failure, len(n.Children))
	if n.Type == "Utility" {
		n.Scores = slices.Delete(n.Scores, s.index, s.index+1)
	}
	n.Weights = nil
}

func (d *draft) move(from site) {
	n, parent := from.node(), from.parent
	d.remove(from)
	if to, ok := d.anySite(func(s site) bool { return slices.Contains(composites, s.node().Type) && !s.node().marked() }); ok {
		parent = to.node()
	}
	d.insert(parent, n)
}

func (d *draft) swap(s site) {
	other, _ := d.anySite(func(o site) bool { return o.parent == s.parent && o.listed() })
	n, i, j := s.parent, s.index, other.index
	n.Children[i], n.Children[j] = n.Children[j], n.Children[i]
	if n.Type == "Utility" {
		n.Scores[i], n.Scores[j] = n.Scores[j], n.Scores[i]
	}
}

func (d *draft) wrap(s site) {
	wrapper := d.decorator()
	if d.IntN(3) == 0 {
		wrapper = &Node{Type: pick(d.Rand, []string{"Sequence", "Selector", "MemSequence", "MemSelector", "Parallel", "Utility"})}
	}
	d.insert(wrapper, d.childOf(wrapper, s.node()))
	s.parent.Children[s.index] = wrapper
}

func (*draft) unwrap(s site) { s.parent.Children[s.index] = s.node().Children[0] }
