package bt

import "github.com/thicket/thicket/internal/tree/model"

// builtIn is every node type of this package. To add one, write a node_*.go file and list it here.
var builtIn = []*kind{
	sequenceType.kind, selectorType.kind, memSequenceType.kind, memSelectorType.kind,
	parallelType.kind, randomType.kind, utilityType.kind, ifType.kind, statesType.kind,
	invertType.kind, forceSuccessType.kind, forceFailureType.kind, untilSuccessType.kind, untilFailureType.kind,
	repeatType.kind, retryType.kind, timeoutType.kind, cooldownType.kind, limitType.kind, whenType.kind, tokenType.kind,
	waitType.kind, sleepType.kind, waitForEventType.kind, onEventType.kind,
	subtreeType.kind, setVarType.kind, addVarType.kind, compareVarType.kind,
	signalType.kind, checkType.kind, succeedType.kind, failType.kind,
}

func init() {
	for i, k := range builtIn {
		k.Rank = i + 1
	}
}

// Catalog is the node types and variable types that tree files may name. It is immutable.
// Games start from leaves.Catalog, which has the stock leaves, and add their own with [Catalog.With].
type Catalog struct {
	known  model.Catalog
	loaded programs
}

// Definition is something that a catalog can hold: a leaf, a [Branch], a [Scorer], a [ValueType] or a [Component].
// A [Node] with children stands for all the leaves below it.
type Definition interface {
	addTo(c *Catalog)
}

// NewCatalog returns a catalog of this package's node types and the basic types of variable.
func NewCatalog() *Catalog {
	c := &Catalog{known: *model.NewCatalog()}
	for _, k := range builtIn {
		c.known.AddKind(k)
	}
	return c
}

// With returns a catalog that also has the definitions, and the types of their params. One replaces
// an earlier one of its name, stock or built in, so a game can have its own Attack or Limit.
func (c *Catalog) With(definitions ...Definition) *Catalog {
	extended := &Catalog{known: *c.known.Clone()}
	for _, d := range definitions {
		d.addTo(extended)
	}
	return extended
}
