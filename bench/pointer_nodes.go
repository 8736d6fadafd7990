package bench

import (
	"time"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/internal/base/rng"
)

// pointerClock is what all agents of a world share.
type pointerClock struct {
	now   time.Duration
	frame uint64
}

// deadline has Thicket's tolerance for steps that round down.
func (c *pointerClock) deadline(d time.Duration) time.Duration { return c.now + d - time.Microsecond }

// pointerMind is an agent's blackboard, as plain fields, and its random stream.
type pointerMind struct {
	*pointerClock
	counters [counterSlots]int
	pause    time.Duration
	seed     uint64
	draws    uint64 // in this tick
}

// random draws the numbers that Thicket draws, so that the two can be compared decision by decision.
func (m *pointerMind) random() float64 {
	m.draws++
	return rng.Unit(rng.Mix(rng.Mix(m.seed, m.frame), m.draws))
}

// pointerStep is a leaf that works on the blackboard.
type pointerStep func(*pointerMind) bt.Status

func (s pointerStep) tick(_ *donburi.Entry, m *pointerMind) bt.Status { return s(m) }
func (pointerStep) halt()                                             {}

// pointerSteps is a MemSequence.
type pointerSteps struct {
	children []pointerNode
	at       int
}

func (s *pointerSteps) tick(entry *donburi.Entry, m *pointerMind) bt.Status {
	status := bt.Success
	for ; s.at < len(s.children) && status == bt.Success; s.at++ {
		if status = s.children[s.at].tick(entry, m); status == bt.Running {
			return status
		}
	}
	s.at = 0
	return status
}

func (s *pointerSteps) halt() {
	s.children[s.at].halt()
	s.at = 0
}

// pointerRandom is a Random with equal weights.
type pointerRandom struct {
	children []pointerNode
	chosen   int // -1 unless running
}

func (r *pointerRandom) tick(entry *donburi.Entry, m *pointerMind) bt.Status {
	if r.chosen < 0 {
		r.chosen = int(m.random() * float64(len(r.children)))
	}
	status := r.children[r.chosen].tick(entry, m)
	if status != bt.Running {
		r.chosen = -1
	}
	return status
}

func (r *pointerRandom) halt() {
	if r.chosen >= 0 {
		r.children[r.chosen].halt()
		r.chosen = -1
	}
}

// pointerParallel ends at the first failure, or once need children have succeeded.
type pointerParallel struct {
	children        []pointerNode
	finished        uint32 // a bit for each child
	successes, need int16
}

func (p *pointerParallel) tick(entry *donburi.Entry, m *pointerMind) bt.Status {
	for i, child := range p.children {
		if p.finished>>i&1 != 0 {
			continue
		}
		status := child.tick(entry, m)
		if status == bt.Running {
			continue
		}
		p.finished |= 1 << i
		if p.successes++; status == bt.Failure || p.successes == p.need {
			p.halt()
			return status
		}
	}
	return bt.Running
}

func (p *pointerParallel) halt() {
	for i, child := range p.children {
		if p.finished>>i&1 == 0 {
			child.halt()
		}
	}
	p.finished, p.successes = 0, 0
}

// pointerWait waits for its duration, or for the agent's own pause if that is 0.
type pointerWait struct {
	duration time.Duration
	until    time.Duration // 0 unless running
}

func (w *pointerWait) tick(_ *donburi.Entry, m *pointerMind) bt.Status {
	if w.until == 0 {
		if w.until = m.deadline(w.duration); w.duration == 0 {
			w.until += m.pause
		}
	}
	if m.now < w.until {
		return bt.Running
	}
	w.until = 0
	return bt.Success
}

func (w *pointerWait) halt() { w.until = 0 }

// pointerFor runs its child for at most a length of time, and then succeeds: a ForceSuccess and a Timeout in one node.
type pointerFor struct {
	timer pointerWait
	child pointerNode
}

func (f *pointerFor) tick(entry *donburi.Entry, m *pointerMind) bt.Status {
	if f.timer.tick(entry, m) == bt.Success {
		f.child.halt()
		return bt.Success
	}
	if f.child.tick(entry, m) == bt.Running {
		return bt.Running
	}
	f.timer.halt()
	return bt.Success
}

func (f *pointerFor) halt() {
	f.timer.halt()
	f.child.halt()
}

// pointerCooldown needs no running flag: a child that has started was ready, and stays so until it succeeds.
type pointerCooldown struct {
	child           pointerNode
	duration, ready time.Duration
}

func (c *pointerCooldown) tick(entry *donburi.Entry, m *pointerMind) bt.Status {
	if m.now < c.ready {
		return bt.Failure
	}
	status := c.child.tick(entry, m)
	if status == bt.Success {
		c.ready = m.deadline(c.duration)
	}
	return status
}

func (c *pointerCooldown) halt() { c.child.halt() }

type pointerRepeat struct {
	child       pointerNode
	times, done int32
}

func (r *pointerRepeat) tick(entry *donburi.Entry, m *pointerMind) bt.Status {
	status := r.child.tick(entry, m)
	if status == bt.Success {
		if r.done++; r.done < r.times {
			return bt.Running
		}
	}
	if status != bt.Running {
		r.done = 0
	}
	return status
}

func (r *pointerRepeat) halt() {
	r.child.halt()
	r.done = 0
}
