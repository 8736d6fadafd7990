package main

import (
	"time"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/internal/rng"
)

// dryRun ticks one agent whose leaves follow a script. It is its evaluator's host and observer.
type dryRun struct {
	tps    float64
	seed   uint64
	tree   *bt.Tree
	script *script

	current frame
	running []bool // by node
}

// frame is what happened in one tick.
type frame struct {
	number int
	time   time.Duration
	status bt.Status
	ticks  []nodeTick    // children before parents
	halted []bt.NodeInfo // innermost first
}

type nodeTick struct {
	node    bt.NodeInfo
	status  bt.Status
	started bool // the node was not running before
}

func (d *dryRun) standIns() bt.StandIns {
	return bt.StandIns{
		Tick:  func(leaf bt.NodeInfo) bt.Status { return d.script.status(leaf.Type(), d.current.number) },
		Score: func(scorer bt.NodeInfo) float64 { return d.script.score(scorer.Type(), d.current.number) },
	}
}

// play ticks the tree once for each frame of the script, and stops at the first error from show.
func (d *dryRun) play(show func(frame) error) error {
	chunk, err := bt.NewChunk(d.tree, &bt.Board{}, 1)
	if err != nil {
		return err
	}
	chunk.Add(d.tree)
	evaluator := bt.NewEvaluator(d)
	evaluator.Observer, d.running = d, make([]bool, d.tree.Len())
	for i := range d.script.frames {
		// Dividing afresh keeps rounding from adding up.
		d.current = frame{number: i, time: time.Duration(float64(i) * float64(time.Second) / d.tps)}
		d.current.status = statusFrom(evaluator.Tick(chunk, chunk.Agents()))
		if err := show(d.current); err != nil {
			return err
		}
	}
	return nil
}

func statusFrom(succeeded, running bt.Mask) bt.Status {
	if !running.Empty() {
		return bt.Running
	}
	return bt.SuccessIf(!succeeded.Empty())
}

func (d *dryRun) Now() time.Duration { return d.current.time }

func (d *dryRun) Seed(bt.Row) uint64 { return rng.Mix(rng.Mix(d.seed, 1), uint64(d.current.number)) }

func (d *dryRun) Ticked(node int, _, succeeded, running bt.Mask) {
	d.current.ticks = append(d.current.ticks, nodeTick{d.tree.Node(node), statusFrom(succeeded, running), !d.running[node]})
	d.running[node] = !running.Empty()
}

func (d *dryRun) Halted(node int, _ bt.Mask) {
	d.current.halted = append(d.current.halted, d.tree.Node(node))
	d.running[node] = false
}
