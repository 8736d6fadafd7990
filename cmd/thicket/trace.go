package main

import (
	"bufio"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/internal/base/printable"
	"github.com/thicket/thicket/internal/dryrun"
	"github.com/thicket/thicket/internal/tree/eval"
)

type traceCmd struct {
	Tree   userPath    `arg:"" help:"A tree file. Its subtrees are the files NAME.json beside it."`
	Script userPath    `required:"" placeholder:"FILE" help:"What each leaf returns in each frame."`
	JSON   bool        `name:"json" help:"Print one JSON object a frame instead of a table."`
	Flags  dryRunFlags `embed:""`
}

func (*traceCmd) Help() string {
	return `The script gives each leaf, by its type or its name, one letter a frame: S (success), F (failure) or R (running). A scoring function takes one digit a frame. All entries have the same length, or end in * for their last letter to go on. Built-in nodes, such as Wait, need none. Under "@frames" it can signal events, set variables and expect results: see thicket test.

Example:

    echo '{"Attack": "RRS", "Idle": "RRR"}' > script.json
    thicket trace guard.json --script script.json`
}

func (c *traceCmd) Validate() error { return c.Flags.validate() }

func (c *traceCmd) Run(out *streams) error {
	options, err := c.Flags.options()
	if err != nil {
		return err
	}
	run, script, err := newDryRun(options, c.Tree, c.Script)
	if err != nil {
		return err
	}
	if c.JSON {
		err = traceJSON(out.out, run)
	} else {
		err = traceTable(out.out, run)
	}
	if err = cmp.Or(err, c.Script.explain(script.Result())); err == nil && len(script.Problems) > 0 {
		_, err = fmt.Fprintln(out.err, c.Script.locate(script.Problems))
	}
	return err
}

// frameLine is a line of --json. It lists scripted leaves only.
type frameLine struct {
	Status  string   `json:"status"`
	Ticked  []string `json:"ticked"`
	Started []string `json:"started"`
	Halted  []string `json:"halted"`
}

func traceJSON(w io.Writer, run *dryrun.Run) error {
	out := bufio.NewWriter(w)
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	err := run.Play(func(f dryrun.Frame) error {
		line := frameLine{f.Status.String(), []string{}, []string{}, []string{}}
		for _, t := range f.Ticks {
			role := run.Role(t.Node.Type())
			if role == bt.Action || role == bt.Condition {
				line.Ticked = append(line.Ticked, t.Node.Type())
			}
			if role == bt.Action && t.Started {
				line.Started = append(line.Started, t.Node.Type())
			}
		}
		for _, node := range f.Halted {
			if run.Role(node.Type()) == bt.Action {
				line.Halted = append(line.Halted, node.Type())
			}
		}
		slices.Sort(line.Halted)
		return encoder.Encode(line)
	})
	if err != nil {
		return err
	}
	return out.Flush()
}

func traceTable(w io.Writer, run *dryrun.Run) error {
	rows := [][]string{{"FRAME", "TIME", "TREE", "RUNNING", "HALTED", "FINISHED"}}
	err := run.Play(func(f dryrun.Frame) error {
		rows = append(rows, tableRow(f, run.Running))
		return nil
	})
	if err != nil {
		return err
	}
	return writeColumns(w, rows)
}

// tableRow names only the innermost nodes concerned: a leaf, or else the Repeat that is
// between two runs of its child, or the Cooldown that failed without ticking its own.
func tableRow(f dryrun.Frame, stillRunning func(node int) bool) []string {
	var running, halted, finished []string
	childTicked, childRunning, childHalted := map[int]bool{}, map[int]bool{}, map[int]bool{}
	for _, node := range f.Halted {
		if !childHalted[node.Index()] {
			halted = append(halted, printable.Node(node.Type(), node.Name()))
		}
		childHalted[node.Parent()] = true
	}
	for _, t := range f.Ticks {
		label, index := printable.Node(t.Node.Type(), t.Node.Name()), t.Node.Index()
		switch {
		case t.Status != eval.Running:
			if !childTicked[index] {
				finished = append(finished, label+": "+t.Status.String())
			}
		case !stillRunning(index): // a Parallel ended after ticking it
		case childRunning[index]:
			childRunning[t.Node.Parent()] = true
		default:
			if t.Started {
				label += " (new)"
			}
			running, childRunning[t.Node.Parent()] = append(running, label), true
		}
		childTicked[t.Node.Parent()] = true
	}
	row := []string{strconv.Itoa(f.Number), fmt.Sprintf("%.3fs", f.Time.Seconds()), f.Status.String()}
	for _, list := range [][]string{running, halted, finished} {
		if len(list) == 0 {
			list = []string{"-"}
		}
		row = append(row, strings.Join(list, ", "))
	}
	return row
}
