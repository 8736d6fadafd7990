package eval

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"reflect"
	"slices"
	"sync"

	"github.com/thicket/thicket/internal/tree/migrate"
)

// derived is what is worked out from a program when it is first needed, on whichever goroutine.
type derived struct {
	once        sync.Once
	outline     *migrate.Outline
	fingerprint string
	text        func() string

	mu    sync.Mutex
	plans []*migrate.Plan // the latest that lead to this program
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
func (p *program) describe() (o *migrate.Outline, fingerprint string) {
	type written struct {
		line []byte
		hash string
	}
	o, sum, specs := &migrate.Outline{Masks: p.masks, Literals: map[string]string{}}, sha256.New(), map[*spec]written{}
	for _, n := range p.Nodes {
		info := NodeInfo{n}
		w, ok := specs[n.Spec]
		if !ok {
			params := info.Params()
			if w.line = fmt.Appendf(nil, "%q %d %s\n", info.Type(), len(n.Children), params); params != "" {
				w.hash = fmt.Sprintf("%x", sha256.Sum256([]byte(params)))[:12]
				if outlineOf(n, "").Active != 0 {
					o.Literals[w.hash] = params
				}
			}
			specs[n.Spec] = w
		}
		sum.Write(w.line)
		o.Nodes = append(o.Nodes, outlineOf(n, w.hash))
	}
	o.Columns = p.outlineColumns(sum)
	_, _ = fmt.Fprintln(sum, p.masks)
	return o, fmt.Sprintf("%x", sum.Sum(nil)[:16])
}

func outlineOf(n *Instr, params string) migrate.Node {
	node := migrate.Node{Type: n.Spec.Kind.Name, Parent: NodeInfo{n}.Parent(), Label: n.Spec.Name, Params: params}
	if leaf, ok := n.op.(action); ok {
		node.Type = string(n.Spec.Kind.Category) + " " + node.Type
		node.Active, node.Entered = leaf.ledger()
	} else if n.Spec.Call != nil {
		node.Type += " " + n.Spec.Call.Name
	}
	if _, ok := n.op.(measured); ok && n.Args[0].Variable == nil {
		node.Amount = new(int64)
		if literal := n.Args[0].Literal; literal.IsValid() {
			*node.Amount = literal.Int()
		}
	}
	return node
}

func (p *program) outlineColumns(sum io.Writer) []migrate.Column {
	columns := make([]migrate.Column, len(p.Columns))
	for i, col := range p.Columns {
		if col.variable == nil {
			columns[i] = migrate.Column{Owner: col.owner.Index, Slot: col.Slot, Name: col.param}
			_, _ = fmt.Fprintln(sum, col.owner.Index)
		}
	}
	for _, a := range p.alarms {
		columns[a.deadlines.Column].Alarm = true
	}
	for _, v := range p.base.Variables() {
		columns[v.column] = migrate.Column{Owner: v.Subtree, Name: v.Name, Path: v.Path, Variable: true, World: v.World, Squad: v.Squad}
	}
	return columns
}

// keptPlans is how many versions of a tree can be on their way to one new one without a plan being made twice.
const keptPlans = 4

func (p *program) planFrom(old *program) *migrate.Plan {
	d, from := p.described(), old.described().outline
	d.mu.Lock()
	defer d.mu.Unlock()
	if i := slices.IndexFunc(d.plans, func(known *migrate.Plan) bool { return known.From == from }); i >= 0 {
		return d.plans[i]
	}
	made := migrate.NewPlan(from, d.outline)
	for i, source := range made.Sources {
		col := p.Columns[i]
		switch {
		case source == migrate.None:
		case old.Columns[source].typ != col.typ:
			made.Sources[i] = migrate.None
		case col.variable != nil && !equalValues(old.Columns[source].variable.Initial, col.variable.Initial):
			made.Defaults[i] = old.Columns[source].variable.Initial
		}
	}
	d.plans = append(d.plans[max(len(d.plans)+1-keptPlans, 0):], made)
	return made
}

func equalValues(a, b reflect.Value) bool { return reflect.DeepEqual(a.Interface(), b.Interface()) }

// Outline returns the outline as a save holds it.
func (t *Tree) Outline() string { return t.program.described().text() }
