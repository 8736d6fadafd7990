package live

import (
	"slices"
	"time"

	"github.com/thicket/thicket/bt"
)

const (
	keptFrames = 3600
	keptSpans  = 4096    // frames do not bound them, since a paused game can be reloaded any number of times
	keptBytes  = 8 << 20 // which a tree that visits thousands of nodes in a tick reaches first
	sentBytes  = 1 << 20 // in one answer
)

// mode says whether an agent was ticked in a frame, or why not.
type mode string

const (
	ticked   mode = "ticked"
	stopped  mode = "stopped" // its whole tree was halted
	joined   mode = "joined"  // it had only just been selected
	asleep   mode = "asleep"
	skipped  mode = "skipped"
	treeless mode = "treeless"
	gone     mode = "gone"
)

// span is a run of frames in which the same happened to an agent. Only To and Until change once it is added.
type span struct {
	Seq    int      `json:"seq"`
	From   uint64   `json:"from"`
	To     uint64   `json:"to"`
	Start  float64  `json:"start"` // the world's clock at From, in seconds
	Until  float64  `json:"until"`
	Mode   mode     `json:"mode"`
	Tree   int      `json:"tree"`
	Events []event  `json:"events"` // without a tick, the nodes that stay running
	Values []sample `json:"values"`

	tree *bt.Tree
}

func (s *span) bytes() int {
	n := 128 + 4*len(s.Events)
	for _, v := range s.Values {
		n += 32 + len(v.Value)
	}
	return n
}

// timeline is a ring of spans, numbered from 1.
type timeline struct {
	ring          [keptSpans]span
	dropped, made int
	bytes         int
}

func (t *timeline) at(seq int) *span { return &t.ring[seq%keptSpans] }

func (t *timeline) last() *span {
	if t.made == 0 {
		return nil
	}
	return t.at(t.made)
}

func (t *timeline) frame() uint64 { return t.at(t.made).To }

// add copies s.Events if it keeps them, and shares s.Values.
func (t *timeline) add(s span, clock time.Duration) {
	last := t.last()
	if last != nil && last.To+1 == s.From && last.Mode == s.Mode && last.tree == s.tree &&
		slices.Equal(last.Events, s.Events) && slices.Equal(last.Values, s.Values) {
		last.To, last.Until = s.To, clock.Seconds()
	} else {
		if t.made-t.dropped == keptSpans {
			t.drop()
		}
		t.made++
		s.Seq, s.Events, s.Start, s.Until = t.made, slices.Clone(s.Events), clock.Seconds(), clock.Seconds()
		*t.at(t.made) = s
		t.bytes += s.bytes()
	}
	for t.made-t.dropped > 1 && (t.bytes > keptBytes || t.at(t.dropped+1).To+keptFrames <= s.To) {
		t.drop()
	}
}

func (t *timeline) drop() {
	t.dropped++
	t.bytes -= t.at(t.dropped).bytes()
	*t.at(t.dropped) = span{}
}

func (t *timeline) shows(tree *bt.Tree) bool {
	for seq := t.dropped + 1; seq <= t.made; seq++ {
		if t.at(seq).tree == tree {
			return true
		}
	}
	return false
}

type timelineView struct {
	ID     int    `json:"id"`
	Oldest int    `json:"oldest"` // the page forgets the spans before this one
	Frames int    `json:"frames"` // how many are kept
	Spans  []span `json:"spans"`
}

// timelineSince starts with the last span that the page has, which may have grown.
func (s *session) timelineSince(since int) *timelineView {
	t := &s.trace.timeline
	view, bytes := &timelineView{ID: s.trace.id, Oldest: t.dropped + 1, Frames: keptFrames}, 0
	for seq := max(since, t.dropped+1); seq <= t.made && (bytes < sentBytes || len(view.Spans) < 2); seq++ {
		sent := *t.at(seq)
		sent.Tree = s.treeID(sent.tree)
		view.Spans, bytes = append(view.Spans, sent), bytes+sent.bytes()
	}
	return view
}
