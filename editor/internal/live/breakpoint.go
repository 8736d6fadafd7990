package live

import (
	"fmt"
	"slices"

	"github.com/thicket/thicket/editor/internal/shape"
	"github.com/thicket/thicket/internal/tree/eval"
	"github.com/thicket/thicket/internal/world"
)

const maxBreakpoints = 256

type trigger string

func (trigger) Values() []trigger { return []trigger{"enter", "success", "failure", "running", "halt"} }

type breakpoint struct {
	Tree string  `json:"tree"`
	Path string  `json:"path"`
	On   trigger `json:"on"`
	// Mark is what the node is known by, if it is given. The path is then only where it is now.
	Mark string `json:"mark"`
	// Any makes it wait for every agent of the tree, and not only the watched one.
	Any bool `json:"any"`
	// Gone says that an edit has taken its node away.
	Gone bool `json:"gone"`
}

// hit is why the game stopped.
type hit struct {
	breakpoint
	Frame uint64 `json:"frame"`
}

// boundBreakpoint is a breakpoint that follows its node through reloads.
type boundBreakpoint struct {
	breakpoint
	id   *int       // tells it from the others while its path changes
	tree *eval.Tree // the latest version that has the node, or nil
	node int
	seen *eval.Tree // the latest version
}

type breakpointsRequest struct {
	Room        string       `json:"room"`
	Breakpoints []breakpoint `json:"breakpoints"`
}

func (s *session) setBreakpoints(r breakpointsRequest) (done, error) {
	if r.Room != s.room {
		return done{}, errOtherRoom
	}
	if len(r.Breakpoints) > maxBreakpoints {
		return done{}, fmt.Errorf("there can be at most %d breakpoints", maxBreakpoints)
	}
	old, bound := s.breakpoints.list(), make([]boundBreakpoint, len(r.Breakpoints))
	for i, b := range r.Breakpoints {
		if !slices.Contains(b.On.Values(), b.On) {
			return done{}, fmt.Errorf("cannot break on %q: expected enter, success, failure, running or halt", b.On)
		}
		bound[i] = boundBreakpoint{breakpoint: b, id: new(int)}
		if at := slices.IndexFunc(old, func(known boundBreakpoint) bool { return known.breakpoint == b }); at >= 0 {
			bound[i] = old[at]
		}
	}
	s.breakpoints.set(bound)
	return done{}, nil
}

// moved returns the breakpoint as it is in the version of its tree that the world has now.
func (b boundBreakpoint) moved(w *world.World) boundBreakpoint {
	latest := latestTree(w, b.Tree, b.seen)
	if latest == nil || latest == b.seen {
		return b
	}
	node, found := 0, false
	if b.seen = latest; b.tree != nil {
		node, found = eval.Migrate(b.tree, latest).Heir(b.node)
	} else if !b.Gone || b.Mark != "" {
		node, found = b.findIn(latest)
	}
	if b.Gone = !found; found {
		b.tree, b.node, b.Path, b.Mark = latest, node, latest.Node(node).Path(), shape.Marks(latest)[node]
	}
	return b
}

// latestTree keeps to the known one while several have the name.
func latestTree(w *world.World, name string, known *eval.Tree) (latest *eval.Tree) {
	if reloaded := w.Replacements[name]; reloaded != nil {
		return reloaded.Base()
	}
	for _, c := range w.Chunks {
		if c.Tree == known {
			return known
		} else if latest == nil && c.Tree.Name() == name {
			latest = c.Tree
		}
	}
	return latest
}

func (b breakpoint) findIn(tree *eval.Tree) (int, bool) {
	if b.Mark != "" {
		return shape.Find(shape.Marks(tree), b.Mark)
	}
	for node := range tree.Len() {
		if tree.Node(node).Path() == b.Path {
			return node, true
		}
	}
	return 0, false
}
