package dryrun

import (
	"reflect"
	"slices"
	"strings"

	"github.com/thicket/thicket/internal/base/jsontree"
	"github.com/thicket/thicket/internal/base/printable"
	"github.com/thicket/thicket/internal/tree/eval"
	"github.com/thicket/thicket/internal/world/record"
)

// judge adds to the script's problems whatever the frame just ticked was expected to do, and has not.
func (r *Run) judge(expected *jsontree.Value) {
	f := r.current
	miss := func(at *jsontree.Value, what, got string) {
		r.script.Fail(at, "frame %d: expected %s %s, got %s", f.Number, what, at.Compact(), got)
	}
	if want := expected.Get("status"); want != nil && want.Text != f.Status.String() {
		miss(want, "the status", `"`+f.Status.String()+`"`)
	}
	running, started := r.runningNodes(), f.startedNodes()
	for _, list := range []struct {
		key   string
		nodes []eval.NodeInfo
		whole bool
	}{{"running", running, true}, {"halted", f.Halted, true}, {"started", started, false}} {
		if want := expected.Get(list.key); want != nil && !r.describes(textsOf(want), list.nodes, list.whole) {
			miss(want, list.key, labelsOf(innermost(list.nodes)))
		}
	}
	if want := expected.Get("signalled"); want != nil && !slices.Equal(textsOf(want), f.Signalled) {
		miss(want, "the events", "["+strings.Join(f.Signalled, ", ")+"]")
	}
	for _, want := range r.script.Member(expected, "variables", jsontree.Object).Items {
		pointer, _ := r.stage.find(want.Key) // rehearse has seen to the errors
		if r.stage.omits(want, pointer) {
			continue
		}
		wanted := reflect.New(reflect.TypeOf(pointer).Elem()).Interface()
		if got := r.stage.format(pointer); r.stage.parse(want, wanted) == nil && got != r.stage.format(wanted) {
			miss(want, want.Key+" to be", got)
		}
	}
}

func textsOf(list *jsontree.Value) (texts []string) {
	for _, item := range list.Items {
		texts = append(texts, item.Text)
	}
	return texts
}

// describes reports whether each name is the name or the type of one of the nodes.
// If the names are to be the whole story, each innermost node must also be one that they name, or be below one.
func (r *Run) describes(names []string, nodes []eval.NodeInfo, whole bool) bool {
	for _, name := range names {
		if !slices.ContainsFunc(nodes, func(n eval.NodeInfo) bool { return n.Name() == name || n.Type() == name }) {
			return false
		}
	}
	return !whole || !slices.ContainsFunc(innermost(nodes), func(n eval.NodeInfo) bool {
		for ; !slices.Contains(names, n.Name()) && !slices.Contains(names, n.Type()); n = r.Tree.Node(n.Parent()) {
			if n.Parent() < 0 {
				return true
			}
		}
		return false
	})
}

func innermost(nodes []eval.NodeInfo) []eval.NodeInfo {
	parents := map[int]bool{}
	for _, n := range nodes {
		parents[n.Parent()] = true
	}
	return slices.DeleteFunc(slices.Clone(nodes), func(n eval.NodeInfo) bool { return parents[n.Index()] })
}

func labelsOf(nodes []eval.NodeInfo) string {
	labels := make([]string, len(nodes))
	for i, n := range nodes {
		labels[i] = printable.Node(n.Type(), n.Name())
	}
	return "[" + strings.Join(labels, ", ") + "]"
}

func (r *Run) runningNodes() (nodes []eval.NodeInfo) {
	for i, is := range r.running {
		if is {
			nodes = append(nodes, r.Tree.Node(i))
		}
	}
	return nodes
}

func (f *Frame) startedNodes() (nodes []eval.NodeInfo) {
	for _, t := range f.Ticks {
		if t.Started {
			nodes = append(nodes, t.Node)
		}
	}
	return nodes
}

// Outcome is a frame in the words of an expectation.
type Outcome struct {
	Status    string   `json:"status"`
	Running   []string `json:"running"`
	Halted    []string `json:"halted"`
	Started   []string `json:"started"`
	Signalled []string `json:"signalled"`
}

// Outcome returns the latest frame's.
func (r *Run) Outcome() Outcome {
	names := func(nodes []eval.NodeInfo) (names []string) {
		for _, n := range innermost(nodes) {
			if label := record.Label(n); !slices.Contains(names, label) {
				names = append(names, label)
			}
		}
		return names
	}
	f := &r.current
	return Outcome{f.Status.String(), names(r.runningNodes()), names(f.Halted), names(f.startedNodes()), f.Signalled}
}

// Variables returns the agent's as a script would write them.
func (r *Run) Variables() map[string]string {
	values := map[string]string{}
	for _, v := range r.Tree.Variables() {
		values[v.Path] = r.stage.format(r.stage.chunk.Variable(v, 0))
	}
	return values
}
