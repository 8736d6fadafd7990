package bt

import (
	"hash/fnv"
	"io"
	"slices"
	"strconv"
)

// side is one of the two trees whose nodes are being matched.
type side struct {
	nodes    []outlineNode
	children [][]int
	whole    []string // a hash of a node's type and params, and those of all below it
	size     []int
	match    []int // the node of the other tree, or none
}

const none = -1

func sideOf(o *outline) *side {
	count := len(o.Nodes)
	s := &side{o.Nodes, make([][]int, count), make([]string, count), make([]int, count), slices.Repeat([]int{none}, count)}
	for i, node := range o.Nodes[1:] {
		s.children[node.Parent] = append(s.children[node.Parent], i+1)
	}
	for i, node := range slices.Backward(o.Nodes) {
		sum := fnv.New128a()
		_, _ = io.WriteString(sum, strconv.Quote(node.Type)+node.Params+"(")
		s.size[i] = 1
		for _, child := range s.children[i] {
			_, _ = io.WriteString(sum, s.whole[child])
			s.size[i] += s.size[child]
		}
		s.whole[i] = string(sum.Sum(nil))
	}
	return s
}

// matcher finds which nodes of an edited tree are those of the old one, as a diff would. Only nodes of one type match.
type matcher struct{ old, edited *side }

// match goes from the surest evidence to the weakest.
func match(old, edited *outline) matcher {
	m := matcher{sideOf(old), sideOf(edited)}
	if m.old.whole[0] != m.edited.whole[0] { // else at most the labels have changed
		m.pairUnique(func(s *side, n int) string {
			return keyIf(s.nodes[n].Label != "", s.nodes[n].Type+"\x00"+s.nodes[n].Label)
		})
		m.pairUnique(func(s *side, n int) string { return keyIf(s.size[n] > 1, s.whole[n]) })
		m.pairUnique(func(s *side, n int) string { return keyIf(s.size[n] == 1, s.nodes[n].Type) })
		m.pairParents()
	}
	m.pair(0, 0)
	m.pairChildren()
	m.pairLeftovers()
	m.pairParents()
	m.pairChildren()
	return m
}

func keyIf(has bool, key string) string {
	if has {
		return key
	}
	return ""
}

func (m matcher) pair(old, edited int) {
	if m.old.match[old] != none || m.edited.match[edited] != none || m.old.nodes[old].Type != m.edited.nodes[edited].Type {
		return
	}
	m.old.match[old], m.edited.match[edited] = edited, old
	if below := m.old.children[old]; m.old.whole[old] == m.edited.whole[edited] && len(below) == len(m.edited.children[edited]) {
		for i, child := range below {
			m.pair(child, m.edited.children[edited][i])
		}
	}
}

// pairUnique pairs the nodes whose key each tree has once. An empty key is none.
func (m matcher) pairUnique(key func(*side, int) string) {
	const several = -2
	owners := func(s *side) map[string]int {
		found := map[string]int{}
		for n := range s.nodes {
			if _, taken := found[key(s, n)]; taken {
				found[key(s, n)] = several
			} else {
				found[key(s, n)] = n
			}
		}
		return found
	}
	olds, edited := owners(m.old), owners(m.edited)
	for n := range m.edited.nodes {
		if old, ok := olds[key(m.edited, n)]; ok && old != several && edited[key(m.edited, n)] == n && key(m.edited, n) != "" {
			m.pair(old, n)
		}
	}
}

// pairParents pairs a node with the old parent of most of its children.
func (m matcher) pairParents() {
	for n, children := range slices.Backward(m.edited.children) {
		if m.edited.match[n] != none {
			continue
		}
		votes, best := map[int]int{}, none
		for _, child := range children {
			if old := m.edited.match[child]; old > 0 {
				parent := m.old.nodes[old].Parent
				if votes[parent]++; votes[parent] > votes[best] {
					best = parent
				}
			}
		}
		if best != none && 2*votes[best] > min(len(children), len(m.old.children[best])) {
			m.pair(best, n)
		}
	}
}

// pairChildren lines up the children of each pair, from the root down.
func (m matcher) pairChildren() {
	for n, children := range m.edited.children {
		if old := m.edited.match[n]; old != none {
			m.align(m.old.children[old], children)
		}
	}
}

// likeness is 0 for nodes that cannot be paired.
func (m matcher) likeness(old, edited int) int {
	a, b := m.old.nodes[old], m.edited.nodes[edited]
	switch {
	case m.old.match[old] == edited:
		return 64
	case m.old.match[old] != none || m.edited.match[edited] != none || a.Type != b.Type:
		return 0
	case m.old.whole[old] == m.edited.whole[edited]:
		return 32 + int(mark(a.Label == b.Label))
	}
	likeness := 1 + int(mark(a.Label == b.Label)+mark(a.Params == b.Params))
	for _, child := range m.old.children[old][:min(len(m.old.children[old]), 4)] {
		others := m.edited.children[edited]
		likeness += 2 * int(mark(slices.ContainsFunc(others[:min(len(others), 8)], func(o int) bool { return m.edited.whole[o] == m.old.whole[child] })))
	}
	return likeness
}

// mostAligned bounds the work of aligning. Past it, the children that are alike at either end are paired, and no others.
const mostAligned = 1 << 20

// align makes the pairs, in order, that have the most likeness together. Of equally good ones it takes the earliest.
func (m matcher) align(olds, edited []int) {
	for _, fromEnd := range []int{0, 1} {
		for len(olds)*len(edited) > mostAligned {
			a, b := olds[fromEnd*(len(olds)-1)], edited[fromEnd*(len(edited)-1)]
			if m.likeness(a, b) == 0 {
				break
			}
			m.pair(a, b)
			olds, edited = olds[1-fromEnd:len(olds)-fromEnd], edited[1-fromEnd:len(edited)-fromEnd]
		}
	}
	if len(olds)*len(edited) > mostAligned || len(olds)*len(edited) == 0 {
		return
	}
	width := len(edited) + 1
	best := make([]int32, (len(olds)+1)*width) // of the children from i and from j on
	for i := range slices.Backward(olds) {
		for j := range slices.Backward(edited) {
			best[i*width+j] = max(best[(i+1)*width+j], best[i*width+j+1], best[(i+1)*width+j+1]+int32(m.likeness(olds[i], edited[j])))
		}
	}
	for i, j := 0, 0; i < len(olds) && j < len(edited); {
		switch likeness := int32(m.likeness(olds[i], edited[j])); {
		case likeness > 0 && best[i*width+j] == best[(i+1)*width+j+1]+likeness:
			m.pair(olds[i], edited[j])
			i, j = i+1, j+1
		case best[i*width+j] == best[(i+1)*width+j]:
			i++
		default:
			j++
		}
	}
}

// pairLeftovers takes what has gone from one place, and appeared unchanged in another, to have moved.
func (m matcher) pairLeftovers() {
	gone := map[string][]int{}
	for n, whole := range m.old.whole {
		gone[whole] = append(gone[whole], n)
	}
	for n, whole := range m.edited.whole {
		for len(gone[whole]) > 0 && m.edited.match[n] == none {
			m.pair(gone[whole][0], n)
			gone[whole] = gone[whole][1:]
		}
	}
}
