package files

import (
	"maps"
	"net/http"
	"slices"

	"github.com/thicket/thicket/editor/internal/shape"
	"github.com/thicket/thicket/internal/dryrun"
	"github.com/thicket/thicket/internal/jsonfile"
	"github.com/thicket/thicket/internal/world/record"
)

const (
	// Of a test that the page steps through.
	mostShown = 20_000
	// beyond is how far past a test's end it is played, for more to be expected there.
	beyond = 600
)

func (o *overlay) dryRun(tree string) (*dryrun.Run, error) {
	return dryrun.Load(dryrun.Options{Catalog: o.folder.catalog, TPS: dryrun.DefaultTPS}, o, tree)
}

// prepare returns a run also if only its script is wrong.
func (o *overlay) prepare(test string) (run *dryrun.Run, script *jsonfile.File, err error) {
	tree, err := o.treeOf(test)
	if err == nil {
		run, err = o.dryRun(tree)
	}
	if err == nil {
		script, err = jsonfile.Open(o, test)
	}
	if err == nil {
		err = run.Follow(script)
	}
	return run, script, err
}

// performance is a test, frame by frame. Its Shape is nil if the tree does not load, and it has no Scenes if the script is wrong.
type performance struct {
	Shape  *shape.Tree `json:"shape"`
	Rows   []row       `json:"rows"`
	Frames int         `json:"frames"`
	Scenes []scene     `json:"scenes"`
}

// row is a part that the script plays.
type row struct {
	Key     string `json:"key"`
	Type    string `json:"type"`
	Role    string `json:"role"`
	Letters string `json:"letters"`
	Usual   string `json:"usual"`
}

// scene is what happens from one frame until the next scene.
type scene struct {
	dryrun.Outcome
	From   int               `json:"from"`
	Events []record.Event    `json:"events"`
	Values map[string]string `json:"values"`
}

func (f folder) play(r checkRequest) (p performance, _ error) {
	o, err := f.with(r.Changes)
	if err != nil {
		return p, err
	}
	run, _, wrong := o.prepare(r.File)
	if run == nil {
		return p, nil
	}
	p.Shape = shape.Of(run.Tree, nil)
	for _, part := range run.Parts() {
		if letters, _ := part.Letters(); !slices.ContainsFunc(p.Rows, func(r row) bool { return r.Key == run.KeyOf(part) }) {
			p.Rows = append(p.Rows, row{run.KeyOf(part), part.Type, string(part.Role), letters, string(part.Usual())})
		}
	}
	if wrong != nil {
		return p, nil //nolint:nilerr // the check reports it
	}
	p.Frames = run.Frames()
	for range min(p.Frames+beyond, mostShown) {
		frame := run.Step()
		now := scene{run.Outcome(), frame.Number, frame.Events, run.Variables()}
		if n := len(p.Scenes); n == 0 || !slices.Equal(p.Scenes[n-1].Events, now.Events) || !maps.Equal(p.Scenes[n-1].Values, now.Values) {
			p.Scenes = append(p.Scenes, now)
		}
	}
	return p, nil
}

type replayRequest struct {
	checkRequest
	// Paths is those of the nodes of the tree that the game ran.
	Paths []string          `json:"paths"`
	Ticks []dryrun.Recorded `json:"ticks"`
	From  uint64            `json:"from"`
}

func (f folder) replay(r replayRequest) (dryrun.Replay, error) {
	o, err := f.with(r.Changes)
	if err != nil {
		return dryrun.Replay{}, err
	}
	run, err := o.dryRun(r.File)
	if err != nil {
		return dryrun.Replay{}, err
	}
	if !slices.EqualFunc(shape.Of(run.Tree, nil).Nodes, r.Paths, func(n shape.Node, path string) bool { return n.Path == path }) {
		return dryrun.Replay{}, refusal{http.StatusConflict, "the game ran other nodes than " + r.File + " has now"}
	}
	return run.Replay(r.Ticks, r.From)
}
