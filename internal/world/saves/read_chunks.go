package saves

import (
	"fmt"
	"reflect"

	"github.com/thicket/thicket/internal/tree/eval"
)

// stagedChunk is saved agents, in a chunk of the tree as it was then.
type stagedChunk struct {
	From, To   *eval.Tree
	state      *eval.Chunk
	unreadable []int // nodes whose memory no longer fits its type
	paced      bool
	agents     []savedAgent
}

func (l *Loader) readChunks() {
	for n := l.Count(); n > 0 && l.Err == nil; n-- {
		var header savedChunk
		l.Require(l.Value(&header))
		tree, agents := l.tree(header.Tree, header.Version), readAll[savedAgent](&l.Reader)
		if l.Require(len(agents) > 0 && len(agents) <= header.Capacity && header.Capacity <= eval.ChunkSize) {
			l.readChunk(tree, header, agents)
		}
	}
	if l.Err == nil {
		l.readCarried()
	}
}

func (l *Loader) readChunk(tree *knownTree, header savedChunk, agents []savedAgent) {
	c := stagedChunk{From: tree.former, To: tree.Tree, paced: header.Paced, agents: agents}
	if c.From == nil {
		c.From = c.To
	}
	var err error
	if c.state, err = eval.NewChunk(c.From, &l.board, header.Capacity); !l.Require(err == nil) {
		return
	}
	count := l.Count()
	if nodes, _ := memoryOf(c.state); tree.former == nil && (header.Fingerprint != tree.Fingerprint() || count != len(nodes)) {
		l.restart(&c, count)
	} else if l.Require(count == len(nodes) && c.state.UnmarshalBinary([]byte(header.State)) == nil && c.state.Agents().Count() == len(agents)) {
		l.readMemory(&c)
	}
	var buffer [eval.ChunkSize]eval.Row
	rows, variables := c.state.Agents().Rows(&buffer), ownVariables(c.From)
	for n := l.Count(); n > 0 && l.Err == nil; n-- {
		path := l.Text()
		values, ok := l.readVariable(variables, path, len(agents))
		if !ok {
			l.dropped[fmt.Sprintf("variable %q of tree %q", path, tree.Name())] = true
		}
		for i := 0; ok && i < len(rows); i++ {
			cell(c.state, variables[path], rows[i]).Set(values.Index(i))
		}
	}
	l.chunks = append(l.chunks, c)
}

// restart is for a tree that has changed since a save which does not describe it, so that its state means nothing.
func (l *Loader) restart(c *stagedChunk, columns int) {
	for range c.agents {
		c.state.Add(c.To)
	}
	for range columns {
		l.Skip(len(c.agents))
	}
	l.restarted[c.To.Name()] = true
}

func (l *Loader) readMemory(c *stagedChunk) {
	var buffer [eval.ChunkSize]eval.Row
	nodes, columns := memoryOf(c.state)
	for i, column := range columns {
		if !l.List(column.Type().Elem(), len(c.agents), rowsOf(column, c.state.Agents().Rows(&buffer))) {
			c.unreadable = append(c.unreadable, nodes[i].Index())
		}
	}
}

func cell(c *eval.Chunk, v eval.VariableInfo, row eval.Row) reflect.Value {
	return reflect.ValueOf(c.Variable(v, row)).Elem()
}
