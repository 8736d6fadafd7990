package live

import (
	"errors"
	"strconv"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/internal/world"
	"github.com/thicket/thicket/internal/world/record"
)

// A search looks at every agent, so a world that has settled is searched only now and then.
const eagerFrames, searchFrames = 60, 30

// watched is the selected agent's timeline.
type watched struct {
	*record.Timeline
	id           int
	subscription *subscription
}

// identity finds an agent again in another run: by its name or, without one, by its id and tree.
type identity struct {
	Name string `json:"name"`
	ID   uint32 `json:"id"`
	Tree string `json:"tree"`
}

// follow keeps the timeline on the selected agent, which the overlay may have changed. A new one begins with past.
func (s *session) follow(past []record.Tick) {
	w := s.world
	if t := s.watched; t != nil && t.Entity != w.Selected {
		t.subscription.cancel()
		s.watched, s.sought = nil, nil
	}
	if w.Selected == donburi.Null && s.sought != nil && (w.Frame >= s.searched || w.Frame+searchFrames < s.searched) {
		if w.Selected, s.searched = s.find(*s.sought), w.Frame+1; w.HasTicked(eagerFrames) {
			s.searched = w.Frame + searchFrames
		}
	}
	if w.Selected == donburi.Null {
		return
	}
	if s.watched == nil {
		s.timelines++
		s.watched = &watched{Timeline: record.NewTimeline(w, w.Selected, (&history{catalog: s.catalog, world: w}).read, past...), id: s.timelines}
		s.watched.subscription, s.sought = subscribe(w, s.watched), &identity{ID: uint32(w.Selected.Id())}
	}
	s.watched.Flush()
	if now, ok := s.identify(w.Selected); ok && now != *s.sought {
		s.sought = &now
	}
}

func (s *session) identify(e donburi.Entity) (who identity, alive bool) {
	who = identity{Name: nameOf(s.world, e), ID: uint32(e.Id())}
	if brain := world.Find(s.world, e, components.Brain); brain != nil && brain.Tree() != nil {
		who.Tree = world.TreeOf(brain).Base().Name()
	}
	return who, s.world.Alive(e)
}

// find also finds an agent that has not started.
func (s *session) find(wanted identity) (found donburi.Entity) {
	for v := range s.world.Each(components.Brain) {
		names := world.Column(v, components.Name)
		for _, row := range v.Rows {
			e := v.Entities[row]
			if wanted.Name != "" && !names.Absent() && *names.At(row) == wanted.Name && found == donburi.Null {
				found = e
			}
			if uint32(e.Id()) == wanted.ID {
				if who, _ := s.identify(e); who == wanted {
					found = e
				}
			}
		}
	}
	return found
}

type attachRequest struct {
	Room  string    `json:"room"`
	Agent *identity `json:"agent"`
}

// attach is a page's last word on finding a new session. It ends the game's wait for one.
func (s *session) attach(r attachRequest) (done, error) {
	if r.Room != s.room {
		return done{}, errOtherRoom
	}
	if s.ready = true; s.sought == nil {
		s.sought, s.searched = r.Agent, 0
	}
	return done{}, nil
}

type selectRequest struct {
	Agent string `json:"agent"` // empty for none
}

func (s *session) choose(r selectRequest) (done, error) {
	e, err := donburi.Null, error(nil)
	if r.Agent != "" {
		e, err = s.entity(r.Agent)
	} else {
		s.sought = nil
	}
	if err == nil && e != s.world.Selected {
		s.world.Selected, s.breakpoints.hit = e, nil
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
