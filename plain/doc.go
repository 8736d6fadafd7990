// Package plain is Thicket for a game with no ECS, whose monsters are structs held by pointer.
//
// Describe each type once with [NewKind], and write leaves over it with [Kind.Test] and [Kind.Do].
// Make an [AI] with [New], put objects in with [Kind.Add], and call [AI.Update] once a frame:
//
//	var Monsters = plain.NewKind("Monster", func(m *Monster) (x, y *float64) { return &m.X, &m.Y })
//
//	ai := plain.New(plain.Options{Level: level})
//	Monsters.Add(ai, orc, plain.Spec{Tree: tree, Speed: 60, Range: 120})
//	ai.Update()
//
// Nothing is copied: senses read your struct, and movement writes to it. Where a function takes an object,
// pass the pointer that you added. One that is nil or has been removed is ignored, or gives a zero result.
//
// The editor, hot reload and the overlay take the field World of an AI. All of package ecs and the stock leaves work with it too.
package plain
