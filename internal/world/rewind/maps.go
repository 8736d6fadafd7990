package rewind

import (
	"reflect"
	"unsafe"
)

// shelf is room for values of one type.
type shelf struct {
	values reflect.Value
	used   int
}

type shelves map[*plan]*shelf

// take returns the index of the first of count free values. It may move the others.
func (all *shelves) take(p *plan, count int) (s *shelf, first int) {
	if s = (*all)[p]; s == nil {
		if s = (&shelf{values: reflect.Zero(reflect.SliceOf(p.typ))}); *all == nil {
			*all = shelves{}
		}
		(*all)[p] = s
	}
	if s.used += count; s.used > s.values.Len() {
		grown := reflect.MakeSlice(s.values.Type(), 2*s.used, 2*s.used)
		reflect.Copy(grown, s.values)
		s.values = grown
	}
	return s, s.used - count
}

func (s *shelf) at(index int) unsafe.Pointer { return s.values.Index(index).Addr().UnsafePointer() }

// entries is room for a map's keys and elements.
type entries struct {
	link                   *part
	keys, elements         *shelf
	firstKey, firstElement int
}

func (all *shelves) entriesFor(link *part, count int) (e entries) {
	e.link = link
	e.keys, e.firstKey = all.take(link.key, count)
	e.elements, e.firstElement = all.take(link.element, count)
	return e
}

func (e *entries) read(index int, from *reflect.MapIter) (key, element unsafe.Pointer) {
	e.keys.values.Index(e.firstKey + index).SetIterKey(from)
	e.elements.values.Index(e.firstElement + index).SetIterValue(from)
	return e.keys.at(e.firstKey + index), e.elements.at(e.firstElement + index)
}

// print is a hash of an entry's own bytes.
func (e *entries) print(key, element unsafe.Pointer) uint64 {
	return finish(mixBytes(mixBytes(0, bytesAt(key, e.link.key.size)), bytesAt(element, e.link.element.size)))
}

type mapCopies struct {
	shelves shelves
	copies  []mapCopy
	header  unsafe.Pointer // a place for reflect to find a map in
}

// mapCopy has room for one more entry than count, to compare by.
type mapCopy struct {
	entries
	header unsafe.Pointer
	count  int
	sum    uint64 // of the prints
}

func (m *mapCopies) clear() {
	clear(m.copies)
	m.copies = m.copies[:0]
	for _, s := range m.shelves {
		s.values.Clear()
		s.used = 0
	}
}

func (m *mapCopies) open(link *part, header unsafe.Pointer) reflect.Value {
	m.header = header
	return reflect.NewAt(link.typ, unsafe.Pointer(&m.header)).Elem()
}

func (m *mapCopies) keep(im *Image, link, field *part, header unsafe.Pointer) {
	live := m.open(link, header)
	c := mapCopy{entries: m.shelves.entriesFor(link, live.Len()+1), header: header}
	var next reflect.MapIter
	for next.Reset(live); next.Next(); c.count++ {
		c.sum += c.print(c.read(c.count, &next))
	}
	m.copies = append(m.copies, c)
	for i := 0; i < c.count && len(link.key.links)+len(link.element.links) > 0; i++ {
		im.follow(link.key, c.keys.at(c.firstKey+i), field)
		im.follow(link.element, c.elements.at(c.firstElement+i), field)
	}
}

func (m *mapCopies) restore() {
	for i := range m.copies {
		c := &m.copies[i]
		if live := m.open(c.link, c.header); !c.matches(live) {
			live.Clear()
			for k := range c.count {
				live.SetMapIndex(c.keys.values.Index(c.firstKey+k), c.elements.values.Index(c.firstElement+k))
			}
		}
	}
}

func (c *mapCopy) matches(live reflect.Value) bool {
	if live.Len() != c.count {
		return false
	}
	var next reflect.MapIter
	var sum uint64
	for next.Reset(live); next.Next(); {
		sum += c.print(c.read(c.count, &next))
	}
	return sum == c.sum
}
