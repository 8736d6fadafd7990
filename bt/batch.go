package bt

import "encoding/binary"

// Rows is a batch of agents: a [Batch], or a host's wrapper of one.
type Rows interface {
	batch() *Batch
}

// Batch is the agents of one chunk that reached a leaf. It is valid until the leaf returns.
type Batch struct {
	evaluator *Evaluator
	chunk     *Chunk
	node      *instr
	agents    Mask
	rows      []Row
	results   marks
}

func (b *Batch) batch() *Batch { return b }

// Rows returns the agents' rows, in rising order. Do not change the slice.
func (b *Batch) Rows() []Row { return b.rows }

// Set gives one agent its result. A leaf must give every agent one.
func (b *Batch) Set(row Row, result Status) { b.results[row] = byte(result) }

// SetAll gives every agent the same result. [Batch.Set] can then change some.
func (b *Batch) SetAll(result Status) {
	for i := 0; i <= ChunkSize-8; i += 8 {
		binary.LittleEndian.PutUint64(b.results[i:], uint64(result)*eachByte)
	}
}

// Entering reports whether the leaf starts for an agent in this tick, as opposed to going on running.
func (b *Batch) Entering(row Row) bool { return !b.chunk.masks[b.node.index].Has(row) }

// Random returns the next number, in [0, 1), of an agent's own random stream.
func (b *Batch) Random(row Row) float64 { return b.evaluator.random(row) }

// Agent returns one agent's blackboard, with the variables that this leaf can see.
func (b *Batch) Agent(row Row) Agent { return Agent{chunk: b.chunk, scope: b.node.scope, row: row} }

// Host returns the host that was given to [NewEvaluator].
func (b *Batch) Host() Host { return b.evaluator.host }

// Drop is for hosts. It says that an agent has ceased to exist: it needs no result,
// and no further leaf is ticked for it. The host must still [Evaluator.Remove] it.
func (b *Batch) Drop(row Row) { b.evaluator.dropped = b.evaluator.dropped.With(row) }

// open readies the evaluator's one batch for a call into a leaf.
func (e *Evaluator) open(n *instr, agents Mask) *Batch {
	b := &e.batch
	e.restless = e.restless.Or(agents)
	b.node, b.agents, b.rows, b.results = n, agents, e.rows(agents), marks{}
	return b
}
