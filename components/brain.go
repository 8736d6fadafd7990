package components

import (
	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/internal/world/handle"
)

// Brain makes an entity an agent. Set it to a [NewBrain] at any time; the next update halts
// what the entity was doing and starts the tree. The zero value does nothing.
var Brain = donburi.NewComponentType[BrainData]().SetName("Brain")

// BrainData says which tree an entity runs. The running state is kept by the world,
// so entities that are given the same value share nothing.
type BrainData struct {
	tree *bt.Tree
	holder
	// Interval makes the agent think only in every nth frame; 0 and 1 mean every frame. Agents are spread
	// evenly over the frames. It can be changed at any time, and that does not restart the tree.
	Interval uint16
}

// holder is where the world marks the Brain as started. Interval follows it, so that World.Admit reads both at once.
// The alias keeps the embedded field unexported.
type holder = handle.Holder

// NewBrain returns a brain that runs tree from the start, with fresh variables and cooldowns.
func NewBrain(tree *bt.Tree) BrainData {
	return BrainData{tree: tree, holder: holder{}} // having no mark is what makes the next update start it
}

// Tree returns the brain's tree, which is nil for the zero value.
func (b *BrainData) Tree() *bt.Tree { return b.tree }
