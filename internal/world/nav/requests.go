package nav

import (
	"cmp"
	"slices"
	"sync"
)

// routeKey is a width of body and a goal's block.
type routeKey uint32

func keyOf(body int, goal *block) routeKey { return routeKey(body)<<16 | routeKey(goal.index) }

func (k routeKey) body() int { return int(k >> 16) }

func (k routeKey) block() uint16 { return uint16(k) }

// question stands for all who ask the way from one zone to another.
type question struct {
	route               routeKey
	start               uint16 // a block
	startZone, goalZone uint8
	urgent              bool // they are standing still for want of an answer
}

func (q question) number() uint64 {
	n := uint64(q.route)<<33 | uint64(q.start)<<17 | uint64(q.startZone)<<9 | uint64(q.goalZone)<<1
	if q.urgent {
		n++
	}
	return n
}

// request is a question, with the spots of one of those who asked it.
type request struct {
	question
	from, to spot
}

func (r request) startIn(l *layer) place { return place{l.blocks[r.start], r.from} }

func (r request) goalIn(l *layer) place { return place{l.blocks[r.route.block()], r.to} }

// requests gathers what Next asks for, and keeps no trace of the order within a frame.
type requests struct {
	mu    sync.Mutex        `rewind:"-"`
	asked map[uint64]asking // by the question's number
	fresh []question        `save:"-"` // since the last Plan
	lines [2]line           `save:"-"` // the others, oldest first: those that can wait, and the urgent
	turn  uint8
}

type asking struct {
	from, to spot
	queued   bool
	last     uint64 // a frame
}

type line struct {
	questions []question
	head      int
}

func (l *line) waiting() []question { return l.questions[l.head:] }

func (r *requests) add(q request, frame uint64) {
	r.mu.Lock()
	defer r.mu.Unlock()
	a, known := r.asked[q.number()]
	if !known {
		r.fresh = append(r.fresh, q.question)
	}
	if !known || !a.queued && cmp.Or(cmp.Compare(q.from, a.from), cmp.Compare(q.to, a.to)) < 0 {
		a.from, a.to = q.from, q.to
	}
	a.last = frame
	r.asked[q.number()] = a
}

// sortFresh puts short trips first, since they are quickly done.
func (r *requests) sortFresh(columns int) {
	length := func(q question) int {
		x, y := int(q.start)%columns-int(q.route.block())%columns, int(q.start)/columns-int(q.route.block())/columns
		return x*x + y*y
	}
	slices.SortFunc(r.fresh, func(a, b question) int { return cmp.Or(length(a)-length(b), cmp.Compare(a.number(), b.number())) })
}

func (r *requests) enqueue() {
	for _, q := range r.fresh {
		a, l := r.asked[q.number()], &r.lines[q.number()&1]
		a.queued = true
		r.asked[q.number()] = a
		if l.head > len(l.questions)/2 {
			l.questions, l.head = l.questions[:copy(l.questions, l.waiting())], 0
		}
		l.questions = append(l.questions, q)
	}
	r.fresh = r.fresh[:0]
}

// take returns the next request, and when it was last made. Those who stand still get three turns of four.
func (r *requests) take() (_ request, last uint64, ok bool) {
	l := &r.lines[1]
	if len(l.waiting()) == 0 || r.turn%4 == 3 && len(r.lines[0].waiting()) > 0 {
		l = &r.lines[0]
	}
	if len(l.waiting()) == 0 {
		return request{}, 0, false
	}
	q := l.questions[l.head]
	a := r.asked[q.number()]
	l.head++
	r.turn++
	delete(r.asked, q.number())
	return request{q, a.from, a.to}, a.last, true
}
