package migrate

import (
	"hash/fnv"
	"io"
	"slices"
	"strconv"
)

// Version is one of the two trees whose nodes are being matched.
type Version struct {
	Nodes    []Node
	Children [][]int
	whole    []string // a hash of a node's type and params, and those of all below it
	shape    []string // likewise of types and labels
	size     []int
	Match    []int // the node of the other tree, or none
}

const None = -1

func sideOf(o *Outline) *Version {
	size := len(o.Nodes)
	s := &Version{o.Nodes, make([][]int, size), make([]string, size), make([]string, size), make([]int, size), slices.Repeat([]int{None}, size)}
	for i, node := range o.Nodes[1:] {
		s.Children[node.Parent] = append(s.Children[node.Parent], i+1)
	}
	for i, node := range slices.Backward(o.Nodes) {
		sum, shape := fnv.New128a(), fnv.New128a()
		_, _ = io.WriteString(shape, strconv.Quote(node.Type)+strconv.Quote(node.Label))
		_, _ = io.WriteString(sum, strconv.Quote(node.Type)+node.Params+"(")
		s.size[i] = 1
		for _, child := range s.Children[i] {
			_, _ = io.WriteString(sum, s.whole[child])
			_, _ = io.WriteString(shape, s.shape[child])
			s.size[i] += s.size[child]
		}
		s.whole[i], s.shape[i] = string(sum.Sum(nil)), string(shape.Sum(nil))
	}
	return s
}

func (s *Version) unmatched(nodes []int) bool {
	return slices.ContainsFunc(nodes, func(n int) bool { return s.Match[n] == None })
}

// sibling returns the one before a node, for a step of -1, or the one after it, for 1; or none.
func (s *Version) sibling(n, step int) int {
	if n > 0 {
		siblings := s.Children[s.Nodes[n].Parent]
		if at, _ := slices.BinarySearch(siblings, n); at+step >= 0 && at+step < len(siblings) {
			return siblings[at+step]
		}
	}
	return None
}

// matcher finds which nodes of an edited tree are those of the old one, as a diff would. Only nodes of one type match, or two calls.
type matcher struct {
	Old, Edited *Version
	budget      *int // what is left of mostAligned
}

// match goes from the surest evidence to the weakest.
func match(old, edited *Outline) matcher {
	budget := mostAligned
	m := matcher{sideOf(old), sideOf(edited), &budget}
	reshaped := m.Old.whole[0] != m.Edited.whole[0] // else labels have changed, or twins have changed places
	var labelled [][2]int
	twin := map[int]int{}
	m.eachUnique(func(s *Version, n int) string { return s.whole[n] }, func(old, n int) { twin[old] = n })
	m.eachUnique(func(s *Version, n int) string {
		return keyIf(s.Nodes[n].Label != "", s.Nodes[n].Type+"\x00"+s.Nodes[n].Label)
	}, func(old, n int) {
		if other, ok := twin[old]; m.Old.whole[old] == m.Edited.whole[n] || reshaped && (!ok || !m.relabelled(old, n, other)) {
			m.Old.Match[old], m.Edited.Match[n], labelled = n, old, append(labelled, [2]int{old, n})
		}
	})
	for _, pair := range labelled { // only now, since a label counts for more than a place
		m.pairBelow(pair[0], pair[1])
	}
	if reshaped {
		m.eachUnique(func(s *Version, n int) string { return keyIf(s.size[n] > 1, s.whole[n]) }, m.pair)
		m.eachUnique(func(s *Version, n int) string { // a timer's params say less about which one it is
			return keyIf(s.Nodes[n].isAction() || s.Nodes[n].IsCall(), s.Nodes[n].Type+"\x00"+s.Nodes[n].Params)
		}, m.pair)
		m.eachUnique(func(s *Version, n int) string { return keyIf(s.size[n] == 1, s.Nodes[n].Type) }, m.pair)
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
	if m.Old.Match[old] != None || m.Edited.Match[edited] != None || m.Old.Nodes[old].Type != m.Edited.Nodes[edited].Type {
		return
	}
	m.Old.Match[old], m.Edited.Match[edited] = edited, old
	m.pairBelow(old, edited)
}

// pairBelow pairs the children of two nodes that are alike all the way down.
func (m matcher) pairBelow(old, edited int) {
	if below := m.Old.Children[old]; m.Old.whole[old] == m.Edited.whole[edited] && len(below) == len(m.Edited.Children[edited]) {
		for i, child := range below {
			m.pair(child, m.Edited.Children[edited][i])
		}
	}
}

// eachUnique finds the pairs of nodes whose key each tree has once. An empty key is none.
func (m matcher) eachUnique(key func(*Version, int) string, found func(old, edited int)) {
	const several = -2
	owners := func(s *Version) map[string]int {
		owner := map[string]int{}
		for n := range s.Nodes {
			if _, taken := owner[key(s, n)]; taken {
				owner[key(s, n)] = several
			} else {
				owner[key(s, n)] = n
			}
		}
		return owner
	}
	olds, edited := owners(m.Old), owners(m.Edited)
	for n := range m.Edited.Nodes {
		if old, ok := olds[key(m.Edited, n)]; ok && old != several && edited[key(m.Edited, n)] == n && key(m.Edited, n) != "" {
			found(old, n)
		}
	}
}

// pairParents pairs a node with the old parent of most of its children. If strict, it must also have most
// of that parent's, or else a new wrapper would be taken for the parent of the one node that it wraps.
func (m matcher) pairParents(strict bool) {
	for n, children := range slices.Backward(m.Edited.Children) {
		if m.Edited.Match[n] != None {
			continue
		}
		votes, best := map[int]int{}, None
		for _, child := range children {
			if old := m.Edited.Match[child]; old > 0 {
				parent := m.Old.Nodes[old].Parent
				if votes[parent]++; votes[parent] > votes[best] {
					best = parent
				}
			}
		}
		if best == None {
			continue
		}
		has, had := len(children), len(m.Old.Children[best])
		if 2*votes[best] > max(has, had) || !strict && 2*votes[best] > min(has, had) {
			m.pair(best, n)
			if !strict && m.Old.Nodes[best].IsCall() && m.Edited.Nodes[n].IsCall() && m.Old.Match[best] == None { // it has been renamed
				m.Old.Match[best], m.Edited.Match[n] = n, best
			}
		}
	}
}

// pairChildren lines up the children of each pair, from the root down.
func (m matcher) pairChildren() {
	for n, children := range m.Edited.Children {
		if old := m.Edited.Match[n]; old != None && m.Old.unmatched(m.Old.Children[old]) && m.Edited.unmatched(children) {
			m.align(m.Old.Children[old], children)
		}
	}
}

// twins is the least likeness of nodes that are the same all the way down.
const twins = 32

// likeness is 0 for nodes that cannot be paired.
func (m matcher) likeness(old, edited int) int {
	a, b := &m.Old.Nodes[old], &m.Edited.Nodes[edited]
	switch {
	case m.Old.Match[old] == edited:
		return 64
	case m.Old.Match[old] != None || m.Edited.Match[edited] != None || a.Type != b.Type:
		return 0
	case m.Old.whole[old] == m.Edited.whole[edited]:
		return twins + count(a.Label == b.Label)
	}
	likeness := 1 + count(a.Label == b.Label) + count(a.Params == b.Params)
	for _, child := range m.Old.Children[old][:min(len(m.Old.Children[old]), 4)] {
		others := m.Edited.Children[edited]
		likeness += 2 * count(slices.ContainsFunc(others[:min(len(others), 8)], func(o int) bool { return m.Edited.whole[o] == m.Old.whole[child] }))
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
	for n, whole := range m.Old.whole {
		gone[whole] = append(gone[whole], n)
	}
	for n, whole := range m.Edited.whole {
		for len(gone[whole]) > 0 && m.Edited.Match[n] == None {
			m.pair(gone[whole][0], n)
			gone[whole] = gone[whole][1:]
		}
	}
}

func count(holds bool) int {
	if holds {
		return 1
	}
	return 0
}
