package main

import (
	"cmp"
	"maps"
	"regexp"
	"slices"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/internal/base/jsontree"
	"github.com/thicket/thicket/internal/host"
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
	own, err := d.load(catalog, tree)
	if err = cmp.Or(err, scriptErr); err != nil {
		return nil, err
	}
	types, err := nodeTypes(catalog)
	if err != nil {
		return nil, err
	}
	cast, err := castOf(d.tree, func(n bt.NodeInfo) bool {
		return types[n.Type()].BuiltIn && (n.Category() != bt.Action || !own(n.Type()))
	})
	if err != nil {
		return nil, err
	}
	d.script.fit(cast)
	d.rehearse(newStage(catalog, d.tree))
	d.stage = newStage(catalog, d.tree)
	return d, d.script.result()
}

// Without a catalog, nothing says that a game has a leaf of its own by one of these names, which release 1 left free.
// A script's entry for one says so: always for the first two, and for the rest if the tree does not load otherwise.
var onceFree = []string{"Succeed", "Fail", "Check", "Signal", "If", "States", "When", "Limit", "Token"}

// load also returns which built-in types' names it has taken for the game's.
func (d *dryRun) load(catalog *bt.Catalog, file userPath) (own func(typeName string) bool, first error) {
	standIns := d.standIns()
	if d.Catalog == "" {
		standIns.Guess = guessCategory
	}
	for _, names := range [][]string{onceFree[:2], onceFree} {
		own = func(name string) bool {
			return d.Catalog == "" && d.script != nil && d.script.entries[name] != nil && slices.Contains(names, name)
		}
		var err error
		if d.tree, err = host.WithStandIns(catalog, standIns, own, d.next).Load(file.split()); err == nil {
			return own, nil
		}
		first = cmp.Or(first, file.explain(err))
	}
	return nil, first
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
