package bench

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/internal/frame/think"
)

// action returns the first leaf that a soldier is running.
func (t *thicketArmy) action(agent int) (bt.NodeInfo, bool) {
	chunk, row, _ := (*think.World)(t.ai).State().Locate(t.entities[agent])
	leaf, ok := chunk.State.Action(row)
	return bt.NodeInfo(leaf), ok
}

// turns lists the child taken at each composite on the way to a leaf, as "[1][0]".
func turns(leaf bt.NodeInfo) (way string) {
	steps := strings.Split(leaf.Path(), "/")
	for i, step := range steps[1:] {
		parent, _, _ := strings.Cut(steps[i], "[")
		if slices.Contains([]string{"Selector", "Sequence", "MemSequence", "Random", "Parallel"}, parent) {
			way += step[strings.Index(step, "["):]
		}
	}
	return way
}

// pointerTurns is turns for the first leaf that is running under a node.
func pointerTurns(node pointerNode) string {
	turn := func(children []pointerNode, i int) string {
		if i < 0 {
			return ""
		}
		return fmt.Sprintf("[%d]%s", i, pointerTurns(children[i]))
	}
	switch n := node.(type) {
	case *pointerChain:
		return turn(n.children, int(n.running))
	case *pointerSteps:
		return turn(n.children, n.at)
	case *pointerRandom:
		return turn(n.children, n.chosen)
	case *pointerParallel:
		first := 0
		for n.finished>>first&1 != 0 {
			first++
		}
		return turn(n.children, first)
	case *pointerFor:
		return pointerTurns(n.child)
	case *pointerCooldown:
		return pointerTurns(n.child)
	case *pointerRepeat:
		return pointerTurns(n.child)
	}
	return ""
}

// pointerRoot notes a pointer tree's result.
type pointerRoot struct {
	pointerNode
	result bt.Status
}

func (r *pointerRoot) tick(entry *donburi.Entry, m *pointerMind) bt.Status {
	r.result = r.pointerNode.tick(entry, m)
	return r.result
}

func TestArmiesDecideAlike(t *testing.T) {
	for _, storage := range storages {
		t.Run(storage.impl, func(t *testing.T) { compareArmies(t, storage.dense) })
	}
}

func compareArmies(t *testing.T, dense bool) {
	for name, a := range map[string]army{"soldier": newArmy(300, soldier()), "many": manyArmy(300)} {
		ours, theirs := newThicketArmy(a, dense), newPointerArmy(a)
		for i := range theirs.soldiers {
			theirs.soldiers[i].root = &pointerRoot{pointerNode: theirs.soldiers[i].root}
		}
		for frame := range 400 {
			ours.tick()
			theirs.tick()
			for i, e := range ours.entities {
				s := &theirs.soldiers[i]
				where := func() string { return fmt.Sprintf("%s, frame %d, agent %d", name, frame, i) }
				root := s.root.(*pointerRoot)
				if result, _ := ours.ai.Result(e); result != root.result {
					t.Fatalf("%s: returns %v, and the pointer tree %v", where(), result, root.result)
				}
				// Between two rounds of a Repeat no leaf runs. A pointer tree then points to the first children below.
				node, isLeaf := ours.action(i)
				if root.result == bt.Running {
					below, ok := strings.CutPrefix(pointerTurns(root.pointerNode), turns(node))
					if !ok || isLeaf && below != "" || strings.ReplaceAll(below, "[0]", "") != "" {
						t.Fatalf("%s: runs %s, and the pointer tree %s", where(), node.Path(), pointerTurns(root.pointerNode))
					}
				}
				if got, want := components.Intent.GetValue(ours.ai.Entry(e)), components.Intent.GetValue(s.entry); got != want {
					t.Fatalf("%s: intends %+v, and the pointer tree %+v", where(), got, want)
				}
				for _, c := range counters {
					if got, ok := c.Lookup(ours.ai.Agent(e)); ok && *got != s.mind.counters[c.slot] {
						t.Fatalf("%s: counter %d is %d, and the pointer tree's %d", where(), c.slot, *got, s.mind.counters[c.slot])
					}
				}
			}
		}
	}
}

func TestOneSoldierInTwentyChangesBranchEachFrame(t *testing.T) {
	const agents, frames = 1000, 300
	soldiers := newThicketArmy(newArmy(agents, soldier()), false)
	settle(soldiers.tick)
	last, visited, changes := make([]int, agents), map[int]bool{}, 0
	for frame := range frames + 1 {
		soldiers.tick()
		for i := range last {
			// The frame between two actions is not a change of its own.
			if leaf, ok := soldiers.action(i); ok && leaf.Index() != last[i] {
				last[i], visited[leaf.Index()] = leaf.Index(), true
				changes += min(frame, 1)
			}
		}
	}
	share, nodes := float64(changes)/(agents*frames), bt.MustCompile("soldier", soldier().node).Len()
	t.Logf("%d nodes, %d actions in use, %.1f%% of soldiers change in a frame", nodes, len(visited), 100*share)
	if share < 0.04 || share > 0.06 || nodes < 60 || len(visited) < 20 {
		t.Error("want 60 nodes or more, 20 actions or more, and 4 to 6%")
	}
}

func TestManyTreesAllDiffer(t *testing.T) {
	distinct := map[string]bool{}
	for _, plan := range manyArmy(10_000).plans {
		tree, text := bt.MustCompile("many", plan.node), ""
		for i := range tree.Len() {
			text += tree.Node(i).Path() + tree.Node(i).Params()
		}
		distinct[text] = true
	}
	if len(distinct) != 1000 {
		t.Errorf("%d different trees, want 1000", len(distinct))
	}
}

func TestATenthOfSleepingArmyGoesOn(t *testing.T) {
	soldiers := newThicketArmy(newArmy(1000, soldier()), false)
	settle(soldiers.tick)
	soldiers.sleep(asleepShare)
	settle(soldiers.tick)
	due := 0
	for _, chunk := range (*think.World)(soldiers.ai).State().Chunks {
		due += chunk.Due.Count()
	}
	if due != 100 {
		t.Errorf("%d soldiers were ticked, want 100", due)
	}
}
