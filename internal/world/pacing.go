package world

import (
	"time"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/internal/base/simd"
	"github.com/thicket/thicket/internal/tree/eval"
)

// Phase says in which frame of each interval an entity has its turn. Multiples of the golden ratio
// fall evenly whatever the stride between serials, where a remainder would put every second spawn in one frame.
func Phase(serial uint64, interval uint16) uint64 {
	return (serial * 0x9e3779b97f4a7c15 >> 32) * uint64(interval) >> 32
}

// Pacing is the timetable of a chunk in which some agent is not ticked in every frame.
type Pacing struct {
	Last      [eval.ChunkSize]time.Duration // the clock at an agent's latest turn, or Unpaced
	elapsed   [eval.ChunkSize]time.Duration
	next      [eval.ChunkSize]uint32 // frame
	intervals [eval.ChunkSize]uint16 // 0 until next has been worked out
}

// Unpaced is the latest turn of an agent that has just started.
const Unpaced = -1

var everyFrame = func() (intervals [eval.ChunkSize]uint16) {
	for row := range intervals {
		intervals[row] = 1
	}
	return intervals
}()

func (c *Chunk) intervals() *[eval.ChunkSize]uint16 {
	if c.Pacing == nil {
		return &everyFrame
	}
	return &c.Pacing.intervals
}

// timetable returns the chunk's Pacing, making it if need be. It is for use during an admission.
func (c *Chunk) timetable(w *World) *Pacing {
	if c.Pacing == nil {
		c.Pacing = &Pacing{intervals: everyFrame}
		for i := range c.Pacing.Last {
			c.Pacing.Last[i], c.Pacing.next[i] = w.Now-w.Step, uint32(w.Frame)
		}
	}
	return c.Pacing
}

// pace finds an agent's next turn, from this frame on.
func (c *Chunk) pace(w *World, row eval.Row, interval uint16) {
	p := c.timetable(w)
	if p.Last[row] == Unpaced {
		p.Last[row] = w.Now - w.Step
	}
	p.intervals[row] = max(interval, 1)
	every := uint64(p.intervals[row])
	p.next[row] = uint32(w.Frame + (Phase(w.Serial(c.Entities[row]), p.intervals[row])+every-w.Frame%every)%every)
}

func (p *Pacing) swap(row eval.Row, other *Pacing, otherRow eval.Row) {
	p.Last[row], other.Last[otherRow] = other.Last[otherRow], p.Last[row]
	p.next[row], other.next[otherRow] = other.next[otherRow], p.next[row]
	p.intervals[row], other.intervals[otherRow] = other.intervals[otherRow], p.intervals[row]
}

// plan sets Due. A sleeping agent's turns pass as if it had taken them, so that sleep does not show in Elapsed.
func (c *Chunk) plan(w *World) {
	c.Due = c.State.Awake(w.Now).And(c.placed)
	p := c.Pacing
	if p == nil {
		return
	}
	var now simd.Marks
	var list [eval.ChunkSize]eval.Row
	rows, frame := c.State.Agents().Rows(&list), uint32(w.Frame)
	for _, row := range rows {
		now[row] = p.next[row] == frame
	}
	turns := simd.Marked(&now, rows, &list)
	for _, row := range turns {
		p.next[row] += uint32(p.intervals[row])
		p.elapsed[row], p.Last[row] = w.Now-p.Last[row], w.Now
	}
	c.Due = c.Due.And(eval.MaskOf(turns))
}

// Elapsed returns the game time since an agent's previous turn.
func (c *Chunk) Elapsed(w *World, row eval.Row) time.Duration {
	if w.Turn.Agent != donburi.Null {
		return w.Turn.Elapsed
	}
	if c.Pacing != nil {
		return c.Pacing.elapsed[row]
	}
	return w.Step
}
