package dryrun

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/internal/base/jsontree"
	"github.com/thicket/thicket/internal/base/simd"
	"github.com/thicket/thicket/internal/base/suggest"
	"github.com/thicket/thicket/internal/tree/eval"
	"github.com/thicket/thicket/internal/tree/expr"
)

// stage is the world of a dry run: one agent, and an entity for each name that is used. All have every component.
type stage struct {
	catalog    *eval.Catalog
	chunk      *eval.Chunk
	variables  map[string]eval.VariableInfo
	types      map[string]reflect.Type // of components
	names      []string                // of entities, from 1
	components map[held]reflect.Value
}

type held struct {
	entity    expr.ID
	component string
}

const self expr.ID = 1

func newStage(catalog *eval.Catalog, tree *eval.Tree) *stage {
	s := &stage{catalog: catalog, variables: map[string]eval.VariableInfo{}, types: catalog.Components(), names: []string{"self"}, components: map[held]reflect.Value{}}
	s.chunk, _ = eval.NewChunk(tree, &eval.Board{}, 1) // an empty board refuses nothing
	s.chunk.Add(tree)
	for _, v := range tree.Variables() {
		if s.variables[v.Path] = v; v.World || v.Squad {
			s.variables[v.Name] = v
		}
	}
	return s
}

func (s *stage) named(name string) expr.ID {
	if name != "" && !slices.Contains(s.names, name) {
		s.names = append(s.names, name)
	}
	return expr.ID(slices.Index(s.names, name) + 1)
}

func (s *stage) component(e expr.ID, name string, t reflect.Type) reflect.Value {
	if ours := map[string]*expr.Component{expr.Target.Name: expr.Target, expr.Position.Name: expr.Position}[name]; ours != nil && s.types[name] != t {
		if t = s.types[name]; t == nil || t.Size() < ours.Type.Size() { // a game has given the name to a component of its own
			name, t = "\x00"+name, ours.Type
		}
	}
	if _, ok := s.components[held{e, name}]; !ok {
		s.components[held{e, name}] = reflect.New(t).Elem()
	}
	return s.components[held{e, name}]
}

func (s *stage) target() *donburi.Entity {
	return simd.At[donburi.Entity](s.component(self, expr.Target.Name, expr.Target.Type).Addr().UnsafePointer(), 0)
}

// find returns a pointer to a variable, to "target", or to a field such as Health.HP, target.Health.HP or player.Position.
func (s *stage) find(path string) (pointer any, err error) {
	if v, ok := s.variables[path]; ok {
		return s.chunk.Variable(v, 0), nil
	}
	steps, e := strings.Split(path, "."), self
	switch {
	case path == "target":
		return s.target(), nil
	case s.types[steps[0]] != nil && !s.namesEntity(steps):
	case len(steps) == 1 || s.types[steps[1]] == nil:
		known := slices.Concat(slices.Sorted(maps.Keys(s.variables)), slices.Sorted(maps.Keys(s.types)))
		hint := suggest.Hint(steps[0], known)
		if len(steps) > 1 && hint == "" {
			if hint = suggest.Hint(steps[1], known); hint == "" {
				hint = "; a game's own components need its --catalog"
			}
		}
		return nil, errors.New("there is no such variable or component" + hint)
	case steps[0] != "target":
		e, steps = s.named(steps[0]), steps[1:]
	default:
		if *s.target() == donburi.Null {
			*s.target() = donburi.Entity(s.named("target"))
		}
		e, steps = expr.ID(*s.target()), steps[1:]
	}
	return fieldOf(s.component(e, steps[0], s.types[steps[0]]), steps)
}

// namesEntity tells Weapon.Position, where an entity is called Weapon, from Home.Position, which is a field.
func (s *stage) namesEntity(steps []string) bool {
	if len(steps) == 1 || s.types[steps[1]] == nil {
		return false
	}
	_, err := fieldOf(reflect.New(s.types[steps[0]]).Elem(), steps[:2])
	return err != nil
}

func fieldOf(v reflect.Value, steps []string) (pointer any, err error) {
	for i, step := range steps[1:] {
		var names []string
		for j := 0; v.Kind() == reflect.Struct && j < v.NumField(); j++ {
			names = append(names, v.Type().Field(j).Name)
		}
		if expr.KindOf(v.Type()) == expr.Point {
			step = strings.ToUpper(step)
		}
		if !slices.Contains(names, step) || !v.FieldByName(step).CanSet() {
			return nil, fmt.Errorf("%s has no field %q%s", steps[i], step, suggest.Hint(step, names))
		}
		v = v.FieldByName(step)
	}
	return v.Addr().Interface(), nil
}

// omits reports whether v is a null that is no value of what pointer points to.
func (s *stage) omits(v *jsontree.Value, pointer any) bool {
	return v.Kind == jsontree.Null && s.parse(v, reflect.New(reflect.TypeOf(pointer).Elem()).Interface()) != nil
}

// parse reads a value into what pointer points to. An entity is its name, and "" or null is none.
func (s *stage) parse(v *jsontree.Value, pointer any) error {
	if v.Kind == jsontree.Null && expr.KindOf(reflect.TypeOf(pointer).Elem()) == expr.Entity {
		v = jsontree.NewString("")
	}
	e, isEntity := pointer.(*donburi.Entity)
	if !isEntity {
		return s.catalog.ParseValue(v.Compact(), pointer)
	}
	var name string
	err := s.catalog.ParseValue(v.Compact(), &name)
	*e = donburi.Entity(s.named(name))
	return err
}

// format is the reverse of parse.
func (s *stage) format(pointer any) string {
	switch p := pointer.(type) {
	case *donburi.Entity:
		return s.format(&ecs.Ref{Entity: *p})
	case *ecs.Ref:
		if p.Name == "" && p.Entity != donburi.Null && int(p.Entity) <= len(s.names) {
			pointer = &s.names[p.Entity-1]
		}
	}
	text, _, err := s.catalog.FormatValue(pointer)
	if err != nil {
		return fmt.Sprint(reflect.ValueOf(pointer).Elem())
	}
	return text
}

func (s *stage) Own(c *expr.Component, _ *simd.Set, rows []uint8) (*simd.Pointers, bool) {
	found := new(simd.Pointers)
	s.Others(c, rows, &[eval.ChunkSize]expr.ID{self}, found)
	return found, true
}

func (s *stage) Others(c *expr.Component, _ []uint8, entities *[eval.ChunkSize]expr.ID, into *simd.Pointers) {
	if into[0] = nil; entities[0] != 0 {
		into[0] = s.component(entities[0], c.Name, c.Type).Addr().UnsafePointer()
	}
}

func (*stage) Self(uint8) expr.ID { return self }

func (s *stage) Resolve(ref expr.Ref) expr.ID { return cmp.Or(s.named(ref.Name), ref.Entity) }

func (*stage) Living(_ []uint8, from *simd.Pointers, offset uintptr, into *[eval.ChunkSize]expr.ID) {
	into[0] = *simd.At[expr.ID](from[0], offset)
}
