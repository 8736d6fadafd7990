package live

import (
	"github.com/thicket/thicket/internal/tree/evidence"
	"github.com/thicket/thicket/internal/world/record"
)

const sentBytes = 1 << 20 // in one answer

type span struct {
	Seq    int             `json:"seq"`
	From   uint64          `json:"from"`
	To     uint64          `json:"to"`
	Start  float64         `json:"start"`
	Until  float64         `json:"until"`
	Mode   record.Mode     `json:"mode"`
	Tree   int             `json:"tree"`
	Events []record.Event  `json:"events"`
	Values []record.Sample `json:"values"`

	Situation string          `json:"situation"`
	Why       []record.Line   `json:"why"`
	Choices   []record.Choice `json:"choices"`

	Heard []string           `json:"heard"`
	Read  []evidence.Reading `json:"read"`

	recorded record.Span
}

type timelineView struct {
	ID     int    `json:"id"`
	Oldest int    `json:"oldest"` // the page forgets the spans before this one
	Frames int    `json:"frames"` // how many are kept
	Spans  []span `json:"spans"`
}

// timelineSince starts with the last span that the page has, which may have grown.
func (s *session) timelineSince(since int) *timelineView {
	all := s.watched.Spans
	view, bytes := &timelineView{ID: s.watched.id, Oldest: all[0].Seq, Frames: record.KeptFrames}, 0
	for _, r := range all[min(max(since, view.Oldest)-view.Oldest, len(all)):] {
		if bytes >= sentBytes && len(view.Spans) >= 2 {
			break
		}
		view.Spans = append(view.Spans, span{
			Seq: r.Seq, From: r.From, To: r.To, Start: r.Start, Until: r.Until, Mode: r.Mode, Tree: s.trees.id(r.Tree),
			Events: r.Events, Values: r.Values, Situation: r.Situation, recorded: r,
		})
		bytes += r.Bytes() + 96*len(r.Events) // with its words
	}
	return view
}

// explain puts the spans into words. It does not touch the world. The view may be nil.
func (v *timelineView) explain() {
	for i := 0; v != nil && i < len(v.Spans); i++ {
		s := &v.Spans[i]
		s.Why, s.Choices = s.recorded.Why(), s.recorded.Choices()
		s.Heard, s.Read = s.recorded.Inputs()
	}
}
