package ecs

import (
	"bytes"
	"fmt"
	"runtime"
	"runtime/debug"

	"github.com/yohamta/donburi"
)

// LeafPanic is what [World.Tick] panics with when a leaf panics or is misused, on whichever goroutine that was.
// The frame is then half done: fix the leaf, or [World.Close] the world.
type LeafPanic struct {
	Tree string
	// Node is the leaf's path in the tree.
	Node string
	// Entity is the agent being ticked. For a batch function it is the first one still without a result.
	Entity donburi.Entity
	// Value is what the leaf panicked with, and Stack is where.
	Value any
	Stack []byte

	hint string
}

// Error names the tree, node, entity and cause, and ends with the stack.
func (p *LeafPanic) Error() string {
	return fmt.Sprintf("thicket: tree %q, node %s, entity %d: %s%v\n\n%s", p.Tree, p.Node, p.Entity.Id(), p.hint, p.Value, p.Stack)
}

// Unwrap returns Value if it is an error.
func (p *LeafPanic) Unwrap() error {
	err, _ := p.Value.(error)
	return err
}

// missingComponent is a batch leaf's complaint about one of its agents.
type missingComponent struct {
	entity    donburi.Entity
	component string
}

func (m missingComponent) Error() string {
	return "the leaf needs the component " + m.component + ", which the entity lacks"
}

// explainPanic is deferred around every call into the evaluator.
func (wk *worker) explainPanic() {
	value := recover()
	if value == nil {
		return
	}
	leaf, row, ok := wk.evaluator.Interrupted()
	if !ok {
		panic(value)
	}
	p := &LeafPanic{Tree: wk.chunk.Tree.Name(), Node: leaf.Path(), Entity: wk.chunk.Entities[row], Value: value, Stack: debug.Stack()}
	switch value := value.(type) {
	case missingComponent:
		p.Entity = value.entity
	case runtime.Error:
		if entry := wk.world.Entry(p.Entity); entry == nil {
			p.hint = "the entity has been removed, so Agent.Entry is nil: "
		} else if bytes.Contains(p.Stack, []byte("donburi.(*Entry).Component")) {
			p.hint = fmt.Sprintf("the leaf asked an entity for a component that it lacks (the agent has %v): ", entry.Archetype().ComponentTypes())
		}
	}
	panic(p)
}
