package main

import (
	"maps"
	"regexp"
	"slices"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/internal/base/jsontree"
	"github.com/thicket/thicket/internal/tree/eval"
)

var conditionName = regexp.MustCompile(`^C[0-9]+$`)

func guessCategory(typeName string) bt.Category {
	if conditionName.MatchString(typeName) {
		return bt.Condition
	}
	return bt.Action
}

// newDryRun returns a run that is ready to play, or all that is wrong with its tree or else its script.
func newDryRun(flags dryRunFlags, tree, script userPath) (*dryRun, error) {
	d := &dryRun{dryRunFlags: flags}
	var scriptErr, err error
	d.script, scriptErr = openScript(script)
	catalog := ecs.NewCatalog()
	if flags.Catalog != "" {
		if catalog, err = catalogWith(flags.Catalog); err != nil {
			return nil, err
		}
	}
	standIns := d.standIns()
	if flags.Catalog == "" {
		standIns.Guess = guessCategory
	}
	known := (*eval.Catalog)(catalog)
	loaded, err := (*bt.Catalog)(standIns.Catalog(known)).Load(tree.split())
	if err != nil {
		return nil, tree.explain(err)
	}
	d.tree = (*eval.Tree)(loaded)
	if scriptErr != nil {
		return nil, scriptErr
	}
	types, err := nodeTypes(catalog)
	if err != nil {
		return nil, err
	}
	cast, err := castOf(d.tree, func(n eval.NodeInfo) bool { return types[n.Type()].BuiltIn })
	if err != nil {
		return nil, err
	}
	d.script.fit(cast)
	d.rehearse(newStage(known, d.tree))
	d.stage = newStage(known, d.tree)
	return d, d.script.result()
}

// rehearse finds the names and values that are wrong, before the first frame is shown.
func (d *dryRun) rehearse(on *stage) {
	for _, frame := range slices.Sorted(maps.Keys(d.script.cues)) {
		c := d.script.cues[frame]
		if d.perform(on, c); c.expect.Get("variables") != nil && c.expect.Get("variables").Kind == jsontree.Object {
			d.assign(on, c.expect.Get("variables"))
			d.warnOfNulls(on, c.expect.Get("variables"))
		}
		d.warnOfNulls(on, c.set)
	}
}

// warnOfNulls keeps a test from seeming to set or expect what it does not.
func (d *dryRun) warnOfNulls(on *stage, values *jsontree.Value) {
	for _, v := range values.Items {
		pointer, err := on.find(v.Key)
		if _, holdsAny := pointer.(*any); err == nil && !holdsAny && (on.omits(v, pointer) || holdsNull(v)) {
			d.script.note(v, true, "%q: null counts as omitted; write the value that is meant", v.Key)
		}
	}
}

func holdsNull(v *jsontree.Value) bool {
	return slices.ContainsFunc(v.Items, func(item *jsontree.Value) bool { return item.Kind == jsontree.Null || holdsNull(item) })
}
