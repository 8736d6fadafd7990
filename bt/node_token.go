package bt

import (
	"github.com/thicket/thicket/internal/tree/evidence"
	"github.com/thicket/thicket/internal/tree/expr"
	"github.com/thicket/thicket/internal/tree/model"
)

// Token runs its child only while the agent holds one of the world's count tokens of a pool, and otherwise fails.
// Finishing, a halt or removal gives the token back, at the end of the frame. The agent that has waited longest gets the next,
// also if it asks only now and then. An agent holds at most one token of a pool, for all its nodes that name it.
// If agents that hold tokens wait for each other's for a second or so, the one that has waited least loses its own.
func Token[N Int](pool string, count N, child Node) Node {
	return tokenType.node(tokenParams{Pool: Lit(pool), Count: paramOf[int](count)}, child)
}

// TokenPer is a [Token] whose pool has count tokens for each entity, such as for each target. E is ecs.Ref.
// It fails while the entity is absent.
func TokenPer[E any, N Int](pool string, count N, per Param[E], child Node) Node {
	return tokenType.node(tokenParams{Lit(pool), paramOf[int](count), entityParam{untypedParam{arg: per.written()}}}, child)
}

type tokenParams struct {
	Pool  Param[string] `required:"true" doc:"The name of the tokens, which all trees of a world share."`
	Count Param[int]    `default:"1" min:"0" doc:"How many agents may hold one at a time."`
	Per   entityParam   `read:"demand" doc:"An entity, such as the expression target, for each of which there are count tokens."`
}

var tokenType = define("Token", Decorator, "Runs its child only while the agent holds one of a few tokens. Agents take turns.",
	func(c *compiler, n *instr, p *tokenParams) op {
		t := &token{
			node: n, index: len(c.tokens), pool: p.Pool, count: p.Count, per: c.entityFormula(n, "per", p.Per.binding),
			claims: reserve[claim](c), waited: reserve[int64](c),
		}
		c.tokens, c.paired = append(c.tokens, t), append(c.paired, t)
		return t
	}).reviewed(func(r review) outlook {
	if r.IsZero(1) {
		r.Warn(0, "this child can never run: there are 0 tokens")
		return model.Fails
	}
	return r.OrFails()
})

// token keeps all that there is to know in its agents' own memory, so saves, edits and removals need do nothing about it:
// an agent holds the token that it claims for as long as the node is running.
type token struct {
	node   *instr
	index  int // in program.tokens
	pool   Param[string]
	count  Param[int]
	per    *formula
	last   bool // no Token node is ticked after it
	claims memory[claim]
	waited memory[int64] // frames since the agent was first refused; 0 if it does not wait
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

func (t *token) tick(e *Evaluator, n *instr, in Mask) (succeeded, running Mask) {
	q, gone := &e.chunk.lines[t.index], in.And(e.dropped)
	asking, changed := t.claim(e, in.Minus(gone))
	q.got, q.had = q.got.Minus(changed), q.had.Minus(changed)
	admitted := asking.And(e.masks[n.index]).Minus(changed).Minus(q.evicted)
	if wanting := asking.Minus(admitted); !wanting.Empty() {
		won := t.obtain(e, wanting.Minus(q.evicted))
		t.noteAnswers(e, wanting, won)
		if !e.subjects.Empty() {
			e.testify(n, wanting.Minus(won), func(row Row) evidence.Fact {
				own := t.claims.in(e.chunk)[row]
				return evidence.Fact{Kind: evidence.Denied, Text: own.Key.Pool, Entity: uint64(own.Key.Per), Number: float64(own.Count)}
			})
		}
		admitted, q.refused = admitted.Or(won), q.refused.Or(wanting.Minus(won))
	}
	if t.last && !e.catchingUp {
		e.chunk.dealer.Done(e.chunk)
	}
	e.halt(n.children[0], in.Minus(admitted).Minus(gone))
	q.inside = admitted
	succeeded, running = e.tick(n.children[0], admitted)
	q.inside = Mask{}
	return succeeded, running.Or(gone)
}

// claim notes what agents ask for. It returns those whose entity exists, and those that asked for something else before.
func (t *token) claim(e *Evaluator, in Mask) (asking, changed Mask) {
	var per *[ChunkSize]expr.ID
	if t.per != nil {
		per, in = e.entities(t.per, in)
	} else if !t.pool.isLiteral() {
		e.restless = e.restless.Or(in)
	}
	claims, waited, pools, counts := t.claims.in(e.chunk), t.waited.in(e.chunk), t.pool.in(e.chunk), t.count.in(e.chunk)
	var others maskBuilder
	for _, row := range e.rows(in) {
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
	for _, q := range e.chunk.lines {
		nested = nested.Or(q.inside)
	}
	claims, waited := t.claims.in(e.chunk), t.waited.in(e.chunk)
	for _, row := range e.rows(asked) {
		c := &claims[row]
		if won.Has(row) {
			t.giveUpPlace(e.chunk, row)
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
	own := &t.claims.in(c)[row]
	*own, t.waited.in(c)[row] = claim{Key: own.Key, Count: own.Count, Made: own.Made}, 0
}

// obtain returns those of wanting that have a token already, or can take a free one.
func (t *token) obtain(e *Evaluator, wanting Mask) (won Mask) {
	c, dealer := e.chunk, e.chunk.dealer
	claims := t.claims.in(c)
	for _, other := range c.program.tokens {
		q := &c.lines[other.index]
		sure := q.got.Or(q.inside)
		if other != t {
			sure = sure.Or(c.masks[other.node.index])
		}
		for _, row := range e.rows(wanting.And(sure.Or(q.had))) {
			// One that the agent has given back in this tick is still there, but whoever waits comes first.
			if other.claimsToo(c, row, claims[row].Key) && (sure.Has(row) || !dealer.poolOf(claims[row].Key).awaited) {
				won = won.With(row)
			}
		}
	}
	taken := dealer.take(c, e.rows(wanting.Minus(won)), claims)
	c.lines[t.index].got = c.lines[t.index].got.Or(taken)
	return won.Or(taken)
}

func (t *token) claimsToo(c *Chunk, row Row, key poolKey) bool {
	own := &t.claims.in(c)[row]
	return own.Made && own.Key == key
}

// exit notes the agents in the line whose tick did not ask.
func (t *token) exit(e *Evaluator, agents Mask) {
	if e.chunk.lines != nil {
		q := &e.chunk.lines[t.index]
		for _, row := range e.rows(agents.And(q.waiting).Minus(q.refused)) {
			own := &t.claims.in(e.chunk)[row]
			own.Left = t.waited.in(e.chunk)[row] > 0
		}
	}
}

func (*token) enter(*Evaluator, Mask) {}

// share makes an agent whose running child has been put under the node ask at its next tick.
func (t *token) share(edit *transfer, n *instr, agents Mask) (restart Mask) { //nolint:unparam // the interface asks for it
	edit.shareOut(n, agents)
	for _, row := range edit.rows(agents.Minus(edit.was[n.index])) {
		t.claims.in(edit.chunk)[row], t.waited.in(edit.chunk)[row] = claim{}, 0
	}
	return Mask{}
}

// markLastToken lets other chunks have their turn early, where a tree is sure to go through its nodes in order.
func (p *program) markLastToken() {
	var last *token
	for _, t := range p.tokens {
		for above := t.node.parent; above != nil; above = above.parent {
			if above.revisits {
				return
			}
		}
		if last == nil || t.node.index > last.node.index {
			last = t
		}
	}
	if last != nil {
		last.last = true
	}
}
