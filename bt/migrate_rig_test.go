package bt_test

import (
	"strings"
	"testing"
	"time"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/internal/tree/eval"
)

// rig hosts one agent whose tree is edited under it.
type rig struct {
	bareHost
	t     *testing.T
	now   time.Duration
	tree  *bt.Tree
	chunk *eval.Chunk
	board eval.Board
	calls []string
}

func (r *rig) Now() time.Duration { return r.now }
func (r *rig) Seed(bt.Row) uint64 { return uint64(r.now) }

// noting returns a type of action that notes its calls: "+a" starts, "a" goes on, and "-a" is halted.
func noting(name string, result bt.Status) bt.Node {
	note := func(b *eval.Batch, prefix string) {
		r := b.Host().(*rig)
		r.calls = append(r.calls, prefix+name)
	}
	return eval.NewLeaf(eval.LeafSpec[struct{}, int]{
		Name: name,
		Decide: func(b *eval.Batch, _ *struct{}, _ []int) {
			if b.SetAll(result); b.Entering(0) {
				note(b, "+")
			} else {
				note(b, "")
			}
		},
		Halt: func(b *eval.Batch, _ *struct{}, _ []int) { note(b, "-") },
	})
}

var (
	greet, wave, bow = noting("greet", bt.Success), noting("wave", bt.Success), noting("bow", bt.Success)
	walk, rest       = noting("walk", bt.Running), noting("rest", bt.Running)
)

func newRig(t *testing.T, root bt.Node) *rig {
	r := &rig{t: t, tree: bt.MustCompile("tree", root)}
	r.chunk, _ = eval.NewChunk(engine(r.tree), &r.board, 1)
	r.chunk.Add(engine(r.tree))
	return r
}

func (r *rig) edit(root bt.Node) *rig { return r.migrate(bt.MustCompile("tree", root)) }

func (r *rig) migrate(to *bt.Tree) *rig {
	chunk, rest := eval.Migrate(engine(r.tree), engine(to)).Chunk(r.chunk, &r.board, r.now, nil)
	r.tree, r.chunk = to, chunk
	rest.Dismiss(eval.NewEvaluator(r))
	return r
}

func (r *rig) Tick() {
	r.now += time.Second
	eval.NewEvaluator(r).Tick(r.chunk, r.chunk.Awake(r.now))
}

// expect plays a second for each of want, which is the calls since the last.
func (r *rig) expect(want ...string) *rig {
	r.t.Helper()
	for _, calls := range want {
		if r.Tick(); strings.Join(r.calls, " ") != calls {
			r.t.Fatalf("at %v the calls are %q, want %q", r.now, r.calls, calls)
		}
		r.calls = nil
	}
	return r
}
