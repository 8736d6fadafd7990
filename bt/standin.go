package bt

import (
	"reflect"

	"github.com/thicket/thicket/internal/tree/model"
)

// StandIns replaces a game's leaves, to dry-run a tree without the game. Built-in nodes run as ever.
// It is for tools; a game does not need it.
type StandIns struct {
	// Tick gives a leaf's result, and Score that of a scoring function.
	Tick  func(leaf NodeInfo) Status
	Score func(scorer NodeInfo) float64
	// Guess, if not nil, says whether a leaf that the catalog lacks is a Condition or an Action.
	// Such a leaf's params are not checked.
	Guess func(typeName string) Category
}

// WithStandIns returns a catalog that loads trees whose leaves are all played by s.
// It is for tools; a game does not need it.
func (c *Catalog) WithStandIns(s StandIns) *Catalog { return c.withStandIns(s, nil, nil) }

type standIns struct {
	StandIns
	// own, if not nil, says that a leaf is the game's although a built-in type has its name. It needs Guess.
	own func(typeName string) bool
	// next, if not nil, plays the game's own composites and decorators.
	next func(node NodeInfo, turn Turn) Decision
}

func (c *Catalog) withStandIns(leaves StandIns, own func(string) bool, next func(NodeInfo, Turn) Decision) *Catalog {
	extended := c.With()
	extended.known.StandIn = (&standIns{leaves, own, next}).replace
	return extended
}

// replace returns what stands in for a type, which is nil if the catalog lacks it.
func (s *standIns) replace(k *kind, name string, scoring, childless bool) *kind {
	if childless && s.own != nil && s.own(name) {
		k = nil
	}
	switch {
	case k != nil && !k.BuiltIn() && k.Category.Branches() && !k.Placeholder && s.next != nil:
	case !childless:
		return k
	case k == nil && s.Guess == nil:
		return nil
	case k == nil && scoring:
		k = &kind{Name: name, Category: model.Score, Unknown: true}
	case k == nil:
		k = &kind{Name: name, Category: model.Category(s.Guess(name)), Unknown: true}
	case k.BuiltIn() || k.Category.Branches():
		return k
	}
	standIn := *k
	standIn.Params, standIn.Serial, standIn.Code = nil, true, builder(s.build)
	return &standIn
}

func (s *standIns) build(c *compiler, n *instr, _ reflect.Value) op {
	if n.spec.Kind.Category == model.Score {
		return scorerOp{node: n, call: func(b *Batch, scores []float64) {
			for _, row := range b.Rows() {
				scores[row] = s.Score(NodeInfo{n})
			}
		}}
	}
	if n.spec.Kind.Category.Branches() {
		return newBranchOp(c, n, &BranchSpec[noParams, noParams]{Next: func(b *Batch, _ *noParams, _ []noParams, turns []Turn, steps []Decision) {
			for _, row := range b.Rows() {
				steps[row] = s.next(NodeInfo{n}, turns[row])
			}
		}}, &noParams{})
	}
	return &leafOp[noParams, noParams]{node: n, LeafSpec: &LeafSpec[noParams, noParams]{
		Condition: n.spec.Kind.Category == model.Condition,
		Tick:      func(b *Batch, _ *noParams, _ []noParams) { b.SetAll(s.Tick(NodeInfo{n})) },
	}}
}
