package bt

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"sync"
)

// outline is as much of a compiled tree as it takes to carry its agents over to an edited one. Saves hold it as JSON,
// so add fields but do not rename them.
type outline struct {
	Nodes   []outlineNode // depth first
	Masks   int
	Columns []outlineColumn
	// Literals holds the params of actions that have hooks, by their hashes.
	Literals map[string]string `json:",omitempty"`
}

type outlineNode struct {
	Type   string // with the category of a leaf, or the name of a subtree
	Parent int
	Label  string `json:",omitempty"`
	Params string `json:",omitempty"` // a hash
	// Amount is a literal duration or count, which the node's memory depends on.
	Amount *int64 `json:",omitempty"`
	// Active and Entered are an action's masks, or 0.
	Active, Entered int `json:",omitempty"`
}

func (n outlineNode) isCall() bool { return strings.HasPrefix(n.Type, "Subtree ") }

func (n outlineNode) isAction() bool { return strings.HasPrefix(n.Type, string(Action)+" ") }

// outlineColumn is a node's memory, or else a variable.
type outlineColumn struct {
	Owner int    // a node, or -1
	Slot  int    `json:",omitempty"`
	Alarm bool   `json:",omitempty"` // it holds deadlines that wake the agent
	Name  string `json:",omitempty"` // of a variable, or of the param whose results it holds
	Path  string `json:",omitempty"`
	// Variable tells a variable with no name from memory.
	Variable, World, Squad bool `json:",omitempty"`
}

// sharedAs returns what a variable of a squad or the world is known by, wherever it is declared, or "".
func (col outlineColumn) sharedAs() string {
	switch {
	case col.World:
		return "\x00" + col.Name
	case col.Squad:
		return "\x01" + col.Name
	}
	return ""
}

// derived is what is worked out from a program when it is first needed, on whichever goroutine.
type derived struct {
	once        sync.Once
	outline     *outline
	fingerprint string
	text        func() string

	mu    sync.Mutex
	plans []*plan // the latest that lead to this program
}

func (p *program) described() *derived {
	d := &p.derived
	d.once.Do(func() {
		d.outline, d.fingerprint = p.describe()
		d.text = sync.OnceValue(func() string {
			text, _ := json.Marshal(d.outline) // which has nothing that could fail
			return string(text)
		})
	})
	return d
}

// describe writes each node's params once, however often its subtree is called.
func (p *program) describe() (o *outline, fingerprint string) {
	type written struct {
		line []byte
		hash string
	}
	o, sum, specs := &outline{Masks: p.masks, Literals: map[string]string{}}, sha256.New(), map[*spec]written{}
	for _, n := range p.nodes {
		info := NodeInfo{n}
		w, ok := specs[n.spec]
		if !ok {
			params := info.Params()
			if w.line = fmt.Appendf(nil, "%q %d %s\n", info.Type(), len(n.children), params); params != "" {
				w.hash = fmt.Sprintf("%x", sha256.Sum256([]byte(params)))[:12]
				if outlineOf(n, "").Active != 0 {
					o.Literals[w.hash] = params
				}
			}
			specs[n.spec] = w
		}
		sum.Write(w.line)
		o.Nodes = append(o.Nodes, outlineOf(n, w.hash))
	}
	o.Columns = p.outlineColumns(sum)
	_, _ = fmt.Fprintln(sum, p.masks)
	return o, fmt.Sprintf("%x", sum.Sum(nil)[:16])
}

func outlineOf(n *instr, params string) outlineNode {
	node := outlineNode{Type: n.spec.Kind.Name, Parent: NodeInfo{n}.Parent(), Label: n.spec.Name, Params: params}
	if leaf, ok := n.op.(action); ok {
		node.Type = string(n.spec.Kind.Category) + " " + node.Type
		node.Active, node.Entered = leaf.ledger()
	} else if n.spec.Call != nil {
		node.Type += " " + n.spec.Call.Name
	}
	if _, ok := n.op.(measured); ok && n.args[0].variable == nil {
		node.Amount = new(int64)
		if literal := n.args[0].literal; literal.IsValid() {
			*node.Amount = literal.Int()
		}
	}
	return node
}

func (p *program) outlineColumns(sum io.Writer) []outlineColumn {
	columns := make([]outlineColumn, len(p.columns))
	for i, col := range p.columns {
		if col.variable == nil {
			columns[i] = outlineColumn{Owner: col.owner.index, Slot: col.slot, Name: col.param}
			_, _ = fmt.Fprintln(sum, col.owner.index)
		}
	}
	for _, a := range p.alarms {
		columns[a.deadlines.column].Alarm = true
	}
	for _, v := range p.base.Variables() {
		columns[v.column] = outlineColumn{Owner: v.Subtree, Name: v.Name, Path: v.Path, Variable: true, World: v.World, Squad: v.Squad}
	}
	return columns
}
