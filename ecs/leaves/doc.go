// Package leaves is the stock conditions and actions. Most trees start with [HasTarget], [TargetWithin], [Chase],
// [Attack], [MoveTo] and [Patrol]. None moves anything: they write the agent's own Intent, as [WalkTo] does for a leaf of yours.
//
// A constructor's result is a node with default params; its With method takes others:
//
//	leaves.Flee().With(leaves.FleeParams{Distance: bt.Lit(20.0)})
//
// In a world with paths, a leaf that goes somewhere fails if there is no way there.
package leaves
