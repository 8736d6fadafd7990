package record

import (
	"fmt"
	"path"
	"reflect"
	"strings"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/internal/base/geom"
	"github.com/thicket/thicket/internal/tree/eval"
	"github.com/thicket/thicket/internal/tree/evidence"
	"github.com/thicket/thicket/internal/tree/model"
	"github.com/thicket/thicket/internal/world"
)

const (
	mostHolders = 5
	mostFields  = 6
)

// Name returns what people know an entity by.
func Name(w *world.World, e donburi.Entity) string {
	if !w.Alive(e) {
		return "none"
	}
	if name := world.Find(w, e, components.Name); name != nil && *name != "" {
		return *name
	}
	return fmt.Sprintf("entity %d", e.Id())
}

// Describe writes the value that a pointer points to, for people.
func Describe(w *world.World, pointer any) string {
	return named(w, evidence.Display(reflect.ValueOf(pointer).Elem()))
}

func named(w *world.World, text string) string {
	return evidence.Named(text, func(id uint64) string { return Name(w, donburi.Entity(id)) })
}

// noteComponents gives a game's own condition, which says nothing itself, the values of the components that it names.
func (l *log) noteComponents(node int, agents eval.Mask) {
	info := l.chunk.Tree.Node(node)
	if info.Category() != model.Condition {
		return
	}
	var list [eval.ChunkSize]eval.Row
	for _, row := range agents.Rows(&list) {
		var values []string
		for _, need := range info.Needs() {
			if c, ok := need.(donburi.IComponentType); ok && c.Id() != components.Target.Id() && c.Id() != components.Position.Id() {
				values = append(values, fieldsOf(l.world, l.chunk.Entities[row], c)...)
			}
		}
		if len(values) > 0 && !strings.Contains(info.Params(), `"expr"`) { // an expression tells its own values
			l.Note(row, evidence.Fact{Kind: evidence.Reason, Node: node, Text: strings.Join(values[:min(len(values), mostFields)], ", ")})
		}
	}
}

func fieldsOf(w *world.World, e donburi.Entity, c donburi.IComponentType) (fields []string) {
	entry := w.Lookup(e)
	if entry == nil {
		return nil
	}
	for _, held := range entry.Archetype().ComponentTypes() { // since a need only wraps its component
		if held.Id() != c.Id() {
			continue
		}
		v := reflect.NewAt(held.Typ(), entry.Component(held)).Elem()
		if v.Kind() != reflect.Struct {
			return []string{held.Name() + " " + evidence.Display(v)}
		}
		for i := range min(v.NumField(), mostFields) {
			fields = append(fields, held.Name()+"."+v.Type().Field(i).Name+" "+evidence.Display(v.Field(i)))
		}
	}
	return fields
}

// settle finishes the facts with what only the world's goroutine may read.
func settle(w *world.World, facts []evidence.Fact) {
	for i, f := range facts {
		if f.Kind == evidence.Denied {
			facts[i] = evidence.Fact{Kind: evidence.Reason, Node: f.Node, Text: denial(w, f)}
		} else {
			facts[i].Text = named(w, f.Text)
		}
	}
}

func denial(w *world.World, f evidence.Fact) string {
	var list [eval.ChunkSize]eval.Row
	var names []string
	count := 0
	for _, c := range w.Chunks {
		for _, row := range c.State.Holders(f.Text, f.Entity).Rows(&list) {
			if count++; count <= mostHolders {
				names = append(names, Name(w, c.Entities[row]))
			}
		}
	}
	if count > mostHolders {
		names = append(names, fmt.Sprintf("%d more", count-mostHolders))
	}
	if count == 0 {
		return "no token is free"
	}
	return "no token is free; held by " + strings.Join(names, ", ")
}

// situation says what the stock conditions go by.
func situation(w *world.World, e donburi.Entity) string {
	target := world.Find(w, e, components.Target)
	if target == nil {
		return ""
	}
	if !w.Alive(target.Entity) {
		return "It has no target."
	}
	if at, ok := w.PositionOf(e); ok {
		return fmt.Sprintf("Its target is %s, %.1f away.", Name(w, target.Entity), geom.Length(geom.Sub(target.Position, at)))
	}
	return "Its target is " + Name(w, target.Entity) + "."
}

// Field is one of a struct's, for people.
type Field struct {
	Path  string `json:"path"`
	Value string `json:"value"`
}

// OwnFields lists those of an entity's components that are the game's own structs, such as the object of a plain game.
func OwnFields(w *world.World, e donburi.Entity, most int) (fields []Field) {
	entry := w.Lookup(e)
	if entry == nil {
		return nil
	}
	for _, held := range entry.Archetype().ComponentTypes() {
		if held.Typ().Kind() != reflect.Struct || isStock(held.Typ()) {
			continue
		}
		v := reflect.NewAt(held.Typ(), entry.Component(held)).Elem()
		for _, field := range reflect.VisibleFields(v.Type()) {
			if value, err := v.FieldByIndexErr(field.Index); err == nil && field.IsExported() && !field.Anonymous && len(fields) < most {
				fields = append(fields, Field{held.Name() + "." + field.Name, named(w, evidence.Display(value))})
			}
		}
	}
	return fields
}

func isStock(t reflect.Type) bool {
	stock := reflect.TypeFor[components.TargetData]().PkgPath()
	return t.PkgPath() == stock || strings.HasPrefix(t.PkgPath(), path.Dir(stock)+"/internal/") || t == reflect.TypeFor[components.Vec2]()
}
