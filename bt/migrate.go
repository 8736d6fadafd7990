package bt

import (
	"reflect"
	"slices"
	"time"

	"github.com/thicket/thicket/internal/tree/model"
	"github.com/thicket/thicket/internal/tree/value"
)

// migration takes agents from one version of a tree to another. A node that both have keeps its running state and its
// memory, and a variable its value, unless that is still a default which has changed.
type migration struct {
	From, To *Tree
}

func (m migration) plan() *plan { return m.To.program.planFrom(m.From.program) }

// Heir returns the node of To that a node of From has become, or false if it is gone.
func (m migration) Heir(node int) (int, bool) {
	heir := m.plan().old.match[node]
	return heir, heir != none
}

// NewNeeds calls found for each need of a leaf or a scoring function that From did not have in that node.
func (m migration) NewNeeds(found func(node NodeInfo, need Need)) {
	for i, old := range m.plan().edited.match {
		node := NodeInfo{m.To.program.nodes[i]}
		for _, need := range node.needs() {
			if old == none || !slices.Contains(m.From.Node(old).needs(), need) {
				found(node, need)
			}
		}
	}
}

// Board gives their new defaults to the world-wide variables that still hold their old ones.
func (m migration) Board(board *Board) {
	for i, old := range m.plan().defaults {
		if col := m.To.program.columns[i]; old.IsValid() && col.scope() == model.WorldScope {
			if cell, err := board.declare(col.variable); err == nil {
				renew(reflect.ValueOf(cell).Index(0), old, col.variable.Initial)
			}
		}
	}
}

func renew(cell, old, initial reflect.Value) (renewed bool) {
	if renewed = equalValues(cell, old); renewed {
		value.Copy(cell, initial)
	}
	return renewed
}

// succession is the trees that an agent has on either side of a migration, for their starting values: those of a kind,
// and of [Tree.With]. Either may be nil.
type succession = struct{ Before, After *Tree }

// Chunk returns a chunk of To with the agents of a chunk of From, in the same rows. Dismiss the rest.
// heirs is by row, or nil. unreadable lists the nodes of From whose memory is lost. To's world-wide variables must fit the board.
func (m migration) Chunk(old *Chunk, board *Board, now time.Duration, heirs []succession, unreadable ...int) (*Chunk, rest) {
	p := m.To.program
	c := &Chunk{
		program: p, masks: make([]Mask, p.masks), columns: make([]any, len(p.columns)), lulls: make([]lull, len(p.alarms)),
		present: old.present, free: old.free, sleepers: old.sleepers, mailbox: old.mailbox, resumed: old.resumed, results: old.results,
	}
	t := &transfer{plan: m.plan(), before: old, chunk: c, now: now, unreadable: unreadable}
	t.moveColumns(board, heirs)
	t.moveRunning()
	t.moveSleep()
	for row, view := range old.views {
		c.show(Row(row), view)
	}
	old.present, old.views, old.mailbox = Mask{}, nil, mailbox{}
	return c, t
}

// transfer is one chunk on its way to an edited tree.
type transfer struct {
	*plan
	before, chunk *Chunk
	now           time.Duration
	unreadable    []int
	// By new node: the agents that were running it, or else a leaf below it; and those that it could go on running.
	was, busy, possible []Mask
	renewed             []renewal       // by new column; nil if no variable has taken a new default
	alarms              []time.Duration // by row: when the old tree would have woken a sleeper
	list                [ChunkSize]Row
}

func (t *transfer) rows(set Mask) []Row { return set.Rows(&t.list) }

func (t *transfer) moveColumns(board *Board, heirs []succession) {
	c := t.chunk
	for i, col := range c.program.columns {
		var err error
		if source := t.sources[i]; source != none && !col.shared() {
			c.columns[i] = t.before.columns[source]
		} else if c.columns[i], err = c.newColumn(board, board.declare, col); err != nil {
			panic("thicket: " + err.Error())
		}
	}
	varied := slices.ContainsFunc(heirs, func(s succession) bool { return s.Before.varies() || s.After.varies() })
	for i, col := range c.program.columns {
		switch {
		case col.variable == nil || col.shared():
		case col.owner == nil && varied:
			t.renewOwn(i, heirs)
		case t.sources[i] == none || t.defaults[i].IsValid():
			t.renewOwn(i, nil)
		}
	}
	for i, col := range c.program.columns { // last, since an agent's own variable names its squad
		if col.shared() && t.defaults[i].IsValid() {
			t.renewShared(i)
		}
	}
}

// renewOwn gives a variable its new starting value wherever it is new, or still has its old one.
func (t *transfer) renewOwn(column int, heirs []succession) {
	k, old := t.chunk.program.columns[column].variable, t.defaults[column]
	changed := old.IsValid()
	if !changed {
		old = k.Initial
	}
	var last succession
	was, now, differs := old, k.Initial, changed
	for _, row := range t.rows(t.chunk.present) {
		if heirs != nil && heirs[row] != last {
			last = heirs[row]
			was, now = last.Before.startOf(k, old), last.After.startOf(k, k.Initial)
			differs = !equalValues(was, now)
		}
		if t.sources[column] == none {
			value.Copy(t.chunk.cell(column, row), now)
		} else if differs && renew(t.chunk.cell(column, row), was, now) {
			t.noteRenewed(column, Mask{}.With(row), was)
		}
	}
}

// renewShared takes a variable that has its new default for one that another agent, or Board, has renewed.
func (t *transfer) renewShared(column int) {
	k := t.chunk.program.columns[column].variable
	if k.Scope == model.WorldScope {
		if equalValues(t.chunk.cell(column, 0), k.Initial) {
			t.noteRenewed(column, t.chunk.present, t.defaults[column])
		}
		return
	}
	for _, row := range t.rows(t.chunk.present) {
		if cell := t.chunk.cell(column, row); renew(cell, t.defaults[column], k.Initial) || equalValues(cell, k.Initial) {
			t.noteRenewed(column, Mask{}.With(row), t.defaults[column])
		}
	}
}

// renewal is the agents whose variable has taken a new default, and the old one, unless that differed among them.
type renewal struct {
	agents Mask
	old    reflect.Value
}

func (t *transfer) noteRenewed(column int, agents Mask, old reflect.Value) {
	if t.renewed == nil {
		t.renewed = make([]renewal, len(t.chunk.columns))
	}
	r := &t.renewed[column]
	if !r.agents.Empty() && (!old.CanInt() || !r.old.CanInt() || r.old.Int() != old.Int()) {
		old = reflect.Value{}
	}
	*r = renewal{r.agents.Or(agents), old}
}

// moveSleep wakes the agents that slept only because a tick would have changed nothing, since now it might.
func (t *transfer) moveSleep() {
	c := t.chunk
	if c.asleep.Empty() || t.unchanged && len(t.unreadable) == 0 && t.renewed == nil {
		return
	}
	var drowsy Mask
	for _, a := range c.program.alarms {
		if a.sleeps {
			drowsy = drowsy.Or(c.masks[a.node])
		}
	}
	for _, row := range t.rows(c.asleep) {
		if c.alarms[row] != t.alarms[row] { // the host has put it to sleep
			continue
		}
		if c.wake(row); drowsy.Has(row) {
			alarm := never
			for _, a := range c.program.alarms {
				if c.masks[a.node].Has(row) {
					alarm = min(alarm, a.deadlines.in(c)[row])
				}
			}
			c.sleepUntil(row, alarm)
		}
	}
}

// rest is the actions that a migration could not carry over.
type rest = interface {
	Agents() Mask
	Dismiss(e *Evaluator)
}

// lost returns the agents for which an old node was running, and is no longer.
func (t *transfer) lost(old int) Mask {
	if n := t.old.match[old]; n != none {
		return t.before.masks[old].Minus(t.chunk.masks[n].And(t.was[n]))
	}
	return t.before.masks[old]
}

// Agents returns those for which a leaf, or a node with hooks, was running, and is no longer.
func (t *transfer) Agents() (agents Mask) {
	for old, children := range t.old.children {
		if len(children) == 0 || t.from.Nodes[old].Active != 0 {
			agents = agents.Or(t.lost(old))
		}
	}
	return agents
}

// Dismiss halts what a migration has left behind, and then calls its Exit hooks. The Observer is told of From's nodes.
func (t *transfer) Dismiss(e *Evaluator) {
	for _, exit := range []bool{false, true} {
		for _, i := range t.innermostFirst {
			node := t.from.Nodes[i]
			owed := [...]int{node.Active, node.Entered}[mark(exit)]
			leaf, ok := t.before.program.nodes[i].op.(action)
			if !ok || owed == 0 || t.lost(i).And(t.before.masks[owed]).Empty() {
				continue
			}
			var state any
			if column := t.memoryOf(i, 0); column != none && !slices.Contains(t.unreadable, i) {
				state = t.before.columns[column]
			}
			host := t.before
			if borrowed, ok := leaf.(formerLeaf); ok {
				leaf, host = borrowed.revive(t, i)
			}
			torn := e.begin(host)
			leaf.dismiss(e, exit, t.lost(i).And(t.before.masks[owed]), state)
			e.end(torn)
		}
	}
	for i := len(t.from.Nodes) - 1; i >= 0 && e.Observer != nil; i-- {
		if lost := t.lost(i); !lost.Empty() {
			e.Observer.Halted(i, lost)
		}
	}
}
