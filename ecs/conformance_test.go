package ecs_test

import (
	"encoding/json"
	"os"
	"slices"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/internal/tests/treetest"
)

type recordedCase struct {
	Name   string
	Tree   struct{ Root recordedNode }
	Script map[string]string
	Frames []recordedFrame
}

type recordedNode struct {
	Type     string
	Params   struct{ Success, Failure int }
	Children []recordedNode
}

type recordedFrame struct {
	Status                  string
	Ticked, Started, Halted []string
}

func recordedCases(t *testing.T) (cases []recordedCase) {
	file, err := os.Open("testdata/conformance/cases.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	for decoder := json.NewDecoder(file); decoder.More(); {
		var c recordedCase
		if err := decoder.Decode(&c); err != nil {
			t.Fatal(err)
		}
		cases = append(cases, c)
	}
	if len(cases) != 254 {
		t.Fatalf("%d cases, want 254", len(cases))
	}
	return cases
}

// describe puts markers after the root, which show its result.
func (c *recordedCase) describe(rung treetest.Rung) *treetest.Node {
	var convert func(recordedNode) *treetest.Node
	convert = func(from recordedNode) *treetest.Node {
		if _, scripted := c.Script[from.Type]; scripted {
			kind := treetest.Action
			if from.Type[0] == 'C' {
				kind = treetest.Condition
			}
			return &treetest.Node{Type: kind, Leaf: from.Type, Rung: rung}
		}
		n := &treetest.Node{Type: from.Type, Success: from.Params.Success, Failure: from.Params.Failure}
		for _, child := range from.Children {
			n.Children = append(n.Children, convert(child))
		}
		return n
	}
	marker := func(s bt.Status) *treetest.Node { return &treetest.Node{Type: treetest.Marker, Leaf: s.String()} }
	passed := &treetest.Node{Type: "Sequence", Children: []*treetest.Node{convert(c.Tree.Root), marker(bt.Success)}}
	return &treetest.Node{Type: "Selector", Children: []*treetest.Node{passed, marker(bt.Failure)}}
}

func (c *recordedCase) script(_ int, leaf *treetest.Node, frame int) bt.Status {
	return statusOf(c.Script[leaf.Leaf][frame])
}

func (c *recordedCase) check(t *testing.T, frame int, events []treetest.Event) {
	t.Helper()
	got, want := recordedFrame{Status: "running"}, c.Frames[frame]
	for _, e := range events {
		switch {
		case e.Leaf.Type == treetest.Marker:
			got.Status = e.Leaf.Leaf
		case e.Kind == treetest.Halt:
			got.Halted = append(got.Halted, e.Leaf.Leaf)
		case e.Kind == treetest.Tick:
			got.Ticked = append(got.Ticked, e.Leaf.Leaf)
			if e.Entering && e.Leaf.Type == treetest.Action {
				got.Started = append(got.Started, e.Leaf.Leaf)
			}
		}
	}
	slices.Sort(got.Halted)
	if got.Status != want.Status || !slices.Equal(got.Ticked, want.Ticked) || !slices.Equal(got.Started, want.Started) || !slices.Equal(got.Halted, want.Halted) {
		t.Fatalf("%s, frame %d:\n got %+v\nwant %+v", c.Name, frame, got, want)
	}
}

func TestConformanceAlone(t *testing.T) {
	for _, c := range recordedCases(t) {
		for _, rung := range []treetest.Rung{treetest.Stateful, treetest.Batched} {
			g, spy := newGame(), &treetest.Spy{Script: c.script}
			entry := g.spawn(bt.MustCompile(c.Name, spy.Build(c.describe(rung))), treetest.ID)
			spy.Watch(entry, 0)
			for spy.Frame = range c.Frames {
				g.run(1)
				c.check(t, spy.Frame, spy.Take(entry.Entity()))
			}
		}
	}
}

func TestConformanceOfTheReference(t *testing.T) {
	for _, c := range recordedCases(t) {
		reference := treetest.NewReference(c.describe(treetest.Stateful), 0, c.script)
		for frame := range c.Frames {
			c.check(t, frame, reference.Tick(frame, 0, nil))
		}
	}
}

// One agent in seven follows the recorded script. Its neighbours follow others, and are held to the reference.
func TestConformanceInACrowd(t *testing.T) {
	const scripts = 7
	for i, c := range recordedCases(t) {
		other := treetest.RandomScript(uint64(i))
		spy := &treetest.Spy{Parallel: i%4 < 2, Script: func(script int, leaf *treetest.Node, frame int) bt.Status {
			if script == 0 {
				return c.script(0, leaf, frame)
			}
			return other(script, leaf, frame)
		}}
		g, described := newGame(), c.describe(treetest.Rung(i%2))
		tree := bt.MustCompile(c.Name, spy.Build(described))
		agents := make([]donburi.Entity, scaled(2*bt.ChunkSize+9, 20))
		for j := range agents {
			entry := g.spawn(tree, treetest.ID)
			spy.Watch(entry, j%scripts)
			agents[j] = entry.Entity()
		}
		var references [scripts]*treetest.Reference
		for script := range references {
			references[script] = treetest.NewReference(described, script, spy.Script)
		}
		for spy.Frame = range c.Frames {
			g.run(1)
			c.check(t, spy.Frame, spy.Events(agents[0]))
			for script, reference := range references {
				want := reference.Tick(spy.Frame, 0, nil)
				for j := script; j < len(agents); j += scripts {
					if got := spy.Take(agents[j]); !slices.Equal(got, want) {
						t.Fatalf("%s, frame %d, agent %d:\n got %v\nwant %v", c.Name, spy.Frame, j, got, want)
					}
				}
			}
		}
	}
}
