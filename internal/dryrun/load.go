package dryrun

import (
	"io/fs"
	"maps"
	"regexp"
	"slices"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/internal/base/jsontree"
	"github.com/thicket/thicket/internal/jsonfile"
	"github.com/thicket/thicket/internal/tree/eval"
)

var conditionName = regexp.MustCompile(`^C[0-9]+$`)

func guessCategory(typeName string) bt.Category {
	if conditionName.MatchString(typeName) {
		return bt.Condition
	}
	return bt.Action
}

// Options says how to run.
type Options struct {
	// Catalog has the game's node types. Without one, a leaf called C and digits is a condition, and any other an action.
	Catalog *bt.Catalog
	// TPS counts unless the script has its own.
	TPS  float64
	Seed uint64
}

// Within these, the longest script fits the clock, and a frame is longer than the timers' tolerance.
const (
	MinTPS     = 0.001
	MaxTPS     = 100_000
	DefaultTPS = 60
)

// Load returns a run that has yet to be given a script.
func Load(options Options, folder fs.FS, tree string) (*Run, error) {
	r := &Run{options: options}
	standIns := r.standIns()
	if options.Catalog == nil {
		r.options.Catalog, standIns.Guess = ecs.NewCatalog(), guessCategory
	}
	loaded, err := (*bt.Catalog)(standIns.Catalog(r.catalog())).Load(folder, tree)
	if err != nil {
		return nil, err
	}
	r.Tree = (*eval.Tree)(loaded)
	r.cast, err = castOf(r.Tree)
	return r, err
}

func (r *Run) catalog() *eval.Catalog { return (*eval.Catalog)(r.options.Catalog) }

// Parts lists what a script must play, in the order of the tree.
func (r *Run) Parts() []Part { return r.cast.parts }

// KeyOf returns the key of the entry that a part takes before that of its type.
func (r *Run) KeyOf(p Part) string { return r.cast.keyOf(p) }

// Role returns the category of a type that is played, or else "".
func (r *Run) Role(typeName string) bt.Category { return r.cast.roles[typeName] }

// Follow starts the run afresh with a script, or returns all that is wrong with that. Later problems are added to the file's.
func (r *Run) Follow(file *jsonfile.File) (err error) {
	if r.script, err = newScript(file); err != nil {
		return err
	}
	if tps := r.script.number(file.Root, tpsKey, MinTPS, MaxTPS); tps != nil {
		r.options.TPS = numberOf(tps)
	}
	r.script.fit(r.cast)
	r.rehearse(newStage(r.catalog(), r.Tree))
	r.stage, r.running, r.posted = newStage(r.catalog(), r.Tree), make([]bool, r.Tree.Len()), nil
	r.current, r.clock, r.evaluator = Frame{Number: -1}, Frame{}, eval.NewEvaluator(host{Run: r})
	r.evaluator.Observer = host{Run: r}
	return file.Result()
}

// rehearse finds the names and values that are wrong, before the first frame is shown.
func (r *Run) rehearse(on *stage) {
	for _, frame := range slices.Sorted(maps.Keys(r.script.cues)) {
		c := r.script.cues[frame]
		if r.perform(on, c); c.expect.Get("variables") != nil && c.expect.Get("variables").Kind == jsontree.Object {
			r.assign(on, c.expect.Get("variables"))
			r.warnOfNulls(on, c.expect.Get("variables"))
		}
		r.warnOfNulls(on, c.set)
	}
}

// warnOfNulls keeps a test from seeming to set or expect what it does not.
func (r *Run) warnOfNulls(on *stage, values *jsontree.Value) {
	for _, v := range values.Items {
		pointer, err := on.find(v.Key)
		if _, holdsAny := pointer.(*any); err == nil && !holdsAny && (on.omits(v, pointer) || holdsNull(v)) {
			r.script.Warn(v, "%q: null counts as omitted; write the value that is meant", v.Key)
		}
	}
}

func holdsNull(v *jsontree.Value) bool {
	return slices.ContainsFunc(v.Items, func(item *jsontree.Value) bool { return item.Kind == jsontree.Null || holdsNull(item) })
}
