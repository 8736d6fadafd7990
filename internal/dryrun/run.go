// Package dryrun runs a tree without its game, with leaves that follow a script. A script with expectations is a designer's test.
package dryrun

import (
	"cmp"
	"errors"
	"math"
	"time"

	"github.com/thicket/thicket/internal/base/jsontree"
	"github.com/thicket/thicket/internal/tree/eval"
	"github.com/thicket/thicket/internal/tree/expr"
	"github.com/thicket/thicket/internal/world/record"
)

// Run ticks one agent whose leaves follow a script.
type Run struct {
	Tree *eval.Tree

	options   Options
	cast      *cast
	script    *script
	stage     *stage
	evaluator *eval.Evaluator
	current   Frame
	clock     Frame     // the last whose time the script gave
	running   []bool    // by node
	posted    []posting // by the agent to itself, in this tick
}

// Frame is what happened in one tick.
type Frame struct {
	Number    int
	Time      time.Duration
	Status    eval.Status
	Ticks     []NodeTick      // children before parents
	Halted    []eval.NodeInfo // innermost first
	Signalled []string
	// Events is the ticks and the halts together, in order.
	Events []record.Event
}

// NodeTick is one node's.
type NodeTick struct {
	Node    eval.NodeInfo
	Status  eval.Status
	Started bool // the node was not running before
}

// Running reports whether a node is running after the latest frame.
func (r *Run) Running(node int) bool { return r.running[node] }

func (r *Run) letter(node eval.NodeInfo) byte {
	return r.script.letter(Part{Type: node.Type(), Name: node.Name()}, r.current.Number)
}

func (r *Run) standIns() eval.StandIns {
	return eval.StandIns{
		Tick:  func(leaf eval.NodeInfo) eval.Status { return statusOfLetter(r.letter(leaf)) },
		Next:  r.next,
		Score: func(scorer eval.NodeInfo) float64 { return float64(r.letter(scorer) - '0') },
	}
}

// next plays the game's own composites and decorators.
func (r *Run) next(node eval.NodeInfo, turn eval.Turn) eval.Decision {
	if result := cmp.Or(turn.Result, statusOfLetter(r.letter(node))); result != 0 {
		return eval.Return(result)
	}
	return eval.TickChild(int(r.letter(node) - '0'))
}

// Frames returns the script's length.
func (r *Run) Frames() int { return r.script.frames }

// Play goes through the frames of the script, and stops at the first error from show.
func (r *Run) Play(show func(Frame) error) error {
	for range r.Frames() {
		if err := show(r.Step()); err != nil {
			return err
		}
	}
	return nil
}

// Step ticks the tree once. Expectations that fail become the script's problems. Past the script's end, its last letters go on.
func (r *Run) Step() Frame {
	r.current = Frame{Number: r.current.Number + 1, Time: r.timeOf(r.current.Number + 1)}
	cue := r.script.cues[r.current.Number]
	if r.posted = nil; cue != nil {
		r.perform(r.stage, cue)
	}
	r.current.Status = statusFrom(r.evaluator.Tick(r.stage.chunk, r.stage.chunk.Agents()))
	for _, p := range r.posted {
		if err := r.stage.chunk.SignalWith(0, p.name, p.value); err != nil {
			r.script.Warn(r.script.Root, "frame %d: %v", r.current.Number, err)
		}
	}
	if cue != nil {
		r.judge(cue.expect)
	}
	return r.current
}

// timeOf returns the clock in the frame that comes next.
func (r *Run) timeOf(frame int) time.Duration {
	if c := r.script.cues[frame]; c != nil && c.time != nil {
		given := time.Duration(math.Round(numberOf(c.time) * float64(time.Second)))
		if given < r.current.Time {
			r.script.Fail(c.time, "frame %d: the clock cannot go back from %v", frame, r.current.Time.Seconds())
		}
		r.clock = Frame{Number: frame, Time: max(given, r.current.Time)}
	}
	// Dividing afresh keeps rounding from adding up.
	return r.clock.Time + time.Duration(float64(frame-r.clock.Number)*float64(time.Second)/r.options.TPS)
}

// perform does what comes before a frame's tick.
func (r *Run) perform(on *stage, c *cue) {
	r.assign(on, c.set)
	for _, s := range c.signals {
		var carried any
		if s.value != nil {
			_ = on.parse(s.value, &carried) // a number out of range is no value
		}
		if err := on.chunk.SignalWith(0, s.name, carried); err != nil && !errors.Is(err, expr.ErrFraction) {
			r.script.Fail(s.value, "%v", err)
		} else if err != nil && on == r.stage { // and not in the rehearsal too
			r.script.Warn(s.value, "%v", err)
		}
	}
}

func (r *Run) assign(on *stage, values *jsontree.Value) {
	for _, v := range values.Items {
		pointer, err := on.find(v.Key)
		if err == nil && !on.omits(v, pointer) {
			err = on.parse(v, pointer)
		}
		if err != nil {
			r.script.Fail(v, "%q: %v", v.Key, err)
		}
	}
}

func statusFrom(succeeded, running eval.Mask) eval.Status {
	if !running.Empty() {
		return eval.Running
	}
	return eval.SuccessIf(!succeeded.Empty())
}
