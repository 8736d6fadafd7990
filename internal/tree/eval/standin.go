package eval

import (
	"reflect"

	"github.com/thicket/thicket/internal/tree/model"
)

// StandIns replaces a game's own node types, to run a tree without the game. Built-in ones run as ever.
type StandIns struct {
	// Tick gives a leaf's result, Score that of a scoring function, and Next plays a composite or a decorator.
	Tick  func(leaf NodeInfo) Status
	Score func(scorer NodeInfo) float64
	Next  func(node NodeInfo, turn Turn) Decision
	// Guess, if not nil, says whether a leaf that the catalog lacks is a Condition or an Action. Its params are not checked.
	Guess func(typeName string) model.Category
}

// Catalog returns a catalog in which the stand-ins play the types of another.
func (s *StandIns) Catalog(of *Catalog) *Catalog {
	extended := of.With()
	extended.known.StandIn = s.replace
	return extended
}

// replace returns what stands in for a type, which is nil if the catalog lacks it.
func (s *StandIns) replace(k *Kind, name string, scoring, childless bool) *Kind {
	switch {
	case k != nil && !k.BuiltIn() && k.Category.Branches() && !k.Placeholder:
	case !childless:
		return k
	case k == nil && s.Guess == nil:
		return nil
	case k == nil && scoring:
		k = &Kind{Name: name, Category: model.Score, Unknown: true}
	case k == nil:
		k = &Kind{Name: name, Category: s.Guess(name), Unknown: true}
	case k.BuiltIn() || k.Category.Branches():
		return k
	}
	standIn := *k
	standIn.Params, standIn.Serial, standIn.Code = nil, true, builder(s.build)
	return &standIn
}

func (s *StandIns) build(c *Compiler, n *Instr, _ reflect.Value) Op {
	if n.Spec.Kind.Category == model.Score {
		return scorerOp{node: n, call: func(b *Batch, scores []float64) {
			for _, row := range b.Rows() {
				scores[row] = s.Score(NodeInfo{n})
			}
		}}
	}
	if n.Spec.Kind.Category.Branches() {
		return newBranchOp(c, n, &BranchSpec[NoParams, NoParams]{Next: func(b *Batch, _ *NoParams, _ []NoParams, turns []Turn, steps []Decision) {
			for _, row := range b.Rows() {
				steps[row] = s.Next(NodeInfo{n}, turns[row])
			}
		}}, &NoParams{})
	}
	return &leafOp[NoParams, NoParams]{node: n, LeafSpec: &LeafSpec[NoParams, NoParams]{
		Condition: n.Spec.Kind.Category == model.Condition,
		Decide:    func(b *Batch, _ *NoParams, _ []NoParams) { b.SetAll(s.Tick(NodeInfo{n})) },
	}}
}
