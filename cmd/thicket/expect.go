package main

import (
	"reflect"
	"slices"
	"strings"

	"github.com/thicket/thicket/internal/base/jsontree"
	"github.com/thicket/thicket/internal/tree/eval"
)

// judge adds to the script's problems whatever the frame just ticked was expected to do, and has not.
func (d *dryRun) judge(expected *jsontree.Value) {
	f := d.current
	miss := func(at *jsontree.Value, what, got string) {
		d.script.fail(at, "frame %d: expected %s %s, got %s", f.number, what, at.Compact(), got)
	}
	if want := expected.Get("status"); want != nil && want.Text != f.status.String() {
		miss(want, "the status", `"`+f.status.String()+`"`)
	}
	var running, started []eval.NodeInfo
	for _, t := range f.ticks {
		if t.started {
			started = append(started, t.node)
		}
	}
	for i, is := range d.running {
		if is {
			running = append(running, d.tree.Node(i))
		}
	}
	for _, list := range []struct {
		key   string
		nodes []eval.NodeInfo
		whole bool
	}{{"running", running, true}, {"halted", f.halted, true}, {"started", started, false}} {
		if want := expected.Get(list.key); want != nil && !d.describes(textsOf(want), list.nodes, list.whole) {
			miss(want, list.key, labelsOf(innermost(list.nodes)))
		}
	}
	if want := expected.Get("signalled"); want != nil && !slices.Equal(textsOf(want), f.signalled) {
		miss(want, "the events", "["+strings.Join(f.signalled, ", ")+"]")
	}
	for _, want := range d.script.member(expected, "variables", jsontree.Object).Items {
		pointer, _ := d.stage.find(want.Key) // rehearse has seen to the errors
		if d.stage.omits(want, pointer) {
			continue
		}
		wanted := reflect.New(reflect.TypeOf(pointer).Elem()).Interface()
		if got := d.stage.format(pointer); d.stage.parse(want, wanted) == nil && got != d.stage.format(wanted) {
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
func (d *dryRun) describes(names []string, nodes []eval.NodeInfo, whole bool) bool {
	for _, name := range names {
		if !slices.ContainsFunc(nodes, func(n eval.NodeInfo) bool { return n.Name() == name || n.Type() == name }) {
			return false
		}
	}
	return !whole || !slices.ContainsFunc(innermost(nodes), func(n eval.NodeInfo) bool {
		for ; !slices.Contains(names, n.Name()) && !slices.Contains(names, n.Type()); n = d.tree.Node(n.Parent()) {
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
		labels[i] = nodeLabel(n.Type(), n.Name())
	}
	return "[" + strings.Join(labels, ", ") + "]"
}
