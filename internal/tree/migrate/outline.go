package migrate

import (
	"slices"
	"strings"

	"github.com/thicket/thicket/internal/tree/model"
)

// Outline is as much of a compiled tree as it takes to carry its agents over to an edited one. Saves hold it as JSON,
// so add fields but do not rename them.
type Outline struct {
	Nodes   []Node // depth first
	Masks   int
	Columns []Column
	// Literals holds the params of actions that have hooks, by their hashes.
	Literals map[string]string `json:",omitempty"`
}

type Node struct {
	Type   string // with the category of a leaf, or the name of a subtree
	Parent int
	Label  string `json:",omitempty"`
	Params string `json:",omitempty"` // a hash
	// Amount is a literal duration or count, which the node's memory depends on.
	Amount *int64 `json:",omitempty"`
	// Active and Entered are an action's masks, or 0.
	Active, Entered int `json:",omitempty"`
}

func (n Node) IsCall() bool { return strings.HasPrefix(n.Type, "Subtree ") }

func (n Node) isAction() bool { return strings.HasPrefix(n.Type, string(model.Action)+" ") }

// Column is a node's memory, or else a variable.
type Column struct {
	Owner int    // a node, or -1
	Slot  int    `json:",omitempty"`
	Alarm bool   `json:",omitempty"` // it holds deadlines that wake the agent
	Name  string `json:",omitempty"` // of a variable, or of the param whose results it holds
	Path  string `json:",omitempty"`
	// Variable tells a variable with no name from memory.
	Variable, World, Squad bool `json:",omitempty"`
}

// SharedAs returns what a variable of a squad or the world is known by, wherever it is declared, or "".
func (col Column) SharedAs() string {
	switch {
	case col.World:
		return "\x00" + col.Name
	case col.Squad:
		return "\x01" + col.Name
	}
	return ""
}

// Sound reports whether an outline, which may come from anyone's file, is one of a tree within the limits.
func (o *Outline) Sound() bool {
	count := len(o.Nodes)
	if count == 0 || count > model.MaxNodes || o.Masks < count || o.Masks > 3*count || len(o.Columns) > model.MaxColumns {
		return false
	}
	depths := make([]int, count)
	for i, node := range o.Nodes {
		if i > 0 && (node.Parent < 0 || node.Parent >= i) || i == 0 && node.Parent != None || uint(node.Active) >= uint(o.Masks) || uint(node.Entered) >= uint(o.Masks) {
			return false
		}
		if depths[i] = depths[max(node.Parent, 0)] + 1; depths[i] > model.MaxDepth {
			return false
		}
	}
	return !slices.ContainsFunc(o.Columns, func(col Column) bool {
		return col.Owner >= count || col.Owner < None || col.Variable && col.Alarm || !col.Variable && (col.Owner == None || col.SharedAs() != "")
	})
}
