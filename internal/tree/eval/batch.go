package eval

// Rows is a batch of agents: a [Batch], or a host's wrapper of one.
type Rows interface {
	batch() *Batch
}

// Batch is the agents of one chunk that reached a leaf. It is valid until the leaf returns.
type Batch struct {
	evaluator *Evaluator
	chunk     *Chunk
	node      *Instr
	agents    Mask
	rows      []Row
	words     [4]uint64 // of agents, for BatchCells
	agent     Agent
	filled    Status // by SetAll
	aborted   Mask   // fail, whatever the results say
	unserved  Mask   // of those, the ones whose results the leaf did not mean
	results   marks
}

func (b *Batch) batch() *Batch { return b }

// Agents returns the rows as a set.
func (b *Batch) Agents() Mask { return b.agents }

// Results returns the status of each row, for loops that write it in place.
func (b *Batch) Results() *[ChunkSize]byte { return (*[ChunkSize]byte)(&b.results) }

// Rows returns the agents' rows, in rising order. Do not change the slice.
func (b *Batch) Rows() []Row {
	if b.rows == nil { // listed on demand, since a leaf that only calls SetAll has no use for them
		b.rows = b.evaluator.Rows(b.agents)
	}
	return b.rows
}

// Set gives one agent its result. A leaf must give every agent one.
func (b *Batch) Set(row Row, result Status) { b.results[row] = byte(result) }

// SetAll gives every agent the same result. [Batch.Set] can then change some.
func (b *Batch) SetAll(result Status) {
	if result > Running {
		result = 0
	}
	b.results.fill(b.agents, result)
	b.filled = result
}

// outcome returns the agents whose result has the bit of Success, and those whose result has the bit of Failure.
func (b *Batch) outcome() (bit0, bit1 Mask) {
	if b.filled == 0 || b.agents.inFirstWord() || b.results != uniform[b.filled] {
		return b.results.Planes(b.agents)
	}
	if b.filled&Success != 0 {
		bit0 = b.agents
	}
	if b.filled&Failure != 0 {
		bit1 = b.agents
	}
	return bit0, bit1
}

// Entering reports whether the leaf starts for an agent in this tick, as opposed to going on running.
func (b *Batch) Entering(row Row) bool { return !b.chunk.Masks[b.node.Index].Has(row) }

// Resumes reports whether the leaf goes on running for an agent that has not been ticked since [Chunk.UnmarshalBinary].
func (b *Batch) Resumes(row Row) bool { return b.chunk.resumed.Has(row) && !b.Entering(row) }

// Edited returns the agents for which the leaf goes on running with params that a migration has changed since their last tick.
func (b *Batch) Edited() Mask {
	if b.chunk.Next == nil {
		return Mask{}
	}
	return b.agents.And(b.chunk.Next[b.node.Index]).And(b.chunk.Masks[b.node.Index])
}

// Info returns the leaf.
func (b *Batch) Info() NodeInfo { return NodeInfo{b.node} }

// Random returns the next number, in [0, 1), of an agent's own random stream.
func (b *Batch) Random(row Row) float64 { return b.evaluator.Random(row) }

// Agent returns one agent's blackboard, with the variables that this leaf can see.
// It returns the same pointer each time, aimed at the latest row.
func (b *Batch) Agent(row Row) *Agent {
	b.agent.row = row
	return &b.agent
}

// Host returns the host that was given to [NewEvaluator].
func (b *Batch) Host() Host { return b.evaluator.Host }

// Drop is for hosts. It says that an agent has ceased to exist: it needs no result,
// and no further leaf is ticked for it. The host must still [Evaluator.Remove] it.
func (b *Batch) Drop(row Row) { b.evaluator.dropped = b.evaluator.dropped.With(row) }

// Open readies the evaluator's one batch for a call into a leaf.
func (e *Evaluator) Open(n *Instr, agents Mask) *Batch {
	b := &e.batch
	e.Active = e.Active.Or(agents)
	b.node, b.agents, b.rows, b.filled = n, agents, nil, 0
	b.agent.chunk, b.agent.scope = b.chunk, n.scope
	b.aborted, b.unserved = Mask{}, Mask{}
	b.results.fill(agents, 0)
	return b
}
