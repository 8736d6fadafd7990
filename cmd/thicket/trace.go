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
	d, err := newDryRun(c.Flags, c.Tree, c.Script)
	if err != nil {
		return err
	}
	if c.JSON {
		err = traceJSON(out.out, d, d.script.cast.roles)
	} else {
		err = traceTable(out.out, d)
	}
	if err = cmp.Or(err, d.script.result()); err == nil && len(d.script.problems) > 0 {
		_, err = fmt.Fprintln(out.err, d.script.located())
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

func traceJSON(w io.Writer, d *dryRun, roles map[string]bt.Category) error {
	out := bufio.NewWriter(w)
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	err := d.play(func(f frame) error {
		line := frameLine{f.status.String(), []string{}, []string{}, []string{}}
		for _, t := range f.ticks {
			role := roles[t.node.Type()]
			if role == bt.Action || role == bt.Condition {
				line.Ticked = append(line.Ticked, t.node.Type())
			}
			if role == bt.Action && t.started {
				line.Started = append(line.Started, t.node.Type())
			}
		}
		for _, node := range f.halted {
			if roles[node.Type()] == bt.Action {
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

func traceTable(w io.Writer, d *dryRun) error {
	rows := [][]string{{"FRAME", "TIME", "TREE", "RUNNING", "HALTED", "FINISHED"}}
	err := d.play(func(f frame) error {
		rows = append(rows, tableRow(f, d.running))
		return nil
	})
	if err != nil {
		return err
	}
	return writeColumns(w, rows)
}

// tableRow names only the innermost nodes concerned: a leaf, or else the Repeat that is
// between two runs of its child, or the Cooldown that failed without ticking its own.
func tableRow(f frame, stillRunning []bool) []string {
	var running, halted, finished []string
	childTicked, childRunning, childHalted := map[int]bool{}, map[int]bool{}, map[int]bool{}
	for _, node := range f.halted {
		if !childHalted[node.Index()] {
			halted = append(halted, nodeLabel(node.Type(), node.Name()))
		}
		childHalted[node.Parent()] = true
	}
	for _, t := range f.ticks {
		label, index := nodeLabel(t.node.Type(), t.node.Name()), t.node.Index()
		switch {
		case t.status != eval.Running:
			if !childTicked[index] {
				finished = append(finished, label+": "+t.status.String())
			}
		case !stillRunning[index]: // a Parallel ended after ticking it
		case childRunning[index]:
			childRunning[t.node.Parent()] = true
		default:
			if t.started {
				label += " (new)"
			}
			running, childRunning[t.node.Parent()] = append(running, label), true
		}
		childTicked[t.node.Parent()] = true
	}
	row := []string{strconv.Itoa(f.number), fmt.Sprintf("%.3fs", f.time.Seconds()), f.status.String()}
	for _, list := range [][]string{running, halted, finished} {
		if len(list) == 0 {
			list = []string{"-"}
		}
		row = append(row, strings.Join(list, ", "))
	}
	return row
}
