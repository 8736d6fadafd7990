package bt_test

import (
	"strings"
	"testing"
	"time"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/internal/host"
)

// rig hosts one agent whose tree is edited under it.
type rig struct {
	t     *testing.T
	now   time.Duration
	tree  *bt.Tree
	chunk *bt.Chunk
	board bt.Board
	calls []string
}

func (r *rig) Now() time.Duration { return r.now }
func (r *rig) Seed(bt.Row) uint64 { return uint64(r.now) }

// noting returns a type of action that notes its calls: "+a" starts, "a" goes on, and "-a" is halted.
func noting(name string, result bt.Status) bt.Node {
	note := func(b *bt.Batch, prefix string) {
		r := b.Host().(*rig)
		r.calls = append(r.calls, prefix+name)
	}
	return bt.NewLeaf(bt.LeafSpec[struct{}, int]{
		Name: name,
		Tick: func(b *bt.Batch, _ *struct{}, _ []int) {
			if b.SetAll(result); b.Entering(0) {
				note(b, "+")
			} else {
				note(b, "")
			}
		},
		Halt: func(b *bt.Batch, _ *struct{}, _ []int) { note(b, "-") },
	})
}

var (
	greet, wave, bow = noting("greet", bt.Success), noting("wave", bt.Success), noting("bow", bt.Success)
	walk, rest       = noting("walk", bt.Running), noting("rest", bt.Running)
)

func newRig(t *testing.T, root bt.Node) *rig {
	r := &rig{t: t, tree: bt.MustCompile("tree", root)}
	r.chunk, _ = bt.NewChunk(r.tree, &r.board, 1)
	r.chunk.Add(r.tree)
	return r
}

func (r *rig) edit(root bt.Node) *rig { return r.migrate(bt.MustCompile("tree", root)) }

func (r *rig) migrate(to *bt.Tree) *rig {
	chunk, rest := host.Migrate(r.tree, to).Chunk(r.chunk, &r.board, r.now, nil)
	r.tree, r.chunk = to, chunk
	rest.Dismiss(bt.NewEvaluator(r))
	return r
}

func (r *rig) tick() {
	r.now += time.Second
	bt.NewEvaluator(r).Tick(r.chunk, r.chunk.Awake(r.now))
}

// expect plays a second for each of want, which is the calls since the last.
func (r *rig) expect(want ...string) *rig {
	r.t.Helper()
	for _, calls := range want {
		if r.tick(); strings.Join(r.calls, " ") != calls {
			r.t.Fatalf("at %v the calls are %q, want %q", r.now, r.calls, calls)
		}
		r.calls = nil
	}
	return r
}
