package world

import (
	"time"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/internal/tree/eval"
	"github.com/thicket/thicket/internal/world/nav"
)

// Passage is where an agent stands with the first link on its way. Saves hold its fields by name.
type Passage struct {
	// Link is zero if the way has none. Arrivals counts the links that the agent has come to.
	Link     nav.Crossing
	Phase    PassagePhase
	Arrivals uint32
	// The way is for a Goal and some Keys, on a grid with so many Edits.
	Goal  components.Vec2
	Edits uint64
	Keys  uint32
	// Asks counts the steps for which it has waited for another answer, to a question that is From one place To another.
	Asks     uint32
	From, To components.Vec2
	// Frame is that of its arrival. Seconds is how long it has waited since, and then how long the crossing may still take.
	Frame   uint64
	Seconds float64
	// It crosses at some Speed to an Exit. At is where it was at the last step.
	Speed    float64
	Exit, At components.Vec2
	// Behind is the start of the link that it has crossed last, if Crossed.
	Behind  components.Vec2
	Crossed bool
}

// PassagePhase is a part of a Passage.
type PassagePhase uint8

// The phases, in order.
const (
	Unasked PassagePhase = iota
	Walking
	AtLink
	Crossing
)

// Arrive notes that the agent is at the start of a link, and reports whether that is news.
func (p *Passage) Arrive(link nav.Crossing, frame uint64) bool {
	if p.Phase >= AtLink && p.Link == link {
		return false
	}
	p.Link, p.Phase, p.Arrivals, p.Frame, p.Seconds = link, AtLink, p.Arrivals+1, frame, 0
	return true
}

// Leave forgets the link.
func (p *Passage) Leave() { *p = Passage{Arrivals: p.Arrivals} }

// KeysOf returns 0 for an entity that has none.
func (w *World) KeysOf(e donburi.Entity) uint32 {
	if keys := Find(w, e, components.Keys); keys != nil {
		return *keys
	}
	return 0
}

// Stride is what is kept of one who takes turns, or moves by steps. Saves hold its fields by name.
type Stride struct {
	// Ticks counts those of its turns, the last of which was at some Time.
	Ticks uint64
	Time  time.Duration
	// Earned is the part of a step that it has time for, in a game with frames.
	Earned float64
	Wait   nav.Wait
	// Blocker is whom it waits for, and Yields whom it backs away from.
	Blocker, Yields donburi.Entity
}

// Turn is one that is being taken. Agent is Null at all other times.
type Turn struct {
	Agent donburi.Entity
	// Paused says that the agent has come to a link, and Elapsed how long ago its last turn was.
	Paused  bool
	Elapsed time.Duration
	eval.Acting
}

// BySteps reports whether agents move from cell to cell just now.
func (w *World) BySteps() bool {
	return w.Ground.Grid != nil && (w.Turn.Agent != donburi.Null || w.Ground.Grid.OnCells())
}
