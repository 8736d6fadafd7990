package eval

import (
	"cmp"
	"fmt"
	"reflect"
	"unique"

	"github.com/thicket/thicket/internal/tree/value"
)

// Blackboard is somewhere that variables live: an [Agent], or a [Board] for world-wide ones.
// The agents and worlds of package ecs are blackboards too.
type Blackboard interface {
	place(writing bool) place
}

// place is either one agent seen from one scope, or a board.
type place struct {
	chunk   *Chunk
	scope   *scope
	row     Row
	writing bool // to the board
	board   *Board
}

// Agent is the blackboard of one row of a chunk. The zero Agent has no variables.
type Agent struct {
	chunk *Chunk
	scope *scope
	row   Row
	find  func(writing bool) *Agent // in place of the rest, for an agent that may not have started
}

func (a *Agent) place(writing bool) place {
	if a.find != nil {
		a = a.find(writing)
	}
	return place{chunk: a.chunk, scope: a.scope, row: a.row}
}

// Board holds one world's world-wide variables, and those of its squads. The zero Board is ready to use.
type Board struct {
	cells  map[string]any // each a slice of one element, to serve as a column of any chunk
	squads *squads        `rewind:"follow" save:"-"` // nil until a tree has a squad's variable
	drafts []draftCell    `rewind:"-" save:"-"`
}

func (b *Board) place(writing bool) place { return place{board: b, writing: writing} }

// Declare adds world-wide variables that the board lacks. It fails if it has one of them with another type.
func (b *Board) Declare(variables ...Variable) error {
	for _, v := range variables {
		if _, err := b.declare(v.declaration()); err != nil {
			return err
		}
	}
	return nil
}

// Values returns a pointer to each of the board's variables, by name.
func (b *Board) Values() map[string]any {
	values := make(map[string]any, len(b.cells))
	for name, cell := range b.cells {
		values[name] = reflect.ValueOf(cell).Index(0).Addr().Interface()
	}
	return values
}

// declare returns the variable's cell. The first declaration of a name sets its type and value.
func (b *Board) declare(k *key) (any, error) {
	name := k.Name.Value()
	if b.cells[name] == nil {
		b.Settle()
	}
	if b.cells[name] == nil {
		if cell := b.draftOf(k); cell != nil { // to which someone may still have a pointer
			b.keep(name, cell)
		} else {
			b.keep(name, newCell(k))
		}
	}
	if held := reflect.TypeOf(b.cells[name]).Elem(); held != k.Type {
		return nil, fmt.Errorf("world variable %q is a %s in this world, not a %s", name, held, k.Type)
	}
	return b.cells[name], nil
}

func newCell(k *key) any {
	cell := reflect.MakeSlice(reflect.SliceOf(k.Type), 1, 1)
	cell.Index(0).Set(value.Clone(k.Initial))
	return cell.Interface()
}

func (b *Board) keep(name string, cell any) {
	if b.cells == nil {
		b.cells = map[string]any{}
	}
	b.cells[name] = cell
}

// Slot is a key with its place in a program.
type Slot struct {
	*key
	Column int
	Rows   Row  // 0 if all agents have one value, and otherwise 255
	shared bool // by a squad or the world, as a private variable is that has been tied to such a one
}

// as returns the variable under the name that a subtree has for it.
func (v *Slot) as(k *key) *Slot { return &Slot{k, v.Column, v.Rows, v.shared} }

// scope is the variables that the nodes of one tree can name. Each call of a subtree has its own.
type scope struct {
	*document
	call      *Instr         // nil at the root
	prefix    string         // of its variables' paths
	calls     map[string]int // how often it has called each subtree so far
	variables []*Slot
	byName    map[unique.Handle[string]]*Slot // nil while there are few
}

// fewVariables are quicker searched than hashed.
const fewVariables = 32

func (s *scope) add(v *Slot) {
	if s.variables = append(s.variables, v); len(s.variables) <= fewVariables {
		return
	}
	unlisted := s.variables[len(s.variables)-1:]
	if s.byName == nil {
		s.byName, unlisted = map[unique.Handle[string]]*Slot{}, s.variables
	}
	for _, v := range unlisted {
		s.byName[v.Name] = cmp.Or(s.byName[v.Name], v)
	}
}

func (s *scope) find(name unique.Handle[string]) *Slot {
	if len(s.variables) > fewVariables {
		return s.byName[name]
	}
	for _, v := range s.variables {
		if v.Name == name {
			return v
		}
	}
	return nil
}

func (s *scope) names() []string {
	names := make([]string, len(s.variables))
	for i, v := range s.variables {
		names[i] = v.Name.Value()
	}
	return names
}

// Follow returns a blackboard that is looked up anew for each use.
func Follow(find func(writing bool) *Agent) *Agent { return &Agent{find: find} }
