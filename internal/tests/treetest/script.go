package treetest

import (
	"math/rand/v2"

	"github.com/thicket/thicket/bt"
)

// Script gives a spy leaf's result. It must be a pure function.
type Script func(agent int, leaf *Node, frame int) bt.Status

// RandomScript returns a script in which actions often keep running and conditions mostly hold.
func RandomScript(seed uint64) Script {
	return func(agent int, leaf *Node, frame int) bt.Status {
		roll := draw(seed, leaf.Leaf, agent, frame) % 10
		if leaf.Type == Condition {
			return bt.SuccessIf(roll < 6)
		}
		if roll < 5 {
			return bt.Running
		}
		return bt.SuccessIf(roll < 8)
	}
}

func draw(seed uint64, name string, agent, frame int) uint64 {
	for _, letter := range name {
		seed = seed*131 + uint64(letter)
	}
	var source rand.PCG
	source.Seed(seed, uint64(agent)<<32|uint64(frame))
	source.Uint64()
	return source.Uint64()
}

func (s Script) result(agent int, leaf *Node, frame int) bt.Status {
	if leaf.Type == Marker {
		return bt.Success
	}
	return s(agent, leaf, frame)
}
