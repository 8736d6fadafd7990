package bt

import (
	"maps"
	"slices"
)

// builtIn is every node type of this package. To add one, write a node_*.go file and list it here.
var builtIn = []*kind{
	sequenceType.kind, selectorType.kind, memSequenceType.kind, memSelectorType.kind,
	parallelType.kind, randomType.kind, utilityType.kind,
	invertType.kind, forceSuccessType.kind, forceFailureType.kind, untilSuccessType.kind, untilFailureType.kind,
	repeatType.kind, retryType.kind, timeoutType.kind, cooldownType.kind,
	waitType.kind, sleepType.kind, waitForEventType.kind, onEventType.kind,
	subtreeType.kind, setVarType.kind, addVarType.kind, compareVarType.kind,
}

func (k *kind) isBuiltIn() bool { return slices.Contains(builtIn, k) }

// Catalog is the node types and variable types that tree files may name. It is immutable.
// Games start from leaves.Catalog, which has the stock leaves, and add their own with [Catalog.With].
type Catalog struct {
	kinds    map[string]*kind
	types    []*ValueType
	standIns *StandIns
}

// Definition is something that a catalog can hold: a leaf, a [Scorer] or a [ValueType].
// A [Node] with children stands for all the leaves below it.
type Definition interface {
	addTo(c *Catalog)
}

// NewCatalog returns a catalog of this package's node types and the basic types of variable.
func NewCatalog() *Catalog {
	c := &Catalog{kinds: map[string]*kind{}, types: slices.Clone(basicTypes)}
	for _, k := range builtIn {
		c.kinds[k.name] = k
	}
	return c
}

// With returns a catalog that also has the definitions, and the types of their params. One replaces
// an earlier one of its name, so a game can have its own Attack. It panics if that one is built in.
func (c *Catalog) With(definitions ...Definition) *Catalog {
	extended := &Catalog{kinds: maps.Clone(c.kinds), types: slices.Clone(c.types), standIns: c.standIns}
	for _, d := range definitions {
		d.addTo(extended)
	}
	return extended
}

func (s *spec) addTo(c *Catalog) {
	c.addSpec(s, map[*spec]bool{})
}

func (c *Catalog) addSpec(s *spec, seen map[*spec]bool) {
	if s == nil || seen[s] {
		return
	}
	seen[s] = true
	c.addKind(s.kind)
	for _, a := range s.args {
		for _, entry := range a.list {
			c.addSpec(entry.scorer, seen)
		}
	}
	for _, child := range s.children {
		c.addSpec(child, seen)
	}
	if s.call != nil {
		c.addSpec(s.call.callee.root, seen)
	}
}

func (c *Catalog) addKind(k *kind) {
	if old := c.kinds[k.name]; old != nil && old != k && old.isBuiltIn() {
		panic("thicket: " + k.name + " is the name of a built-in node type")
	}
	c.kinds[k.name] = k
	for _, f := range k.fields {
		c.learn(f.typ)
	}
	for _, used := range k.uses {
		if used != nil {
			c.learn(used.typ)
		}
	}
}

// sortedKinds returns the built-in types in their order, and then the others by name.
func (c *Catalog) sortedKinds() []*kind {
	kinds := slices.Clone(builtIn)
	for _, name := range slices.Sorted(maps.Keys(c.kinds)) {
		if k := c.kinds[name]; !k.isBuiltIn() {
			kinds = append(kinds, k)
		}
	}
	return kinds
}
