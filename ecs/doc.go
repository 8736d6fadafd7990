// Package ecs is where behaviour trees meet a donburi world. Import it as btecs beside donburi's own ecs.
// Most games need [Test] and [Do] for their leaves, and the [World] that systems.New gives them.
//
// To write a leaf, climb as far as you need:
//   - one line over the components that it names: [Test], [Do], [Rate]
//   - one function that may touch anything: [Condition], [Action], [Score]
//   - params, state of its own and hooks: [Define] a [Leaf] with Tick
//   - top speed: the same with Batch, reading components through [Need]
//   - slow work off the frame: [DefineAsync]
//
// [DefineDecorator] and [DefineComposite] make nodes with children. [Fields] opens a component to expressions.
//
// One agent sees its leaves in ordinary depth-first order. Between agents the order is leaf by leaf,
// so "check that it is free, then claim it" belongs in one leaf.
//
// To affect other entities from a batch or parallel leaf, send a [Command] or use [Agent.Defer].
// To share a value such as a map with leaves, use [SetResource]. [World] runs it all,
// and can [World.Save], [World.Snapshot] and [World.Reload].
// To look without changing anything: [World.Running], [Peek], [World.Explain].
package ecs
