package eval

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"sync"
	"weak"
)

// as returns the tree as one of its kinds, which may be nil. It leaves out defaults that no longer fit.
func (t *Tree) as(kind *document) *Tree {
	if kind == nil {
		return t
	}
	varied := &Tree{program: t.program, kind: kind}
	for _, s := range append(t.settings[:len(t.settings):len(t.settings)], kind.Defaults...) {
		if t.accepts(s) {
			varied.settings = s.Into(varied.settings)
		}
	}
	return varied
}

// document returns the tree as written, without the settings of With.
func (t *Tree) document() *document {
	if t.kind == nil {
		return t.program.document
	}
	return t.program.Kind(t.kind.Name, t.kind.Description, t.Base().as(t.kind).settings)
}

// Latest returns what has become of the tree once some, given by name, have been reloaded: the tree itself if nothing has.
// A kind follows its base tree, and the values of [Tree.With] are kept.
func (t *Tree) Latest(reloaded map[string]*Tree) *Tree {
	latest := t
	if replacement := reloaded[t.Name()]; replacement != nil {
		latest = replacement
	}
	base := latest.Base()
	if replacement := reloaded[base.Name()]; replacement != nil && latest.kind != nil {
		if base = replacement; base.kind == nil {
			base = base.Base()
		}
	}
	if base.program == t.program && latest.kind == t.kind {
		return t
	}
	overrides := t.Overrides()
	maps.Copy(overrides, t.asked) // as they were before an edit converted them
	return base.as(latest.kind).Keeping(overrides)
}

// Keeping is WithOverrides, but remembers the pointers that fit no variable, for a later version of the tree.
func (t *Tree) Keeping(overrides map[string]any) *Tree {
	if len(overrides) == 0 {
		return t
	}
	varied := *t.WithOverrides(overrides)
	varied.asked = overrides
	return &varied
}

// programs is what a catalog has compiled and is still in use. A tree and its kinds are loaded one by one, and must
// come to the same program to share batches.
type programs struct {
	mu    sync.Mutex
	known map[programKey]weak.Pointer[program]
	swept int // how many were left by the last sweep
}

type programKey struct {
	digest    [sha256.Size]byte
	variables string // their addresses, which the program keeps from being used again
}

// Share returns the earlier tree that is the same as one just compiled, or else that one.
func (p *programs) Share(tree *Tree, needed []Variable) *Tree {
	key := programKey{digest: tree.program.Digest}
	for _, v := range needed {
		key.variables += fmt.Sprintf("%p", v.declaration())
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if earlier := p.known[key].Value(); earlier != nil {
		return earlier.base
	}
	if p.known == nil {
		p.known = map[programKey]weak.Pointer[program]{}
	}
	if len(p.known) > 2*p.swept {
		maps.DeleteFunc(p.known, func(_ programKey, held weak.Pointer[program]) bool { return held.Value() == nil })
		p.swept = len(p.known)
	}
	tree.program.needed, p.known[key] = append(needed[:0:0], needed...), weak.Make(tree.program)
	return tree
}
