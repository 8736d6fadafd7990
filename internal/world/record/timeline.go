package record

import (
	"slices"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/internal/tree/eval"
	"github.com/thicket/thicket/internal/tree/evidence"
	"github.com/thicket/thicket/internal/world"
)

// KeptFrames is how far back a timeline goes.
const KeptFrames = 3600

const (
	keptSpans = 2 * KeptFrames // frames do not bound them, since a paused game can be reloaded any number of times
	keptBytes = 8 << 20        // which a tree that visits thousands of nodes in a tick reaches first
)

// Mode says whether an agent was ticked in a frame, or why not.
type Mode string

// The modes.
const (
	Ticked   Mode = "ticked"
	Stopped  Mode = "stopped" // its whole tree was halted
	Joined   Mode = "joined"  // the recording had only just begun
	Changed  Mode = "changed" // its tree or a variable was changed after the frame
	Asleep   Mode = "asleep"
	Skipped  Mode = "skipped"
	Treeless Mode = "treeless"
	Gone     Mode = "gone"
)

// Values lists the modes.
func (Mode) Values() []Mode {
	return []Mode{Ticked, Stopped, Joined, Changed, Asleep, Skipped, Treeless, Gone}
}

// Sample is a variable's value in some frame.
type Sample struct {
	Path  string `json:"path"`
	Type  string `json:"type"`
	World bool   `json:"world"`
	Value string `json:"value"`
}

// Span is a run of frames in which the same happened to an agent. Only To and Until change once it is in a timeline.
// In a world that takes turns, a frame is a round, which may hold any number of ticks. There, From and To count the ticks.
type Span struct {
	Seq          int
	From, To     uint64
	Frame        uint64  // the world's, at From
	Start, Until float64 // the world's clock, in seconds
	Mode         Mode
	Tree         *eval.Tree
	Events       []Event // without a tick, the nodes that stay running
	Facts        []evidence.Fact
	Situation    string
	Values       []Sample
}

// Bytes returns about how much memory the span takes.
func (s *Span) Bytes() int {
	n := 192 + 4*len(s.Events) + 64*len(s.Values) + 64*len(s.Facts)
	for _, v := range s.Values {
		n += len(v.Value)
	}
	for _, f := range s.Facts {
		n += len(f.Text)
	}
	return n
}

// Timeline is a world.Watcher that keeps one agent's recent past.
type Timeline struct {
	Recorder
	// Spans is numbered from 1, and the oldest are dropped.
	Spans []Span
	// Name is the agent's, or the last that it had.
	Name string
	// ByTurns says that the spans count ticks.
	ByTurns bool

	sample func(*world.Chunk, eval.Row) []Sample
	made   int
	ticks  uint64
	bytes  int
}

// NewTimeline begins with the present, or with ticks that have just been. sample, which may be nil, reads an agent's variables into a list that it never changes.
func NewTimeline(w *world.World, e donburi.Entity, sample func(*world.Chunk, eval.Row) []Sample, past ...Tick) *Timeline {
	t := &Timeline{sample: sample}
	t.Recorder = Recorder{World: w, Entity: e, Facts: true, Take: t.take}
	for _, tick := range past {
		t.take(tick)
	}
	t.Flush()
	return t
}

func (t *Timeline) take(tick Tick) {
	t.followClock()
	if n := len(t.Spans); n > 0 && t.Spans[n-1].Mode == Gone { // the world halts a removed agent's tree only in its next tick
		return
	}
	s := Span{Mode: Ticked, Tree: tick.Chunk.Tree, Events: tick.Events, Facts: tick.Facts}
	if settle(t.World, s.Facts); tick.Events[len(tick.Events)-1].Outcome() == Halted { // the root, which reports last
		s.Mode = Stopped
	} else {
		s.Situation = situation(t.World, t.Entity)
	}
	if last := len(t.Spans) - 1; t.sample != nil && tick.Chunk.Entities[tick.Row] == t.Entity {
		s.Values = t.sample(tick.Chunk, tick.Row)
	} else if last >= 0 && t.Spans[last].Tree == s.Tree {
		s.Values = t.Spans[last].Values
	}
	t.ticks++
	t.add(s)
}

// position is what spans are counted in.
func (t *Timeline) position() uint64 {
	if t.ByTurns {
		return t.ticks
	}
	return t.World.Frame
}

// Flush takes in the latest ticks, or else notes why there was none, or what has been changed since.
// It may be called at any time between ticks.
func (t *Timeline) Flush() {
	w, last := t.World, Span{}
	t.followClock()
	if t.Recorder.Flush(); len(t.Spans) > 0 {
		last = t.Spans[len(t.Spans)-1]
	}
	if w.Alive(t.Entity) {
		t.Name = Name(w, t.Entity)
	}
	c, row, seated := w.Locate(t.Entity)
	s, told := Span{Mode: Skipped}, last.Seq > 0 && last.To == t.position()
	if seated && t.sample != nil {
		s.Values = t.sample(c, row)
	}
	switch {
	case last.Mode == Gone, told && (!seated || c.Tree == last.Tree && slices.Equal(s.Values, last.Values)):
		return
	case !w.Alive(t.Entity):
		s.Mode = Gone
	case !seated:
		s.Mode = Treeless
	case told:
		s.Mode = Changed
	case c.State.Asleep().Has(row):
		s.Mode = Asleep
	case last.Seq == 0:
		s.Mode = Joined
	}
	if seated {
		s.Tree, s.Events = c.Tree, RunningEvents(c, row)
	}
	t.add(s)
}

// followClock starts afresh when a save has been loaded, or the world begins to take turns.
func (t *Timeline) followClock() {
	if n := len(t.Spans); n > 0 && (t.Spans[n-1].lastFrame() > t.World.Frame || t.ByTurns != t.World.ByTurns) {
		t.Spans, t.bytes = nil, 0
	}
	t.ByTurns = t.World.ByTurns
}

func (s *Span) lastFrame() uint64 { return s.Frame + s.To - s.From }

// add copies the events and facts if it keeps them.
func (t *Timeline) add(s Span) {
	frame, clock := t.position(), t.World.Now.Seconds()
	if n := len(t.Spans); n > 0 && !t.ByTurns && t.Spans[n-1].To+1 == frame && t.Spans[n-1].repeatedBy(&s) {
		t.Spans[n-1].To, t.Spans[n-1].Until = frame, clock
	} else {
		t.made++
		s.Seq, s.From, s.To, s.Frame, s.Start, s.Until = t.made, frame, frame, t.World.Frame, clock, clock
		s.Events, s.Facts = slices.Clone(s.Events), slices.Clone(s.Facts)
		t.Spans, t.bytes = append(t.Spans, s), t.bytes+s.Bytes()
	}
	for len(t.Spans) > keptSpans || len(t.Spans) > 1 && (t.bytes > keptBytes || t.Spans[0].To+KeptFrames <= frame) {
		t.bytes -= t.Spans[0].Bytes()
		t.Spans[0] = Span{}
		t.Spans = t.Spans[1:]
	}
}

func (s *Span) repeatedBy(next *Span) bool {
	return s.Mode == next.Mode && s.Mode != Changed && s.Tree == next.Tree && s.Situation == next.Situation &&
		slices.Equal(s.Events, next.Events) && slices.Equal(s.Facts, next.Facts) && slices.Equal(s.Values, next.Values)
}
