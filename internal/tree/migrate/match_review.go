package migrate

import "slices"

// The checks here refuse or undo pairs for which the matcher has too little evidence.

// relabelled reports whether a node's label has passed to another, as when steps are renumbered, and it lives on as its twin.
func (m matcher) relabelled(old, namesake, twin int) bool {
	neighbours := func(n int) (kept int) {
		for _, step := range []int{-1, 1} {
			a, b := m.Old.sibling(old, step), m.Edited.sibling(n, step)
			kept += count(a != None && b != None && m.Old.whole[a] == m.Edited.whole[b])
		}
		return kept
	}
	return m.actsOtherwise(old, namesake) || m.Old.size[old] == 1 && neighbours(twin) > neighbours(namesake)
}

// actsOtherwise reports whether two branches both have actions, and none of the same type.
func (m matcher) actsOtherwise(old, n int) bool {
	had, has := map[string]bool{}, false
	for _, node := range m.Old.Nodes[old : old+m.Old.size[old]] {
		if node.isAction() {
			had[node.Type] = true
		}
	}
	for _, node := range m.Edited.Nodes[n : n+m.Edited.size[n]] {
		if has = has || node.isAction(); had[node.Type] {
			return false
		}
	}
	return has && len(had) > 0
}

// preferPlaces is for params that have happened to take the value that another node had. Such a node has been retuned, and has not
// moved, if each place still holds a node of its shape and the move would be to another parent, or past a different step.
func (m matcher) preferPlaces() {
	successor, predecessor := m.places()
	var retuned []int
	for old, n := range m.Old.Match {
		if n != None && successor[old] != None && successor[old] != n && predecessor[n] != None && m.movesFar(old, n, successor[old]) {
			retuned = append(retuned, old)
		}
	}
	heirs := make([]int, len(retuned))
	for i, old := range retuned {
		heirs[i] = m.Old.Match[old]
	}
	for _, old := range retuned {
		m.partAll(old)
	}
	for i, old := range retuned {
		m.pairShapes(old, successor[old])
		m.pairShapes(predecessor[heirs[i]], heirs[i])
	}
}

// places pairs the children of paired nodes that have the same shape and place, counted from either end or else from a neighbour.
func (m matcher) places() (successor, predecessor []int) {
	successor, predecessor = slices.Repeat([]int{None}, len(m.Old.Nodes)), slices.Repeat([]int{None}, len(m.Edited.Nodes))
	for parent, heir := range m.Old.Match {
		if heir == None {
			continue
		}
		olds, edited := m.Old.Children[parent], m.Edited.Children[heir]
		for _, fromEnd := range []int{0, 1} {
			for len(olds) > 0 && len(edited) > 0 {
				a, b := olds[fromEnd*(len(olds)-1)], edited[fromEnd*(len(edited)-1)]
				if m.Old.shape[a] != m.Edited.shape[b] {
					break
				}
				successor[a], predecessor[b] = b, a
				olds, edited = olds[1-fromEnd:len(olds)-fromEnd], edited[1-fromEnd:len(edited)-fromEnd]
			}
		}
		for _, a := range olds {
			beside := []int{m.beside(a, -1), m.beside(a, 1)}
			for _, b := range beside {
				free := b != None && successor[a] == None && predecessor[b] == None && m.Edited.Nodes[b].Parent == heir
				if free && m.Old.shape[a] == m.Edited.shape[b] && (m.Old.Match[a] == None || !slices.Contains(beside, m.Old.Match[a])) {
					successor[a], predecessor[b] = b, a
				}
			}
		}
	}
	return successor, predecessor
}

// beside returns the new node that stands where an old one stood, as seen from its sibling on one side; or none.
func (m matcher) beside(old, step int) int {
	if neighbour := m.Old.sibling(old, step); neighbour != None {
		return m.Edited.sibling(m.Old.Match[neighbour], -step)
	}
	return None
}

// movesFar takes an old node, what it is paired with, and what is now in its place.
func (m matcher) movesFar(old, n, successor int) bool {
	parent := m.Edited.Nodes[n].Parent
	if parent != m.Edited.Nodes[successor].Parent {
		other := m.Edited.Match[successor]
		exchanged := other != None && m.Old.whole[other] == m.Edited.whole[successor] && m.Old.whole[old] == m.Edited.whole[n]
		return m.Old.size[old] == 1 || !exchanged
	}
	if m.Edited.Nodes[parent].Type != "MemSequence" {
		return false
	}
	siblings := m.Edited.Children[parent] // in rising order
	first, _ := slices.BinarySearch(siblings, min(n, successor))
	last, _ := slices.BinarySearch(siblings, max(n, successor))
	return slices.ContainsFunc(siblings[first:min(last, first+64)], func(step int) bool { return m.Edited.shape[step] != m.Edited.shape[n] })
}

func (m matcher) part(old int) {
	if n := m.Old.Match[old]; n != None {
		m.Old.Match[old], m.Edited.Match[n] = None, None
	}
}

// partAll relies on the order of nodes, in which a node's descendants follow it.
func (m matcher) partAll(old int) {
	for i := range m.Old.size[old] {
		m.part(old + i)
	}
}

func (m matcher) pairShapes(old, n int) {
	for i := range m.Old.size[old] {
		if m.Old.Match[old+i] == None && m.Edited.Match[n+i] == None {
			m.Old.Match[old+i], m.Edited.Match[n+i] = n+i, old+i
		}
	}
}

// partStrangers goes from the root down, so that what lies in a replaced branch needs evidence of its own.
func (m matcher) partStrangers() {
	replaced := make([]bool, len(m.Old.Nodes))
	for old, node := range m.Old.Nodes {
		replaced[old] = node.Parent != None && replaced[node.Parent]
		if n := m.Old.Match[old]; n != None {
			if replaced[old] = !m.related(old, n, replaced[old]); replaced[old] {
				m.part(old)
			}
		}
	}
}

// related reports whether two nodes have more in common than their type and place.
func (m matcher) related(old, n int, inReplacedBranch bool) bool {
	a, b := &m.Old.Nodes[old], &m.Edited.Nodes[n]
	renamed, sameParams := a.Label != b.Label && a.Label != "" && b.Label != "", a.Params == b.Params
	switch {
	case a.Label != "" && a.Label == b.Label:
		return true
	case m.Old.size[old] == 1 || m.Edited.size[n] == 1:
		return count(sameParams)+count(!renamed)+count(!inReplacedBranch) >= 2 && (sameParams || !m.displaced(old, n))
	case m.actsOtherwise(old, n):
		return false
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

// displaced reports whether a node has passed one of its neighbours, or they have all been replaced.
func (m matcher) displaced(old, n int) bool {
	var had, has, kept bool
	for _, step := range []int{-1, 1} {
		a, b := m.Old.sibling(old, step), m.Edited.sibling(n, step)
		survives := a != None && m.Old.Match[a] != None
		if survives && (m.Old.Match[a]-n)*step < 0 {
			return true
		}
		had, has, kept = had || a != None, has || b != None, kept || survives || b != None && m.Edited.Match[b] != None
	}
	return had && has && !kept
}

// sharedLeaves counts the leaves that two nodes both have, with the same params and with others, and those of the smaller node.
func (m matcher) sharedLeaves(old, n int) (same, retuned, leaves int) {
	var had, has int
	for i := old; i < old+m.Old.size[old]; i++ {
		if m.Old.size[i] > 1 {
			continue
		}
		had++
		switch heir := m.Old.Match[i]; {
		case heir < n || heir >= n+m.Edited.size[n]:
		case m.Old.whole[i] == m.Edited.whole[heir] || m.Old.Nodes[i].Label != "" && m.Old.Nodes[i].Label == m.Edited.Nodes[heir].Label:
			same++
		default:
			retuned++
		}
	}
	for _, size := range m.Edited.size[n : n+m.Edited.size[n]] {
		has += count(size == 1)
	}
	return same, retuned, min(had, has)
}
