package live

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/internal/base/jsontree"
	"github.com/thicket/thicket/internal/tree/eval"
	"github.com/thicket/thicket/internal/tree/evidence"
	"github.com/thicket/thicket/internal/world"
	"github.com/thicket/thicket/internal/world/record"
)

// Values are written out on the game's goroutine, so long ones are left out.
const (
	maxEntries  = 200
	maxText     = 4096
	maxRecorded = 64 // variables in the timeline
)

type variableView struct {
	Path  string `json:"path"`
	Type  string `json:"type"`
	Doc   string `json:"doc"`
	Value string `json:"value"`
	// Summary says that Value only describes the value, and is not what a file would hold.
	Summary bool `json:"summary"`
}

func show(w *world.World, catalog *eval.Catalog, path string, pointer any) variableView {
	view, v := variableView{Path: path}, reflect.ValueOf(pointer).Elem()
	if kind := v.Kind(); (kind == reflect.Slice || kind == reflect.Map) && v.Len() > maxEntries {
		_, view.Type, _ = catalog.FormatValue(reflect.New(v.Type()).Interface())
		view.Value, view.Summary = fmt.Sprintf("%d entries", v.Len()), true
		return view
	}
	var err error
	if view.Value, view.Type, err = catalog.FormatValue(pointer); err != nil {
		view.Value, view.Summary = "not shown: "+err.Error(), true
		// Such as NaN, or one particular entity. fmt would follow other types round a cycle for ever.
		if evidence.Flat(v.Type()) || v.Kind() == reflect.Slice && evidence.Flat(v.Type().Elem()) {
			view.Value = record.Describe(w, pointer)
		}
	}
	if len(view.Value) > maxText {
		view.Value, view.Summary = strings.ToValidUTF8(view.Value[:maxText], "")+"…", true
	}
	return view
}

func (s *session) ownVariables() []variableView {
	c, row, ok := s.world.Locate(s.world.Selected)
	if !ok {
		return nil
	}
	var list []variableView
	for _, v := range c.Tree.Variables() {
		if !v.World {
			view := show(s.world, s.catalog, v.Path, c.State.Variable(v, row))
			view.Doc = v.Doc
			list = append(list, view)
		}
	}
	return list
}

func (s *session) worldVariables() []variableView {
	var list []variableView
	values := s.world.Board.Values()
	for _, name := range slices.Sorted(maps.Keys(values)) {
		list = append(list, show(s.world, s.catalog, name, values[name]))
	}
	return list
}

type setRequest struct {
	Agent string `json:"agent"` // empty for a world-wide variable
	Path  string `json:"path"`
	Value string `json:"value"`
}

func (s *session) set(r setRequest) (done, error) {
	pointer, err := s.variable(r.Agent, r.Path)
	if err != nil {
		return done{}, err
	}
	_, typeName, _ := s.catalog.FormatValue(reflect.New(reflect.TypeOf(pointer).Elem()).Interface())
	if typeName == "number" || typeName == "int" {
		n, err := strconv.ParseFloat(strings.TrimSpace(r.Value), 64)
		if err != nil || math.IsNaN(n-n) {
			return done{}, fmt.Errorf("%q is not a number; write one such as 3 or 1.5", r.Value)
		} else if !json.Valid([]byte(r.Value)) { // such as .5 or +1
			r.Value = strconv.FormatFloat(n, 'f', -1, 64)
		}
	}
	if err = s.checkNames(r.Value, pointer); err == nil {
		err = s.catalog.ParseValue(r.Value, pointer)
	}
	if syntax := (*jsontree.Error)(nil); errors.As(err, &syntax) {
		example, _, _ := s.catalog.FormatValue(pointer)
		err = fmt.Errorf("this is not a value of type %s; write one such as %.60s", typeName, example)
	}
	return done{}, err
}

// checkNames refuses a name that no entity has, which would only make leaves fail without a word.
func (s *session) checkNames(text string, pointer any) (err error) {
	var refs []ecs.Ref
	switch pointer.(type) {
	case *ecs.Ref:
		refs = make([]ecs.Ref, 1)
		err = s.catalog.ParseValue(text, &refs[0])
	case *[]ecs.Ref:
		err = s.catalog.ParseValue(text, &refs)
	}
	for _, ref := range refs {
		if _, found := s.game.Resolve(ref); !found && ref.Name != "" {
			return fmt.Errorf("no entity is called %q", ref.Name)
		}
	}
	return err
}

func (s *session) variable(agent, path string) (pointer any, err error) {
	if agent == "" {
		if pointer = s.world.Board.Values()[path]; pointer == nil {
			return nil, fmt.Errorf("the world has no variable %q", path)
		}
		return pointer, nil
	}
	e, err := s.entity(agent)
	if err != nil {
		return nil, err
	}
	if c, row, ok := s.world.Locate(e); ok {
		for _, v := range c.Tree.Variables() {
			if v.Path == path && !v.World {
				return c.State.Variable(v, row), nil
			}
		}
	}
	return nil, fmt.Errorf("the agent has no variable %q", path)
}

// history reads an agent's flat variables in every frame, and writes out only those that have changed.
type history struct {
	world     *world.World
	catalog   *eval.Catalog
	tree      *eval.Tree
	variables []eval.VariableInfo
	seen      []reflect.Value
	samples   []record.Sample // spans share it, so it is replaced and never changed
}

func (h *history) read(c *world.Chunk, row eval.Row) []record.Sample {
	fresh := h.tree != c.Tree
	if fresh {
		h.tree = c.Tree
		h.variables = slices.DeleteFunc(h.tree.Variables(), func(v eval.VariableInfo) bool { return !evidence.Flat(v.Type) })
		h.variables = h.variables[:min(len(h.variables), maxRecorded)]
		h.seen, h.samples = nil, make([]record.Sample, len(h.variables))
		for _, v := range h.variables {
			h.seen = append(h.seen, reflect.New(v.Type).Elem())
		}
	}
	shared := !fresh
	for i, v := range h.variables {
		pointer := c.State.Variable(v, row)
		if now := reflect.ValueOf(pointer).Elem(); fresh || !now.Equal(h.seen[i]) {
			if shared {
				h.samples, shared = slices.Clone(h.samples), false
			}
			h.seen[i].Set(now)
			shown := show(h.world, h.catalog, v.Path, pointer)
			h.samples[i] = record.Sample{Path: v.Path, Type: shown.Type, World: v.World, Value: shown.Value}
			if v.World {
				h.samples[i].Path = v.Name
			}
		}
	}
	return h.samples
}
