package live

import (
	"crypto/rand"
	"errors"
	"fmt"
	"strconv"
	"time"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/internal/core"
)

// session is all that the debugger keeps while a browser is attached. Browsers share it.
type session struct {
	id      string // tells a page that what it remembers is of another run
	game    *ecs.World
	world   *core.World // of game
	catalog *bt.Catalog
	closed  bool

	paused      bool
	steps       int // frames to run although paused
	breakpoints breakpoints

	trace       *trace // nil unless an agent is selected
	traces      int
	populations []*population
	treeIDs     map[*bt.Tree]int
	lastTreeID  int
	mistakes    mistakes
}

func newSession(game *ecs.World, catalog *bt.Catalog) *session {
	s := &session{id: rand.Text(), game: game, world: ecs.Resource[core.World](game), catalog: catalog, treeIDs: map[*bt.Tree]int{}}
	s.catchUp()
	return s
}

// close does not touch the world, which may be in the middle of a frame on another goroutine.
func (s *session) close() {
	s.closed = true
	if s.trace != nil {
		s.trace.tap.cut()
	}
	for _, p := range s.populations {
		p.tap.cut()
	}
}

// continueIn returns the session that follows a closed one. It reads nothing that the old world's last frame may still write.
func (s *session) continueIn(game *ecs.World) *session {
	next := newSession(game, s.catalog)
	next.paused = s.paused
	next.breakpoints.list, next.breakpoints.holding = s.breakpoints.list, map[breakpoint]bool{}
	return next
}

// catchUp takes in whatever has happened since the last call: frames, reloads, a click in the overlay.
func (s *session) catchUp() {
	w := s.world
	// The frame number goes back when a save is loaded.
	if t := s.trace; t != nil && (t.entity != w.Selected || w.Frame < t.timeline.frame()) {
		t.tap.cut()
		s.trace = nil
	}
	if s.trace == nil && w.Selected != donburi.Null {
		s.traces++
		s.trace = newTrace(s.traces, w, s.catalog, &s.breakpoints)
		s.breakpoints.rearm()
		s.trace.tap = newTap(w, s.trace)
	}
	if s.trace != nil {
		s.trace.catchUp()
	}
	if s.breakpoints.tripped {
		s.paused, s.steps, s.breakpoints.tripped = true, 0, false
	}
	s.tendPopulations()
}

func (s *session) mayRun() bool {
	if s.steps > 0 {
		s.steps--
		return true
	}
	return !s.paused
}

// done is the answer to a request that has nothing to tell.
type done struct{}

type controlRequest struct {
	Action string `json:"action"`
}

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
	s.breakpoints.hit = nil
	return done{}, nil
}

type selectRequest struct {
	Agent string `json:"agent"` // empty for none
}

func (s *session) choose(r selectRequest) (done, error) {
	e, err := donburi.Null, error(nil)
	if r.Agent != "" {
		e, err = s.entity(r.Agent)
	}
	if err == nil {
		s.world.Selected = e
	}
	return done{}, err
}

// keyOf writes an entity as text, since JavaScript's numbers cannot hold one.
func keyOf(e donburi.Entity) string { return strconv.FormatUint(uint64(e), 10) }

func (s *session) entity(key string) (donburi.Entity, error) {
	n, err := strconv.ParseUint(key, 10, 64)
	if err != nil || !s.world.Alive(donburi.Entity(n)) {
		return donburi.Null, errors.New("that agent no longer exists")
	}
	return donburi.Entity(n), nil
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
	Session     string          `json:"session"`
	Frame       uint64          `json:"frame"`
	Seconds     float64         `json:"seconds"`
	Paused      bool            `json:"paused"`
	Hit         *hit            `json:"hit"`
	Breakpoints []breakpoint    `json:"breakpoints"`
	Trees       []treeSummary   `json:"trees"`
	Agent       *agentView      `json:"agent"`
	Timeline    *timelineView   `json:"timeline"`
	Variables   []variableView  `json:"variables"`
	World       []variableView  `json:"world"`
	Population  *populationView `json:"population"`
	Mistakes    mistakes        `json:"mistakes"`
}

// poll returns nothing that the game will write to again, for it is encoded on another goroutine.
func (s *session) poll(r pollRequest) (state, error) {
	w := s.world
	now := state{
		Session: s.id, Frame: w.Frame, Seconds: w.Now.Seconds(), Paused: s.paused, Hit: s.breakpoints.hit,
		Breakpoints: s.breakpoints.list, Variables: s.ownVariables(), World: s.worldVariables(), Mistakes: s.mistakes.of(s.game),
	}
	if r.Session != s.id {
		r = pollRequest{}
	}
	if t := s.trace; t != nil {
		if r.Timeline != t.id {
			r.Since = 0
		}
		agent := s.describeAgent(t.entity)
		agent.Name = t.name
		now.Agent, now.Timeline = &agent, s.timelineSince(r.Since)
	}
	if p := s.populationOf(r.Population); p != nil {
		p.asked = time.Now()
		now.Population = p.view(s.treeID(p.tree))
	}
	now.Trees = s.listTrees() // last, since it forgets a reloaded tree by which the page may have asked
	return now, nil
}
