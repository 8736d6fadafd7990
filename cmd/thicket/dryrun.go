package main

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"github.com/thicket/thicket/internal/base/clock"
	"github.com/thicket/thicket/internal/base/jsontree"
	"github.com/thicket/thicket/internal/base/rng"
	"github.com/thicket/thicket/internal/tree/eval"
	"github.com/thicket/thicket/internal/tree/expr"
)

// dryRunFlags is what trace and test have in common.
type dryRunFlags struct {
	Catalog userPath `placeholder:"FILE" help:"A catalog file, with the game's leaves and components. Without one, C plus digits is a condition and any other leaf an action."`
	TPS     float64  `name:"tps" default:"60" help:"Ticks a second."`
	Seed    uint64   `placeholder:"N" help:"The seed for Random nodes and random() (default 0)."`
}

// Within these, the longest script fits the clock, and a frame is longer than the timers' tolerance.
const minTPS, maxTPS = 0.001, 100_000

func (f dryRunFlags) validate() error {
	if f.TPS >= minTPS && f.TPS <= maxTPS {
		return nil
	}
	return fmt.Errorf("--tps must be from %v to %v, not %v", minTPS, maxTPS, f.TPS)
}

// dryRun ticks one agent whose leaves follow a script. It is its evaluator's host and observer.
type dryRun struct {
	dryRunFlags
	eval.Unobservant
	tree   *eval.Tree
	script *script
	stage  *stage

	current frame
	running []bool   // by node
	posted  []func() // the events that the agent has sent itself in this tick
}

// frame is what happened in one tick.
type frame struct {
	number    int
	time      time.Duration
	status    eval.Status
	ticks     []nodeTick      // children before parents
	halted    []eval.NodeInfo // innermost first
	signalled []string
}

type nodeTick struct {
	node    eval.NodeInfo
	status  eval.Status
	started bool // the node was not running before
}

func (d *dryRun) letter(node eval.NodeInfo) byte {
	return d.script.letter(part{typeName: node.Type(), name: node.Name()}, d.current.number)
}

func (d *dryRun) standIns() eval.StandIns {
	return eval.StandIns{
		Tick:  func(leaf eval.NodeInfo) eval.Status { return statusOfLetter(d.letter(leaf)) },
		Next:  d.next,
		Score: func(scorer eval.NodeInfo) float64 { return float64(d.letter(scorer) - '0') },
	}
}

// next plays the game's own composites and decorators.
func (d *dryRun) next(node eval.NodeInfo, turn eval.Turn) eval.Decision {
	if result := cmp.Or(turn.Result, statusOfLetter(d.letter(node))); result != 0 {
		return eval.Return(result)
	}
	return eval.TickChild(int(d.letter(node) - '0'))
}

// play ticks the tree once for each frame of the script, and stops at the first error from show.
// Expectations that fail become the script's problems.
func (d *dryRun) play(show func(frame) error) error {
	evaluator, chunk := eval.NewEvaluator(d), d.stage.chunk
	evaluator.Observer, d.running = d, make([]bool, d.tree.Len())
	for i := range d.script.frames {
		// Dividing afresh keeps rounding from adding up.
		d.current = frame{number: i, time: time.Duration(float64(i) * float64(time.Second) / d.TPS)}
		cue := d.script.cues[i]
		if cue != nil {
			d.perform(d.stage, cue)
		}
		d.current.status = statusFrom(evaluator.Tick(chunk, chunk.Agents()))
		for _, deliver := range d.posted {
			deliver()
		}
		if d.posted = nil; cue != nil {
			d.judge(cue.expect)
		}
		if err := show(d.current); err != nil {
			return err
		}
	}
	return nil
}

// perform does what comes before a frame's tick.
func (d *dryRun) perform(on *stage, c *cue) {
	d.assign(on, c.set)
	for _, s := range c.signals {
		var carried any
		if s.value != nil {
			_ = on.parse(s.value, &carried) // a number out of range is no value
		}
		if err := on.chunk.SignalWith(0, s.name, carried); err != nil && !errors.Is(err, expr.ErrFraction) {
			d.script.fail(s.value, "%v", err)
		} else if err != nil && on == d.stage { // and not in the rehearsal too
			d.script.note(s.value, true, "%v", err)
		}
	}
}

func (d *dryRun) assign(on *stage, values *jsontree.Value) {
	for _, v := range values.Items {
		pointer, err := on.find(v.Key)
		if err == nil && !on.omits(v, pointer) {
			err = on.parse(v, pointer)
		}
		if err != nil {
			d.script.fail(v, "%q: %v", v.Key, err)
		}
	}
}

func statusFrom(succeeded, running eval.Mask) eval.Status {
	if !running.Empty() {
		return eval.Running
	}
	return eval.SuccessIf(!succeeded.Empty())
}

func (d *dryRun) Now() time.Duration { return d.current.time }

func (*dryRun) Rate() clock.Rate { return clock.Rate{} }

func (*dryRun) CaughtUp(agents eval.Mask) eval.Mask { return agents }

// Caught cannot happen, since a script that gives a leaf an invalid result is refused.
func (*dryRun) Caught(_ eval.NodeInfo, _ eval.Mask, value any) { panic(value) }

func (d *dryRun) Seed(eval.Row) uint64 {
	return rng.Mix(rng.Mix(d.dryRunFlags.Seed, 1), uint64(d.current.number))
}

func (d *dryRun) Ticked(node int, _, succeeded, running eval.Mask) {
	d.current.ticks = append(d.current.ticks, nodeTick{d.tree.Node(node), statusFrom(succeeded, running), !d.running[node]})
	d.running[node] = !running.Empty()
}

func (d *dryRun) Halted(node int, _ eval.Mask) {
	d.current.halted = append(d.current.halted, d.tree.Node(node))
	d.running[node] = false
}

func (d *dryRun) ExprWorld() expr.World { return d.stage }

func (d *dryRun) Signal(_ *eval.Batch, _ eval.Row, to expr.ID, event string, value any) {
	if d.current.signalled = append(d.current.signalled, event); to == 0 || to == self {
		d.posted = append(d.posted, func() {
			if err := d.stage.chunk.SignalWith(0, event, value); err != nil {
				d.script.note(d.script.Root, true, "frame %d: %v", d.current.number, err)
			}
		})
	}
}
