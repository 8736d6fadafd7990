package live

import (
	"crypto/rand"
	"fmt"
	"slices"
	"time"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/internal/frame/think"
	"github.com/thicket/thicket/internal/tree/eval"
	"github.com/thicket/thicket/internal/world"
	"github.com/thicket/thicket/internal/world/record"
)

// session is all that the debugger keeps while a browser is attached. Browsers share it.
type session struct {
	id      string // tells a page that what it remembers is of another run
	game    *ecs.World
	world   *world.World // of game
	catalog *eval.Catalog
	room    string // its name, if the world is one
	closed  bool

	ready       bool // a page has said all that it wants from the start
	paused      bool
	steps       int    // frames to run although paused
	stepFrom    uint64 // by turns, the rounds and turns there had been when a step began, plus 1
	released    *release
	breakpoints *breakpointWatcher

	watched     *watched  // nil unless an agent is selected
	sought      *identity // the agent that is watched, or is to be once it turns up
	timelines   int
	searched    uint64 // the frame of the next search for it
	populations []*population
	trees       trees
	mistakes    mistakes
	walls       wallCache
}

func newSession(game *ecs.World, catalog *eval.Catalog, room string) *session {
	s := &session{id: rand.Text(), room: room, game: game, world: (*think.World)(game).State(), catalog: catalog}
	s.breakpoints = newBreakpointWatcher(s.world)
	s.catchUp()
	return s
}

// close does not touch the world, which may be in the middle of a frame on another goroutine.
func (s *session) close() {
	s.closed = true
	if s.breakpoints.unsubscribe(); s.watched != nil {
		s.watched.subscription.cancel()
	}
	for _, p := range s.populations {
		p.subscription.cancel()
	}
}

// continueIn returns the session that follows a closed one. It reads nothing that the old world's last frame may still write.
// Another room starts afresh: pages keep each room's breakpoints, and looking into one must not stop its players.
func (s *session) continueIn(game *ecs.World, room string) *session {
	next := newSession(game, s.catalog, room)
	if room != s.room {
		return next
	}
	if next.paused = s.paused; next.watched == nil {
		next.sought = s.sought
	}
	next.breakpoints.set(s.breakpoints.list())
	next.catchUp()
	return next
}

// catchUp takes in whatever has happened since the last call: frames, reloads, a click in the overlay.
func (s *session) catchUp() {
	t := s.breakpoints
	if t.hitBy != donburi.Null {
		s.world.Selected = t.hitBy
		s.paused, s.steps, t.hitBy = true, 0, donburi.Null
	}
	s.follow(t.hitTicks)
	t.hitTicks = nil
	s.updatePopulations()
}

func (s *session) mayRun() bool {
	// A game that takes turns waits for its player in most frames, so a step lasts until something has happened.
	now := s.world.Frame + s.world.Acts + 1
	if s.steps > 0 && s.stepFrom != 0 && s.stepFrom != now {
		s.steps, s.stepFrom = s.steps-1, 0
	}
	switch {
	case s.steps == 0:
		s.stepFrom = 0
	case s.world.ByTurns:
		s.stepFrom = now
		return true
	default:
		s.steps--
		return true
	}
	return !s.paused
}

// done is the answer to a request that has nothing to tell.
type done struct{}

type controlRequest struct {
	Action action `json:"action"`
}

type action string

func (action) Values() []action { return []action{"pause", "resume", "step"} }

func (s *session) control(r controlRequest) (done, error) {
	switch r.Action {
	case "pause":
		s.paused, s.steps = true, 0
		return done{}, nil
	case "resume":
		s.paused, s.steps = false, 0
	case "step":
		s.paused = true
		s.steps++
	default:
		return done{}, fmt.Errorf("unknown action %q: expected pause, resume or step", r.Action)
	}
	s.breakpoints.hit, s.released = nil, nil
	return done{}, nil
}

type pollRequest struct {
	// Session, Timeline and Since say what the page has already: the spans of that timeline up to that one.
	Session  string `json:"session"`
	Timeline int    `json:"timeline"`
	Since    int    `json:"since"`
	// Population is the tree whose agents are to be counted, or 0.
	Population int `json:"population"`
}

type state struct {
	Session string `json:"session"`
	Room    string `json:"room"`
	// ByTurns says that a frame is a round.
	ByTurns     bool            `json:"byTurns"`
	Frame       uint64          `json:"frame"`
	Seconds     float64         `json:"seconds"`
	Paused      bool            `json:"paused"`
	Released    *release        `json:"released"`
	Hit         *hit            `json:"hit"`
	Breakpoints []breakpoint    `json:"breakpoints"`
	Trees       []treeSummary   `json:"trees"`
	Agent       *agentView      `json:"agent"`
	Sought      *identity       `json:"sought"`
	Timeline    *timelineView   `json:"timeline"`
	Variables   []variableView  `json:"variables"`
	World       []variableView  `json:"world"`
	Fields      []record.Field  `json:"fields"`
	Population  *populationView `json:"population"`
	Mistakes    mistakes        `json:"mistakes"`
	Faults      []world.Fault   `json:"faults"`
}

func (s *session) poll(r pollRequest) (func() state, error) {
	w := s.world
	now := state{
		Session: s.id, Room: s.room, ByTurns: w.ByTurns, Fields: record.OwnFields(w, w.Selected, maxRecorded),
		Frame: w.Frame, Seconds: w.Now.Seconds(), Paused: s.paused, Released: s.released, Hit: s.breakpoints.hit, Sought: s.sought,
		Variables: s.ownVariables(), World: s.worldVariables(), Mistakes: s.mistakes.of(s.game), Faults: slices.Clone(w.Faults),
	}
	for _, b := range s.breakpoints.list() {
		now.Breakpoints = append(now.Breakpoints, b.breakpoint)
	}
	if r.Session != s.id {
		r = pollRequest{}
	}
	if t := s.watched; t != nil {
		if r.Timeline != t.id {
			r.Since = 0
		}
		agent := s.describeAgent(t.Entity)
		agent.Name, agent.TreeName = s.sought.Name, s.sought.Tree
		now.Agent, now.Timeline = &agent, s.timelineSince(r.Since)
	}
	if p := s.populationOf(r.Population); p != nil {
		p.asked = time.Now()
		now.Population = p.view(s.trees.id(p.tree))
	}
	now.Trees = s.listTrees() // last, since it forgets a reloaded tree by which the page may have asked
	return func() state {
		now.Timeline.explain()
		return now
	}, nil
}
