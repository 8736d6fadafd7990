package eval

import (
	"cmp"

	"github.com/thicket/thicket/internal/tree/evidence"
	"github.com/thicket/thicket/internal/tree/expr"
)

// NewToken returns the op of a Token node.
func (c *Compiler) NewToken(n *Instr, pool Param[string], count Param[int], per *Formula) Op {
	t := &token{node: n, index: len(c.tokens), pool: pool, count: count, per: per, claims: Reserve[claim](c), waited: Reserve[int64](c)}
	c.tokens = append(c.tokens, t)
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
	outer  []*token // the Token nodes above it, nearest first
	last   bool     // no Token node is ticked after it
	claims Memory[claim]
	waited Memory[int64] // frames since the agent was first refused; 0 if it does not wait
}

// claim is what an agent last asked for. Saves hold it, so do not rename its fields.
type claim struct {
	Key   poolKey
	Count int64
	Made  bool
	Since int64 // frames since it was last refused; 0 if it does not wait
	// Gap is the frames that it last took to ask again, and Absence the last gap of more than leeway.
	Gap, Absence int64
	Misses       int64 // of this wait; see noteAnswers
}

// leeway is how many frames before and after an agent is due back a token may lie idle for it.
const leeway = 30

// steady reports whether an agent asks in every frame, so that a token which is dealt to it will be used.
func (c *claim) steady() bool { return c.Gap <= 1 && c.Since <= 1 }

// due reports whether a waiting agent is about to ask again. Each miss doubles how early it is expected, since a token that
// is held for long seldom comes free just before it asks. One that must get an outer token first may be as late.
func (c *claim) due(nested bool) bool {
	early, late := min(c.Absence/6, leeway)<<min(c.Misses, 16), int64(leeway)
	if nested {
		late = max(late, early)
	}
	return c.steady() || c.Gap <= leeway && c.Since <= 2*c.Gap || c.Absence > 0 && c.Since >= c.Absence-early && c.Since <= c.Absence+late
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
		admitted = admitted.Or(won)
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

// noteAnswers starts the wait of those who were refused, and ends that of the winners at every node that names the pool.
func (t *token) noteAnswers(e *Evaluator, asked, won Mask) {
	c := e.Chunk
	claims, waited := t.claims.In(c), t.waited.In(c)
	for _, row := range e.Rows(asked) {
		own := &claims[row]
		if own.Since > leeway {
			switch {
			case t.outer != nil && c.lines[t.outer[0].index].had.Has(row): // others may be in its way at both tokens
				own.Misses += 2
			case !own.due(false):
				own.Misses = max(own.Misses-1, 0)
			case c.dealer.poolOf(own.Key).first.age == c.dealer.age(c.turn, row): // on time, and its turn
				own.Misses++
			}
			own.Absence = own.Since
		}
		own.Gap, own.Since = cmp.Or(own.Since, own.Gap), 0
		waited[row] = max(waited[row], 1)
	}
	for _, node := range c.Program.tokens {
		for _, row := range e.Rows(won) {
			if own := &node.claims.In(c)[row]; own.Key == claims[row].Key {
				own.Since, own.Misses, node.waited.In(c)[row] = 0, 0, 0
			}
		}
	}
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
	taken := dealer.take(c, t, e.Rows(wanting.Minus(won)))
	c.lines[t.index].got = c.lines[t.index].got.Or(taken)
	return won.Or(taken)
}

func (t *token) claimsToo(c *Chunk, row Row, key poolKey) bool {
	own := &t.claims.In(c)[row]
	return own.Made && own.Key == key
}

// Share makes an agent whose running child has been put under the node ask at its next tick.
func (t *token) Share(edit *Transfer, n *Instr, agents Mask) (restart Mask) { //nolint:unparam // the interface asks for it
	edit.ShareOut(n, agents)
	for _, row := range edit.Rows(agents.Minus(edit.Was[n.Index])) {
		t.claims.In(edit.Chunk)[row], t.waited.In(edit.Chunk)[row] = claim{}, 0
	}
	return Mask{}
}

// linkTokens finds which are nested. It also lets other chunks have their turn early, where a tree is sure to go through its nodes in order.
func (p *program) linkTokens() {
	var last *token
	inOrder := true
	for _, t := range p.tokens {
		for above := t.node.parent; above != nil; above = above.parent {
			if outer, ok := above.op.(*token); ok {
				t.outer = append(t.outer, outer)
			}
			inOrder = inOrder && !above.Revisits
		}
		if last == nil || t.node.Index > last.node.Index {
			last = t
		}
	}
	if last != nil {
		last.last = inOrder
	}
}
