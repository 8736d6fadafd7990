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
	shape    []string // likewise of types and labels
	size     []int
	match    []int // the node of the other tree, or none
}

const none = -1

func sideOf(o *outline) *side {
	count := len(o.Nodes)
	s := &side{o.Nodes, make([][]int, count), make([]string, count), make([]string, count), make([]int, count), slices.Repeat([]int{none}, count)}
	for i, node := range o.Nodes[1:] {
		s.children[node.Parent] = append(s.children[node.Parent], i+1)
	}
	for i, node := range slices.Backward(o.Nodes) {
		sum, shape := fnv.New128a(), fnv.New128a()
		_, _ = io.WriteString(shape, strconv.Quote(node.Type)+strconv.Quote(node.Label))
		_, _ = io.WriteString(sum, strconv.Quote(node.Type)+node.Params+"(")
		s.size[i] = 1
		for _, child := range s.children[i] {
			_, _ = io.WriteString(sum, s.whole[child])
			_, _ = io.WriteString(shape, s.shape[child])
			s.size[i] += s.size[child]
		}
		s.whole[i], s.shape[i] = string(sum.Sum(nil)), string(shape.Sum(nil))
	}
	return s
}

func (s *side) unmatched(nodes []int) bool {
	return slices.ContainsFunc(nodes, func(n int) bool { return s.match[n] == none })
}

// matcher finds which nodes of an edited tree are those of the old one, as a diff would. Only nodes of one type match, or two calls.
type matcher struct {
	old, edited *side
	budget      *int // what is left of mostAligned
}

// match goes from the surest evidence to the weakest.
func match(old, edited *outline) matcher {
	budget := mostAligned
	m := matcher{sideOf(old), sideOf(edited), &budget}
	reshaped := m.old.whole[0] != m.edited.whole[0] // else labels have changed, or twins have changed places
	var labelled [][2]int
	m.eachUnique(func(s *side, n int) string {
		return keyIf(s.nodes[n].Label != "", s.nodes[n].Type+"\x00"+s.nodes[n].Label)
	}, func(old, n int) {
		if reshaped || m.old.whole[old] == m.edited.whole[n] {
			m.old.match[old], m.edited.match[n], labelled = n, old, append(labelled, [2]int{old, n})
		}
	})
	for _, pair := range labelled { // only now, since a label counts for more than a place
		m.pairBelow(pair[0], pair[1])
	}
	if reshaped {
		m.eachUnique(func(s *side, n int) string { return keyIf(s.size[n] > 1, s.whole[n]) }, m.pair)
		m.eachUnique(func(s *side, n int) string { // a timer's params say less about which one it is
			return keyIf(s.nodes[n].isAction() || s.nodes[n].isCall(), s.nodes[n].Type+"\x00"+s.nodes[n].Params)
		}, m.pair)
		m.eachUnique(func(s *side, n int) string { return keyIf(s.size[n] == 1, s.nodes[n].Type) }, m.pair)
		m.pairParents(true)
	}
	m.pair(0, 0)
	m.pairChildren()
	m.pairLeftovers()
	m.pairParents(false)
	m.pairChildren()
	if reshaped {
		m.preferPlaces()
		m.partStrangers()
	}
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
	m.pairBelow(old, edited)
}

// pairBelow pairs the children of two nodes that are alike all the way down.
func (m matcher) pairBelow(old, edited int) {
	if below := m.old.children[old]; m.old.whole[old] == m.edited.whole[edited] && len(below) == len(m.edited.children[edited]) {
		for i, child := range below {
			m.pair(child, m.edited.children[edited][i])
		}
	}
}

// eachUnique finds the pairs of nodes whose key each tree has once. An empty key is none.
func (m matcher) eachUnique(key func(*side, int) string, found func(old, edited int)) {
	const several = -2
	owners := func(s *side) map[string]int {
		owner := map[string]int{}
		for n := range s.nodes {
			if _, taken := owner[key(s, n)]; taken {
				owner[key(s, n)] = several
			} else {
				owner[key(s, n)] = n
			}
		}
		return owner
	}
	olds, edited := owners(m.old), owners(m.edited)
	for n := range m.edited.nodes {
		if old, ok := olds[key(m.edited, n)]; ok && old != several && edited[key(m.edited, n)] == n && key(m.edited, n) != "" {
			found(old, n)
		}
	}
}

// pairParents pairs a node with the old parent of most of its children. If strict, it must also have most
// of that parent's, or else a new wrapper would be taken for the parent of the one node that it wraps.
func (m matcher) pairParents(strict bool) {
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
		if best == none {
			continue
		}
		has, had := len(children), len(m.old.children[best])
		if 2*votes[best] > max(has, had) || !strict && 2*votes[best] > min(has, had) {
			m.pair(best, n)
			if !strict && m.old.nodes[best].isCall() && m.edited.nodes[n].isCall() && m.old.match[best] == none { // it has been renamed
				m.old.match[best], m.edited.match[n] = n, best
			}
		}
	}
}

// pairChildren lines up the children of each pair, from the root down.
func (m matcher) pairChildren() {
	for n, children := range m.edited.children {
		if old := m.edited.match[n]; old != none && m.old.unmatched(m.old.children[old]) && m.edited.unmatched(children) {
			m.align(m.old.children[old], children)
		}
	}
}

// twins is the least likeness of nodes that are the same all the way down.
const twins = 32

// likeness is 0 for nodes that cannot be paired.
func (m matcher) likeness(old, edited int) int {
	a, b := &m.old.nodes[old], &m.edited.nodes[edited]
	switch {
	case m.old.match[old] == edited:
		return 64
	case m.old.match[old] != none || m.edited.match[edited] != none || a.Type != b.Type:
		return 0
	case m.old.whole[old] == m.edited.whole[edited]:
		return twins + int(mark(a.Label == b.Label))
	}
	likeness := 1 + int(mark(a.Label == b.Label)+mark(a.Params == b.Params))
	for _, child := range m.old.children[old][:min(len(m.old.children[old]), 4)] {
		others := m.edited.children[edited]
		likeness += 2 * int(mark(slices.ContainsFunc(others[:min(len(others), 8)], func(o int) bool { return m.edited.whole[o] == m.old.whole[child] })))
	}
	return likeness
}

// mostAligned bounds the comparisons for a whole tree. Past it, long lists of children are paired from their ends.
const mostAligned = 1 << 20

// shorten pairs children at either end, twins first, until few enough are left to align.
func (m matcher) shorten(olds, edited []int, most int) (_, _ []int) {
	for _, least := range []int{twins, 1} {
		for _, fromEnd := range []int{0, 1} {
			for len(olds)*len(edited) > most {
				a, b := olds[fromEnd*(len(olds)-1)], edited[fromEnd*(len(edited)-1)]
				if m.likeness(a, b) < least {
					break
				}
				m.pair(a, b)
				olds, edited = olds[1-fromEnd:len(olds)-fromEnd], edited[1-fromEnd:len(edited)-fromEnd]
			}
		}
	}
	return olds, edited
}

// align makes the pairs, in order, that have the most likeness together. Of equally good ones it takes the earliest.
func (m matcher) align(olds, edited []int) {
	most := max(*m.budget, 32*32)
	if olds, edited = m.shorten(olds, edited, most); len(olds)*len(edited) > most || len(olds)*len(edited) == 0 {
		return
	}
	*m.budget -= len(olds) * len(edited)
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
