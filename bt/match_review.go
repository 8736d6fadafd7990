package bt

import "slices"

// The two passes here undo pairs that the matcher has made on too little evidence.

// preferPlaces is for params that have happened to take the value that another node had. Such a node has been retuned, and has not
// moved, if each place still holds a node of its shape and the move would be to another parent, or past a different step.
func (m matcher) preferPlaces() {
	successor, predecessor := m.places()
	var retuned []int
	for old, n := range m.old.match {
		if n != none && successor[old] != none && successor[old] != n && predecessor[n] != none && m.movesFar(old, n, successor[old]) {
			retuned = append(retuned, old)
		}
	}
	heirs := make([]int, len(retuned))
	for i, old := range retuned {
		heirs[i] = m.old.match[old]
	}
	for _, old := range retuned {
		m.partAll(old)
	}
	for i, old := range retuned {
		m.pairShapes(old, successor[old])
		m.pairShapes(predecessor[heirs[i]], heirs[i])
	}
}

// places pairs the children of paired nodes that have the same shape and place, counted from either end.
func (m matcher) places() (successor, predecessor []int) {
	successor, predecessor = slices.Repeat([]int{none}, len(m.old.nodes)), slices.Repeat([]int{none}, len(m.edited.nodes))
	for parent, heir := range m.old.match {
		if heir == none {
			continue
		}
		olds, edited := m.old.children[parent], m.edited.children[heir]
		for _, fromEnd := range []int{0, 1} {
			for len(olds) > 0 && len(edited) > 0 {
				a, b := olds[fromEnd*(len(olds)-1)], edited[fromEnd*(len(edited)-1)]
				if m.old.shape[a] != m.edited.shape[b] {
					break
				}
				successor[a], predecessor[b] = b, a
				olds, edited = olds[1-fromEnd:len(olds)-fromEnd], edited[1-fromEnd:len(edited)-fromEnd]
			}
		}
	}
	return successor, predecessor
}

// movesFar takes an old node, what it is paired with, and what is now in its place.
func (m matcher) movesFar(old, n, successor int) bool {
	parent := m.edited.nodes[n].Parent
	if parent != m.edited.nodes[successor].Parent {
		other := m.edited.match[successor]
		exchanged := other != none && m.old.whole[other] == m.edited.whole[successor] && m.old.whole[old] == m.edited.whole[n]
		return m.old.size[old] == 1 || !exchanged
	}
	if m.edited.nodes[parent].Type != "MemSequence" {
		return false
	}
	siblings := m.edited.children[parent] // in rising order
	first, _ := slices.BinarySearch(siblings, min(n, successor))
	last, _ := slices.BinarySearch(siblings, max(n, successor))
	return slices.ContainsFunc(siblings[first:min(last, first+64)], func(step int) bool { return m.edited.shape[step] != m.edited.shape[n] })
}

func (m matcher) part(old int) {
	if n := m.old.match[old]; n != none {
		m.old.match[old], m.edited.match[n] = none, none
	}
}

// partAll relies on the order of nodes, in which a node's descendants follow it.
func (m matcher) partAll(old int) {
	for i := range m.old.size[old] {
		m.part(old + i)
	}
}

func (m matcher) pairShapes(old, n int) {
	for i := range m.old.size[old] {
		if m.old.match[old+i] == none && m.edited.match[n+i] == none {
			m.old.match[old+i], m.edited.match[n+i] = n+i, old+i
		}
	}
}

// partStrangers goes from the root down, so that what lies in a replaced branch needs evidence of its own.
func (m matcher) partStrangers() {
	replaced := make([]bool, len(m.old.nodes))
	for old, node := range m.old.nodes {
		replaced[old] = node.Parent != none && replaced[node.Parent]
		if n := m.old.match[old]; n != none {
			if replaced[old] = !m.related(old, n, replaced[old]); replaced[old] {
				m.part(old)
			}
		}
	}
}

// related reports whether two nodes have more in common than their type and place.
func (m matcher) related(old, n int, inReplacedBranch bool) bool {
	a, b := &m.old.nodes[old], &m.edited.nodes[n]
	renamed, sameParams := a.Label != b.Label && a.Label != "" && b.Label != "", a.Params == b.Params
	switch {
	case a.Label != "" && a.Label == b.Label:
		return true
	case m.old.size[old] == 1 || m.edited.size[n] == 1:
		return mark(sameParams)+mark(!renamed)+mark(!inReplacedBranch) >= 2
	}
	same, retuned, leaves := m.sharedLeaves(old, n)
	switch weight := 2*same + retuned; {
	case renamed:
		return weight > leaves
	case weight >= leaves || sameParams && same > 0:
		return true
	}
	return sameParams && (old == 0 || a.Params != "") && !inReplacedBranch
}

// sharedLeaves counts the leaves that two nodes both have, with the same params and with others, and those of the smaller node.
func (m matcher) sharedLeaves(old, n int) (same, retuned, leaves int) {
	var had, has int
	for i := old; i < old+m.old.size[old]; i++ {
		if m.old.size[i] > 1 {
			continue
		}
		had++
		switch heir := m.old.match[i]; {
		case heir < n || heir >= n+m.edited.size[n]:
		case m.old.whole[i] == m.edited.whole[heir] || m.old.nodes[i].Label != "" && m.old.nodes[i].Label == m.edited.nodes[heir].Label:
			same++
		default:
			retuned++
		}
	}
	for _, size := range m.edited.size[n : n+m.edited.size[n]] {
		has += int(mark(size == 1))
	}
	return same, retuned, min(had, has)
}
