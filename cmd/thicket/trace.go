package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/ecs"
)

type traceCmd struct {
	Tree    userPath `arg:"" help:"A tree file. Its subtrees are the files NAME.json beside it."`
	Script  userPath `required:"" placeholder:"FILE" help:"What each type of leaf returns in each frame."`
	Catalog userPath `placeholder:"FILE" help:"A catalog file, which says what kind each leaf is. Without one, C plus digits is a condition and any other leaf an action."`
	JSON    bool     `name:"json" help:"Print one JSON object a frame instead of a table."`
	TPS     float64  `name:"tps" default:"60" help:"Ticks a second."`
	Seed    uint64   `placeholder:"N" help:"The seed for Random nodes (default 0)."`
}

func (*traceCmd) Help() string {
	return `The script gives each type of leaf one letter a frame: S (success), F (failure) or R (running). A scoring function takes one digit a frame. All entries have the same length. Built-in nodes, such as Wait, need none.

Example:

    echo '{"Attack": "RRS", "Idle": "RRR"}' > script.json
    thicket trace guard.json --script script.json`
}

// Within these, the longest script fits the clock, and a frame is longer than the timers' tolerance.
const minTPS, maxTPS = 0.001, 100_000

func (c *traceCmd) Validate() error {
	if c.TPS >= minTPS && c.TPS <= maxTPS {
		return nil
	}
	return fmt.Errorf("--tps must be from %v to %v, not %v", minTPS, maxTPS, c.TPS)
}

var conditionName = regexp.MustCompile(`^C[0-9]+$`)

func guessCategory(typeName string) bt.Category {
	if conditionName.MatchString(typeName) {
		return bt.Condition
	}
	return bt.Action
}

func (c *traceCmd) Run(out *streams) (err error) {
	d := &dryRun{tps: c.TPS, seed: c.Seed}
	catalog, standIns := ecs.NewCatalog(), d.standIns()
	if c.Catalog == "" {
		standIns.Guess = guessCategory
	} else if catalog, err = catalogWith(c.Catalog); err != nil {
		return err
	}
	if d.tree, err = catalog.WithStandIns(standIns).Load(c.Tree.split()); err != nil {
		return c.Tree.explain(err)
	}
	roles, err := scriptedRoles(d.tree)
	if err != nil {
		return err
	}
	if d.script, err = readScript(c.Script, roles); err != nil {
		return err
	}
	if c.JSON {
		return traceJSON(out.out, d, roles)
	}
	return traceTable(out.out, d)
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
			role, scripted := roles[t.node.Type()]
			if scripted {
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
		case t.status != bt.Running:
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
