package treetest

import (
	"time"

	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/internal/frame/think"
	"github.com/thicket/thicket/internal/world"
)

// letter is a signal that a leaf has sent in this frame.
type letter struct {
	to    *subject
	event string
}

func (c *Chaos) anyEvent() string { return EventNames[c.random.IntN(len(EventNames))] }

// poke may signal a subject, put it to sleep, set a variable or change its Interval, just before a frame.
func (c *Chaos) poke(s *subject) {
	mail := s.mail
	if s.mail = nil; s.reference == nil {
		return
	}
	for _, event := range mail {
		s.reference.Signal(event)
	}
	brain := components.Brain.Get(c.Entry(s.entity))
	for c.random.IntN(6) == 0 {
		switch roll := c.random.IntN(6); {
		case roll == 0:
			d := time.Duration(c.random.IntN(4)) * 50 * time.Millisecond
			c.Sleep(s.entity, d)
			s.reference.Sleep(c.Now() + d)
		case roll == 5 && c.options.Edits != 0:
			s.mood = c.random.IntN(moods)
			moodVar(0).Set(c.Agent(s.entity), s.mood)
		case roll < 3 && c.paced:
			brain.Interval = uint16(c.random.IntN(5))
		default:
			event := c.anyEvent()
			c.Signal(s.entity, event)
			s.reference.Signal(event)
		}
	}
	s.interval = brain.Interval
}

// post signals any subject from a leaf, in either of the two ways.
func (c *Chaos) post(from *ecs.Agent) {
	l := letter{c.subjects[c.random.IntN(len(c.subjects))], c.anyEvent()}
	if c.posted = append(c.posted, l); c.random.IntN(2) == 0 {
		from.Signal(l.to.entity, l.event)
	} else {
		c.Signal(l.to.entity, l.event)
	}
}

func (c *Chaos) deliver() {
	for _, l := range c.posted {
		l.to.mail = append(l.to.mail, l.event)
	}
	c.posted = nil
}

// hasTurn reports whether the frame just played was one of a subject's. A removed one has lost its serial,
// but is only held to a prefix of its trace.
func (c *Chaos) hasTurn(s *subject) bool {
	w := (*think.World)(c.World).State()
	return s.interval <= 1 || s.cutShort || w.Frame%uint64(s.interval) == world.Phase(w.Serial(s.entity), s.interval)
}

// cull removes half the subjects, once.
func (c *Chaos) cull() {
	for _, s := range c.subjects {
		if c.options.Upheavals && c.spy.Frame == 3 && c.random.IntN(2) == 0 && c.Alive(s.entity) {
			c.Donburi().Remove(s.entity)
			s.next, s.changed, s.cutShort = nil, true, false
		}
	}
}

// lull keeps most subjects in a long sleep for a stretch of frames.
func (c *Chaos) lull(s *subject) {
	if c.options.Upheavals && c.spy.Frame > 8 && c.spy.Frame < 45 && s.id%8 != 0 && s.reference != nil {
		c.Sleep(s.entity, 3*time.Second)
		s.reference.Sleep(c.Now() + 3*time.Second)
	}
}
