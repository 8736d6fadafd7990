package rewind

import (
	"reflect"
	"runtime"
	"unsafe"
)

// What pointers lead to is hashed last, breadth first and each value once. Addresses differ between peers, and so may the order in
// which pointers are met, so a value is known by a name: the sum of the labels of the pointers that reach it in the fewest steps.

// edge is a pointer that has been met. Its label says where.
type edge struct {
	to    pointee
	label uint64
}

type node struct {
	pointee
	name uint64
}

type graph struct {
	edges []edge // that have yet to be followed
	nodes []node
	index map[pointee]int // into nodes
}

// label adds a hash of where they were found to the labels of the edges from one on.
func (g *graph) label(first int, place uint64) {
	for i := first; i < len(g.edges); i++ {
		g.edges[i].label = Pair(place, g.edges[i].label)
	}
}

// Pointees hashes all that the values of this round point to, and which of their pointers share it. It ends the round.
func (h *Hasher) Pointees() (sum uint64) {
	if h.index == nil && len(h.edges) > 0 {
		h.index = map[pointee]int{}
	}
	for len(h.edges) > 0 {
		first := len(h.nodes)
		for _, e := range h.edges {
			i, known := h.index[e.to]
			if !known {
				i, h.nodes = len(h.nodes), append(h.nodes, node{pointee: e.to})
				h.index[e.to] = i
			}
			if i >= first {
				h.nodes[i].name += e.label
			} else {
				sum += Pair(e.label, h.nodes[i].name)
			}
		}
		clear(h.edges)
		h.edges = h.edges[:0]
		for _, n := range h.nodes[first:] {
			if !h.locals.has(n.at, n.plan.typ) {
				from := len(h.edges)
				hash := finish(h.value(n.name, n.plan, n.at))
				h.label(from, hash)
				sum += hash
			}
		}
	}
	clear(h.nodes)
	h.nodes = h.nodes[:0]
	clear(h.index)
	clear(h.large)
	return sum
}

// Resource hashes what [Image.KeepResource] copies, under the name of its type.
func (h *Hasher) Resource(pointer any) uint64 {
	v, first := reflect.ValueOf(pointer), len(h.edges)
	name, hash := Text(v.Type().Elem().String()), uint64(0)
	if m, ok := asMarshaler(pointer); ok {
		hash = h.Marshaled(m)
	} else {
		h.held = v.UnsafePointer()
		hash = h.value(1, planOf(v.Type(), deep), unsafe.Pointer(&h.held))
	}
	h.label(first, name)
	return Pair(name, hash)
}

// function hashes a func value by the name of its code.
func (h *Hasher) function(value unsafe.Pointer) uint64 {
	code := *(*uintptr)(value)
	hash, known := h.functions[code]
	if !known {
		if hash = Text(runtime.FuncForPC(code).Name()); h.functions == nil {
			h.functions = map[uintptr]uint64{}
		}
		h.functions[code] = hash
	}
	return hash
}
