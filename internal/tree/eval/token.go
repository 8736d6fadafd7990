package eval

import (
	"github.com/thicket/thicket/internal/tree/evidence"
	"github.com/thicket/thicket/internal/tree/expr"
)

// NewToken returns the op of a Token node.
func (c *Compiler) NewToken(n *Instr, pool Param[string], count Param[int], per *Formula) Op {
	t := &token{node: n, index: len(c.tokens), pool: pool, count: count, per: per, claims: Reserve[claim](c), waited: Reserve[int64](c)}
	c.tokens, c.paired = append(c.tokens, t), append(c.paired, t)
	return t
}

// token keeps all that there is to know in its agents' own memory, so saves, edits and removals need do nothing about it:
// an agent holds the token that it claims for as long as the node is running.
type token struct {
	node   *Instr
	index  int // in program.tokens
	pool   Param[string]
	count  Param[int]
	per    *Formula
	last   bool // no Token node is ticked after it
	claims Memory[claim]
	waited Memory[int64] // frames since the agent was first refused; 0 if it does not wait
}

// claim is what an agent last asked for. Saves hold it, so do not rename its fields.
type claim struct {
	Key   poolKey
	Count int64
	Made  bool
	// The rest is zero unless the agent waits. Since counts the frames since it asked, and Gap those between the last two times.
	Since, Gap int64
	Left       bool // it has slept, or had a tick without asking, since it asked
	Returned   bool // it had left before it asked, and so is likely to leave again
	Nested     bool // it held another token when it asked
}

type poolKey struct {
	Pool string
	Per  expr.ID
}

func (t *token) Tick(e *Evaluator, n *Instr, in Mask) (succeeded, running Mask) {
	q, gone := &e.Chunk.lines[t.index], in.And(e.dropped)
	asking, changed := t.claim(e, in.Minus(gone))
	q.got, q.had = q.got.Minus(changed), q.had.Minus(changed)
	admitted := asking.And(e.Masks[n.Index]).Minus(changed).Minus(q.evicted)
	if wanting := asking.Minus(admitted); !wanting.Empty() {
		won := t.obtain(e, wanting.Minus(q.evicted))
		t.noteAnswers(e, wanting, won)
		if !e.Subjects.Empty() {
			e.NoteFacts(n, wanting.Minus(won), func(row Row) evidence.Fact {
				own := t.claims.In(e.Chunk)[row]
				return evidence.Fact{Kind: evidence.Denied, Text: own.Key.Pool, Entity: uint64(own.Key.Per), Number: float64(own.Count)}
			})
		}
		admitted, q.refused = admitted.Or(won), q.refused.Or(wanting.Minus(won))
	}
	if t.last && !e.catchingUp {
		e.Chunk.dealer.Done(e.Chunk)
	}
	e.HaltNode(n.Children[0], in.Minus(admitted).Minus(gone))
	q.inside = admitted
	succeeded, running = e.TickNode(n.Children[0], admitted)
	q.inside = Mask{}
	return succeeded, running.Or(gone)
}

// claim notes what agents ask for. It returns those whose entity exists, and those that asked for something else before.
func (t *token) claim(e *Evaluator, in Mask) (asking, changed Mask) {
	var per *[ChunkSize]expr.ID
	if t.per != nil {
		per, in = e.Entities(t.per, in)
	} else if !t.pool.IsLiteral() {
		e.Active = e.Active.Or(in)
	}
	claims, waited, pools, counts := t.claims.In(e.Chunk), t.waited.In(e.Chunk), t.pool.In(e.Chunk), t.count.In(e.Chunk)
	var others maskBuilder
	for _, row := range e.Rows(in) {
		key, c := poolKey{Pool: pools.At(row)}, &claims[row]
		if per != nil {
			key.Per = per[row]
		}
		if c.Count = int64(counts.At(row)); !c.Made || c.Key != key {
			*c, waited[row] = claim{Key: key, Count: c.Count, Made: true}, 0
			others.add(row)
		}
	}
	return in, others.mask()
}

func (t *token) noteAnswers(e *Evaluator, asked, won Mask) {
	var nested Mask
	for _, q := range e.Chunk.lines {
		nested = nested.Or(q.inside)
	}
	claims, waited := t.claims.In(e.Chunk), t.waited.In(e.Chunk)
	for _, row := range e.Rows(asked) {
		c := &claims[row]
		if won.Has(row) {
			t.giveUpPlace(e.Chunk, row)
			continue
		}
		if c.Nested && c.Left { // its way back depends on the other token, and so varies
			c.Gap = max(c.Gap, c.Since)
		} else if c.Since > 0 {
			c.Gap = c.Since
		}
		waited[row], c.Since, c.Left, c.Returned, c.Nested = max(waited[row], 1), 0, false, c.Left, nested.Has(row)
	}
}

func (t *token) giveUpPlace(c *Chunk, row Row) {
	own := &t.claims.In(c)[row]
	*own, t.waited.In(c)[row] = claim{Key: own.Key, Count: own.Count, Made: own.Made}, 0
}

// obtain returns those of wanting that have a token already, or can take a free one.
func (t *token) obtain(e *Evaluator, wanting Mask) (won Mask) {
	c, dealer := e.Chunk, e.Chunk.dealer
	claims := t.claims.In(c)
	for _, other := range c.Program.tokens {
		q := &c.lines[other.index]
		sure := q.got.Or(q.inside)
		if other != t {
			sure = sure.Or(c.Masks[other.node.Index])
		}
		for _, row := range e.Rows(wanting.And(sure.Or(q.had))) {
			// One that the agent has given back in this tick is still there, but whoever waits comes first.
			if other.claimsToo(c, row, claims[row].Key) && (sure.Has(row) || !dealer.poolOf(claims[row].Key).awaited) {
				won = won.With(row)
			}
		}
	}
	taken := dealer.take(c, e.Rows(wanting.Minus(won)), claims)
	c.lines[t.index].got = c.lines[t.index].got.Or(taken)
	return won.Or(taken)
}

func (t *token) claimsToo(c *Chunk, row Row, key poolKey) bool {
	own := &t.claims.In(c)[row]
	return own.Made && own.Key == key
}

// exit notes the agents in the line whose tick did not ask.
func (t *token) exit(e *Evaluator, agents Mask) {
	if e.Chunk.lines != nil {
		q := &e.Chunk.lines[t.index]
		for _, row := range e.Rows(agents.And(q.waiting).Minus(q.refused)) {
			own := &t.claims.In(e.Chunk)[row]
			own.Left = t.waited.In(e.Chunk)[row] > 0
		}
	}
}

func (*token) enter(*Evaluator, Mask) {}

// Share makes an agent whose running child has been put under the node ask at its next tick.
func (t *token) Share(edit *Transfer, n *Instr, agents Mask) (restart Mask) { //nolint:unparam // the interface asks for it
	edit.ShareOut(n, agents)
	for _, row := range edit.Rows(agents.Minus(edit.Was[n.Index])) {
		t.claims.In(edit.Chunk)[row], t.waited.In(edit.Chunk)[row] = claim{}, 0
	}
	return Mask{}
}

// markLastToken lets other chunks have their turn early, where a tree is sure to go through its nodes in order.
func (p *program) markLastToken() {
	var last *token
	for _, t := range p.tokens {
		for above := t.node.parent; above != nil; above = above.parent {
			if above.Revisits {
				return
			}
		}
		if last == nil || t.node.Index > last.node.Index {
			last = t
		}
	}
	if last != nil {
		last.last = true
	}
}
