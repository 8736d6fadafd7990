package saves

import (
	"fmt"
	"reflect"
	"slices"
	"sync"

	"github.com/thicket/thicket/internal/tree/eval"
	"github.com/thicket/thicket/internal/world/codec"
)

// listCarried leaves out values whose type no variable has since a reload, which nothing could receive.
func (s *saver) listCarried() (all []savedValue, err error) {
	for i, c := range s.world.Chunks {
		variables := sync.OnceValue(c.Tree.Variables)
		c.State.EachCarried(func(row eval.Row, place int, pointer any) {
			at := slices.IndexFunc(variables(), func(v eval.VariableInfo) bool { return v.Type == reflect.TypeOf(pointer).Elem() })
			if at < 0 || err != nil {
				return
			}
			w, path := codec.Writer{Entity: s.number}, variables()[at].Path
			if failed := w.Value(pointer); failed != nil {
				err = fmt.Errorf("tree %q: an event's value for variable %q: %w", c.Tree.Name(), path, failed)
			}
			all = append(all, savedValue{i, int(row), place, path, string(w.Bytes)})
		})
	}
	return all, err
}

// readCarried follows the chunks. A value goes the way of its variable, whose loss the report tells of.
func (l *Loader) readCarried() {
	types := map[*eval.Tree]map[string]reflect.Type{}
	for _, saved := range l.clock.Carried {
		if !l.Require(saved.Chunk >= 0 && saved.Chunk < len(l.chunks) && saved.Row >= 0 && saved.Row < eval.ChunkSize) {
			return
		}
		c := l.chunks[saved.Chunk]
		if types[c.From] == nil {
			types[c.From] = map[string]reflect.Type{}
			for _, v := range c.From.Variables() {
				types[c.From][v.Path] = v.Type
			}
		}
		if typ := types[c.From][saved.Variable]; typ != nil {
			r, pointer := codec.Reader{Bytes: []byte(saved.Value), Entity: l.entityFor}, reflect.New(typ).Interface()
			if r.Value(pointer) && r.Err == nil {
				l.Require(c.state.AddCarried(eval.Row(saved.Row), saved.Place, pointer))
			}
		}
	}
}
