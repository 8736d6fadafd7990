package treetest

import "slices"

// portrait is what can be seen of a node's identity in one version of a tree.
type portrait struct {
	label string
	spies []*Node // the spy leaves at or below it
}

func spiesIn(n *Node) (spies []*Node) {
	if n.Leaf != "" {
		return []*Node{n}
	}
	for _, child := range n.Children {
		spies = append(spies, spiesIn(child)...)
	}
	return spies
}

func (d *draft) portraits() map[*Node]portrait {
	all := map[*Node]portrait{}
	for _, s := range sitesBelow(&d.top) {
		all[s.node()] = portrait{s.node().Label, spiesIn(s.node())}
	}
	return all
}

// distance counts the spy leaves that only one of two nodes has.
func (p portrait) distance(other portrait) int {
	distance := len(p.spies) + len(other.spies)
	for _, spy := range p.spies {
		if slices.Contains(other.spies, spy) {
			distance -= 2
		}
	}
	return distance
}

// ambiguous reports whether someone who saw only the two versions could take one node for another:
// they are of one type, neither keeps a label, and they are as alike as one of them is to its true self.
func ambiguous(before, after map[*Node]portrait) bool {
	// drift is how far a node is from its true self, which is very far if it has none.
	drift := func(n *Node) (distance int, labelled bool) {
		old, was := before[n]
		edited, is := after[n]
		if !was || !is {
			return 1 << 30, false
		}
		return old.distance(edited), old.label != "" && old.label == edited.label
	}
	for a, old := range before {
		driftA, labelled := drift(a)
		if labelled || a.Leaf != "" {
			continue
		}
		for b, edited := range after {
			if a == b || a.Type != b.Type || a.Tree != b.Tree {
				continue
			}
			if driftB, labelled := drift(b); !labelled && old.distance(edited) <= min(driftA, driftB) {
				return true
			}
		}
	}
	return false
}
