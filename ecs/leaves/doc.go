// Package leaves is the stock conditions and actions. They are written on the public API, but for some vector
// arithmetic, so each is also an example of a batch leaf. None moves anything: they write the agent's own Intent.
//
// A constructor's result is a node with default params; its With method takes others:
//
//	leaves.Flee().With(leaves.FleeParams{Distance: bt.Lit(20.0)})
//
// In a world with paths, a leaf that goes somewhere fails if there is no way there.
package leaves
