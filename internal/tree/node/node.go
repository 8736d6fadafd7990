package node

import (
	"cmp"
	"slices"
	"strings"

	"github.com/thicket/thicket/internal/tree/eval"
	"github.com/thicket/thicket/internal/tree/model"
)

// All is every type of this package. Each adds itself.
var All []*model.Kind

// palette is the order in which catalogs and the editor list the types. One that it lacks comes last.
var palette = strings.Fields(`
	Sequence Selector MemSequence MemSelector Parallel Random Utility If States
	Invert ForceSuccess ForceFailure UntilSuccess UntilFailure Repeat Retry Timeout Cooldown Limit When Token
	Wait Sleep WaitForEvent OnEvent Subtree SetVar AddVar CompareVar Signal Check Succeed Fail`)

// builtIn declares a node type. build runs once for each appearance in a tree, after its children have compiled.
func builtIn[P any](name string, category model.Category, doc string, build func(c *eval.Compiler, n *eval.Instr, p *P) eval.Op) eval.Type[P] {
	t := eval.Define(name, category, doc, build)
	t.Rank, All = cmp.Or(1+slices.Index(palette, name), 1+len(palette)), append(All, t.Kind)
	return t
}
