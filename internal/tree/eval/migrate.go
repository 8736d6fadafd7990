package eval

import (
	"reflect"
	"slices"
	"time"

	"github.com/thicket/thicket/internal/tree/migrate"
	"github.com/thicket/thicket/internal/tree/model"
	"github.com/thicket/thicket/internal/tree/value"
)

// Migration takes agents from one version of a tree to another. A node that both have keeps its running state and its
// memory, and a variable its value, unless that is still a default which has changed.
type Migration struct {
	From, To *Tree
}

func (m Migration) plan() *migrate.Plan { return m.To.program.planFrom(m.From.program) }

// Heir returns the node of To that a node of From has become, or false if it is gone.
func (m Migration) Heir(node int) (int, bool) {
	heir := m.plan().Old.Match[node]
	return heir, heir != migrate.None
}

// NewNeeds calls found for each need of a leaf or a scoring function that From did not have in that node.
func (m Migration) NewNeeds(found func(node NodeInfo, need Need)) {
	for i, old := range m.plan().Edited.Match {
		node := NodeInfo{m.To.program.Nodes[i]}
		for _, need := range node.Needs() {
			if old == migrate.None || !slices.Contains(m.From.Node(old).Needs(), need) {
				found(node, need)
			}
		}
	}
}

// Board gives their new defaults to the world-wide variables that still hold their old ones.
func (m Migration) Board(board *Board) {
	for i, old := range m.plan().Defaults {
		if col := m.To.program.Columns[i]; old.IsValid() && col.scope() == model.WorldScope {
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

// Succession is the trees that an agent has on either side of a migration, for their starting values: those of a kind,
// and of [Tree.With]. Either may be nil.
type Succession struct{ Before, After *Tree }

// Chunk returns a chunk of To with the agents of a chunk of From, in the same rows. Dismiss the rest.
// heirs is by row, or nil. unreadable lists the nodes of From whose memory is lost. To's world-wide variables must fit the board.
func (m Migration) Chunk(old *Chunk, board *Board, now time.Duration, heirs []Succession, unreadable ...int) (*Chunk, *Transfer) {
	p := m.To.program
	c := &Chunk{
		Program: p, Masks: make([]Mask, p.masks), columns: make([]any, len(p.Columns)), deadlineCaches: make([]deadlineCache, len(p.alarms)),
		present: old.present, free: old.free, sleepers: old.sleepers, mailbox: old.mailbox, resumed: old.resumed, results: old.results,
	}
	t := &Transfer{Plan: m.plan(), Before: old, Chunk: c, Now: now, unreadable: unreadable}
	t.moveColumns(board, heirs)
	t.moveRunning()
	t.moveSleep()
	for row, view := range old.views {
		c.show(Row(row), view)
	}
	old.present, old.views, old.mailbox = Mask{}, nil, mailbox{}
	return c, t
}

// Transfer is one chunk on its way to an edited tree.
type Transfer struct {
	*migrate.Plan
	Before, Chunk *Chunk
	Now           time.Duration
	unreadable    []int
	// By new node: the agents that were running it, or else a leaf below it; and those that it could go on running.
	Was, Busy, Possible []Mask
	renewed             []renewal       // by new column; nil if no variable has taken a new default
	alarms              []time.Duration // by row: when the old tree would have woken a sleeper
	list                [ChunkSize]Row
}

func (t *Transfer) Rows(set Mask) []Row { return set.Rows(&t.list) }

func (t *Transfer) moveColumns(board *Board, heirs []Succession) {
	c := t.Chunk
	for i, col := range c.Program.Columns {
		var err error
		if source := t.Sources[i]; source != migrate.None && !col.shared() {
			c.columns[i] = t.Before.columns[source]
		} else if c.columns[i], err = c.newColumn(board, board.declare, col); err != nil {
			panic("thicket: " + err.Error())
		}
	}
	varied := slices.ContainsFunc(heirs, func(s Succession) bool { return s.Before.varies() || s.After.varies() })
	for i, col := range c.Program.Columns {
		switch {
		case col.variable == nil || col.shared():
		case col.owner == nil && varied:
			t.renewOwn(i, heirs)
		case t.Sources[i] == migrate.None || t.Defaults[i].IsValid():
			t.renewOwn(i, nil)
		}
	}
	for i, col := range c.Program.Columns { // last, since an agent's own variable names its squad
		if col.shared() && t.Defaults[i].IsValid() {
			t.renewShared(i)
		}
	}
}

// renewOwn gives a variable its new starting value wherever it is new, or still has its old one.
func (t *Transfer) renewOwn(column int, heirs []Succession) {
	k, old := t.Chunk.Program.Columns[column].variable, t.Defaults[column]
	changed := old.IsValid()
	if !changed {
		old = k.Initial
	}
	var last Succession
	was, now, differs := old, k.Initial, changed
	for _, row := range t.Rows(t.Chunk.present) {
		if heirs != nil && heirs[row] != last {
			last = heirs[row]
			was, now = last.Before.startOf(k, old), last.After.startOf(k, k.Initial)
			differs = !equalValues(was, now)
		}
		if t.Sources[column] == migrate.None {
			value.Copy(t.Chunk.Cell(column, row), now)
		} else if differs && renew(t.Chunk.Cell(column, row), was, now) {
			t.noteRenewed(column, Mask{}.With(row), was)
		}
	}
}

// renewShared takes a variable that has its new default for one that another agent, or Board, has renewed.
func (t *Transfer) renewShared(column int) {
	k := t.Chunk.Program.Columns[column].variable
	if k.Scope == model.WorldScope {
		if equalValues(t.Chunk.Cell(column, 0), k.Initial) {
			t.noteRenewed(column, t.Chunk.present, t.Defaults[column])
		}
		return
	}
	for _, row := range t.Rows(t.Chunk.present) {
		if cell := t.Chunk.Cell(column, row); renew(cell, t.Defaults[column], k.Initial) || equalValues(cell, k.Initial) {
			t.noteRenewed(column, Mask{}.With(row), t.Defaults[column])
		}
	}
}

// renewal is the agents whose variable has taken a new default, and the old one, unless that differed among them.
type renewal struct {
	agents Mask
	old    reflect.Value
}

func (t *Transfer) noteRenewed(column int, agents Mask, old reflect.Value) {
	if t.renewed == nil {
		t.renewed = make([]renewal, len(t.Chunk.columns))
	}
	r := &t.renewed[column]
	if !r.agents.Empty() && (!old.CanInt() || !r.old.CanInt() || r.old.Int() != old.Int()) {
		old = reflect.Value{}
	}
	*r = renewal{r.agents.Or(agents), old}
}

// moveSleep wakes the agents that slept only because a tick would have changed nothing, since now it might.
func (t *Transfer) moveSleep() {
	c := t.Chunk
	if c.asleep.Empty() || t.Unchanged && len(t.unreadable) == 0 && t.renewed == nil {
		return
	}
	var drowsy Mask
	for _, a := range c.Program.alarms {
		if a.sleeps {
			drowsy = drowsy.Or(c.Masks[a.node])
		}
	}
	for _, row := range t.Rows(c.asleep) {
		if c.alarms[row] != t.alarms[row] { // the host has put it to sleep
			continue
		}
		if c.wake(row); drowsy.Has(row) {
			alarm := never
			for _, a := range c.Program.alarms {
				if c.Masks[a.node].Has(row) {
					alarm = min(alarm, a.deadlines.In(c)[row])
				}
			}
			c.sleepUntil(row, alarm)
		}
	}
}

// lost returns the agents for which an old node was running, and is no longer.
func (t *Transfer) lost(old int) Mask {
	if n := t.Old.Match[old]; n != migrate.None {
		return t.Before.Masks[old].Minus(t.Chunk.Masks[n].And(t.Was[n]))
	}
	return t.Before.Masks[old]
}

// Agents returns those for which a leaf, or a node with hooks, was running, and is no longer.
func (t *Transfer) Agents() (agents Mask) {
	for old, children := range t.Old.Children {
		if len(children) == 0 || t.From.Nodes[old].Active != 0 {
			agents = agents.Or(t.lost(old))
		}
	}
	return agents
}

// Dismiss halts what a migration has left behind, and then calls its Exit hooks. The Observer is told of From's nodes.
func (t *Transfer) Dismiss(e *Evaluator) {
	for _, exit := range []bool{false, true} {
		for _, i := range t.InnermostFirst {
			node := t.From.Nodes[i]
			owed := [...]int{node.Active, node.Entered}[Mark(exit)]
			leaf, ok := t.Before.Program.Nodes[i].op.(action)
			if !ok || owed == 0 || t.lost(i).And(t.Before.Masks[owed]).Empty() {
				continue
			}
			var state any
			if column := t.MemoryOf(i, 0); column != migrate.None && !slices.Contains(t.unreadable, i) {
				state = t.Before.columns[column]
			}
			host := t.Before
			if borrowed, ok := leaf.(formerLeaf); ok {
				leaf, host = borrowed.revive(t, i)
			}
			torn := e.begin(host)
			leaf.dismiss(e, exit, t.lost(i).And(t.Before.Masks[owed]), state)
			e.end(torn)
		}
	}
	for i := len(t.From.Nodes) - 1; i >= 0 && e.Observer != nil; i-- {
		if lost := t.lost(i); !lost.Empty() {
			e.Observer.Halted(i, lost)
		}
	}
}

// Migrate pairs two versions of a tree.
func Migrate(from, to *Tree) Migration { return Migration{from, to} }
