package ecs

import (
	"reflect"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
)

// stagedChunk is saved agents whose tree has not changed, so that they go on where they were.
type stagedChunk struct {
	tree   *bt.Tree
	state  *bt.Chunk
	paced  bool
	agents []savedAgent
}

func (l *loader) readChunks() {
	for n := l.Count(); n > 0 && l.Err == nil; n-- {
		var header savedChunk
		l.Require(l.Value(&header))
		tree, agents := l.tree(header.Tree), readAll[savedAgent](&l.Reader)
		if l.Require(len(agents) > 0 && len(agents) <= header.Capacity && header.Capacity <= bt.ChunkSize) {
			l.readChunk(tree, header, agents)
		}
	}
}

func (l *loader) readChunk(tree *knownTree, header savedChunk, agents []savedAgent) {
	var state *bt.Chunk
	if header.Fingerprint == tree.fingerprint {
		state, _ = bt.NewChunk(tree.Tree, &l.board, header.Capacity) // readBoard has tried it
		if !l.Require(state.UnmarshalBinary([]byte(header.State)) == nil && state.Agents().Count() == len(agents)) {
			return
		}
	}
	state = l.readMemory(state, len(agents))
	m := migrants{variables: map[string]reflect.Value{}}
	for n := l.Count(); n > 0 && l.Err == nil; n-- {
		path := l.Text()
		if values, ok := l.readVariable(tree, path, len(agents)); ok {
			m.variables[path] = values
		}
	}
	if state == nil {
		m.entities = make([]donburi.Entity, len(agents))
		for i, agent := range agents {
			if agent.Held {
				m.entities[i] = agent.Entity
			}
		}
		l.migrants, l.restarted[tree.Name()] = append(l.migrants, m), true
		return
	}
	var buffer [bt.ChunkSize]bt.Row
	for path, values := range m.variables {
		for i, row := range state.Agents().Rows(&buffer) {
			cell(state, tree.variables[path], row).Set(values.Index(i))
		}
	}
	l.chunks = append(l.chunks, stagedChunk{tree.Tree, state, header.Paced, agents})
}

// readMemory fills in the nodes' memory. It returns nil if state is nil, or a leaf's state has changed its type.
func (l *loader) readMemory(state *bt.Chunk, agents int) *bt.Chunk {
	var buffer [bt.ChunkSize]bt.Row
	var columns []reflect.Value
	count := l.Count()
	if state != nil {
		_, columns = memoryOf(state)
		l.Require(count == len(columns))
	}
	for i := 0; i < count && l.Err == nil; i++ {
		if state == nil {
			l.Skip(agents)
		} else if !l.List(columns[i].Type().Elem(), agents, rowsOf(columns[i], state.Agents().Rows(&buffer))) {
			state = nil
		}
	}
	return state
}
