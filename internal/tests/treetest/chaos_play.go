package treetest

import (
	"slices"
	"time"

	"github.com/thicket/thicket/internal/frame/think"
)

// Play runs some frames and closes the world.
func (c *Chaos) Play(frames int) {
	const step = time.Second / 60
	steps := []time.Duration{0, step, step, step, 50 * time.Millisecond, 130 * time.Millisecond}
	for c.spy.Frame = range frames {
		for range c.random.IntN(2 + len(c.subjects)/20) {
			c.meddle(nil, false)
		}
		c.cull()
		c.pause()
		for _, s := range c.subjects {
			c.rejoin(s)
			c.restart(s)
			c.poke(s)
			c.lull(s)
		}
		cutBefore := make([]bool, len(c.subjects))
		for i, s := range c.subjects {
			cutBefore[i] = s.cutShort
		}
		c.pause()
		Beat.Set(c.World, c.spy.Frame)
		clear(c.holders)
		c.guard(func() { c.Tick(steps[c.random.IntN(len(steps))]) })
		c.deliver()
		for i, s := range c.subjects {
			c.check(s, i < len(cutBefore) && cutBefore[i])
		}
		c.Digests = append(c.Digests, c.digest.Sum64())
	}
	c.spy.Meddle = nil
	c.guard(c.Close)
	for _, s := range c.subjects {
		s.next, s.changed = nil, true
		c.restart(s)
		c.check(s, s.cutShort)
		if err := s.ledger.Settled(); err != nil {
			c.t.Fatalf("agent %d after Close: %v", s.id, err)
		}
	}
}

// restart applies a change of Brain to the reference.
func (c *Chaos) restart(s *subject) {
	if !s.changed {
		return
	}
	s.formerTree, s.former = s.tree, s.reference
	s.tree, s.reference, s.changed = s.next, nil, false
	if s.tree == nil {
		return
	}
	s.reference = NewReference(s.tree.root(), s.id, c.spy.Script)
	s.reference.faults = c.spy.Faults
	if s.mood, s.ownMood = s.nextMood, s.nextMood != none; !s.ownMood {
		s.mood = s.tree.mood
	}
}

// book returns a subject's latest events, once they are in the digest and in its ledger.
func (c *Chaos) book(s *subject) []Event {
	got := c.spy.Take(s.entity)
	c.note(s, got)
	if err := s.ledger.Add(got); err != nil {
		c.t.Fatalf("frame %d, agent %d: %v\n%v", c.spy.Frame, s.id, err, s.tree)
	}
	return got
}

func (c *Chaos) check(s *subject, cutBefore bool) {
	got, former := c.book(s), s.former
	if s.former = nil; c.options.HooksMeddle { // the frame in which a hook's change shows is not promised
		return
	}
	if c.checkMood(s); s.reference != nil && s.reference.open {
		return
	}
	var want []Event
	if former != nil && former.open {
		for len(got) > 0 && got[0].Kind != Tick {
			got = got[1:]
		}
	} else if former != nil && !cutBefore {
		want = former.Stop()
	}
	if s.reference != nil {
		s.reference.ring(c.Now())
	}
	if s.reference != nil && c.hasTurn(s) {
		s.reference.Rate, s.reference.replaced = (*think.World)(c.World).State().Rate, s.changed
		want = append(want, s.reference.Tick(c.spy.Frame, c.Now(), got[min(len(want), len(got)):])...)
		c.countTokens(s)
	}
	if s.cutShort {
		// Its tick stops at some leaf, and the ledger holds it to its halts, which are due by the next frame.
		got, want = ticksOf(got), ticksOf(want)
		want = want[:min(len(want), len(got))]
		if err := s.ledger.Settled(); cutBefore && err != nil {
			c.t.Fatalf("frame %d, removed agent %d: %v", c.spy.Frame, s.id, err)
		}
	}
	if !slices.Equal(got, want) {
		c.t.Fatalf("frame %d, agent %d:\n got %v\nwant %v\n%v", c.spy.Frame, s.id, got, want, s.tree)
	}
}

func (c *Chaos) countTokens(s *subject) {
	for _, pool := range s.reference.tokens {
		if c.holders[pool]++; c.holders[pool] > TokenCount {
			c.t.Fatalf("frame %d: agent %d is one too many with a token %s\n%v", c.spy.Frame, s.id, pool, s.tree)
		}
		c.Tally["token"]++
	}
}

func ticksOf(events []Event) []Event {
	return slices.DeleteFunc(events, func(e Event) bool { return e.Kind != Tick })
}

func (c *Chaos) pause() {
	if c.Pause != nil {
		c.Pause()
	}
	c.revise()
}
