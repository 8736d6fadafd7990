package world

import (
	"slices"
	"sync"
	"sync/atomic"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/transform"

	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/internal/world/storage"
)

// families finds the parents of one world's transforms. Any worker may ask.
//
// donburi keeps a parent's entry, which becomes whichever entity reuses its id, so a parent counts only if it lists
// the child. Searching a long list for each of its children would be quadratic, so their places are noted.
type families struct {
	places atomic.Pointer[[]atomic.Int32] // by id: where a child was last found in its parent's list

	mu    sync.Mutex
	noted map[*donburi.Entry]childList // by parent
}

// childList tells a list of children from a later one: donburi appends to it or replaces it.
type childList struct {
	first **donburi.Entry
	last  *donburi.Entry
	count int
}

const (
	fewChildren = 32 // are quicker searched than looked up
	mostNoted   = 64
)

func (f *families) parentOf(child *donburi.Entry) *donburi.Entry {
	parent, ok := transform.GetParent(child)
	if !ok || !parent.HasComponent(transform.Transform) {
		return nil
	}
	children, _ := transform.GetChildren(parent)
	if len(children) <= fewChildren {
		ok = slices.Contains(children, child)
	} else if !f.inPlace(child, children) {
		f.note(parent, children)
		ok = f.inPlace(child, children)
	}
	if !ok {
		return nil
	}
	return parent
}

func (f *families) inPlace(child *donburi.Entry, children []*donburi.Entry) bool {
	places := f.places.Load()
	if places == nil || int(child.Id()) >= len(*places) {
		return false
	}
	place := int((*places)[child.Id()].Load())
	return place < len(children) && children[place] == child
}

// note records the places of the children that a parent has gained since it was last noted.
func (f *families) note(parent *donburi.Entry, children []*donburi.Entry) {
	f.mu.Lock()
	defer f.mu.Unlock()
	was, known := f.noted[parent]
	if was.first != &children[0] || was.count > len(children) || was.last != children[was.count-1] {
		was.count = 0
	}
	for place := was.count; place < len(children); place++ {
		// The list keeps the entries of removed children, which may be another's children by now.
		if child := children[place]; child.Valid() && child.HasComponent(transform.Transform) {
			if own, _ := transform.GetParent(child); own == parent {
				f.placeOf(child).Store(int32(place))
			}
		}
	}
	if f.noted == nil || !known && len(f.noted) == mostNoted { // so that the lists of removed parents do not pile up
		f.noted = map[*donburi.Entry]childList{}
	}
	f.noted[parent] = childList{&children[0], children[len(children)-1], len(children)}
}

func (f *families) placeOf(child *donburi.Entry) *atomic.Int32 {
	id, places := int(child.Id()), f.places.Load()
	if places == nil || id >= len(*places) {
		grown := make([]atomic.Int32, id+id/2+1)
		for i := 0; places != nil && i < len(*places); i++ {
			grown[i].Store((*places)[i].Load())
		}
		places = &grown
		f.places.Store(places)
	}
	return &(*places)[id]
}

// TransformPositions returns the Source of one world that keeps them in transforms.
func TransformPositions() Source {
	f := &families{}
	return Source{
		Component: transform.Transform,
		Linked:    true,
		Forget:    func() { clear(f.noted) },
		Read: func(entry *donburi.Entry, held storage.Pointer) components.Vec2 {
			position := storage.At[transform.TransformData](held).LocalPosition
			for parent := f.parentOf(entry); parent != nil; parent = f.parentOf(parent) {
				position = position.Add(transform.Transform.Get(parent).LocalPosition)
			}
			return position
		},
		Write: func(entry *donburi.Entry, held storage.Pointer, from, to components.Vec2) {
			local := &storage.At[transform.TransformData](held).LocalPosition
			if f.parentOf(entry) != nil {
				to = local.Add(to.Sub(from))
			}
			*local = to
		},
	}
}
