package ecs

import (
	"fmt"
	"log/slog"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/internal/frame/think"
)

// LeafPanic is a fault: a panic in a leaf, a hook, a scorer, a command's handler or a Discard, or a leaf's misuse.
// [Options.OnFault] gets each one. A world without that handler or a Logger finishes the frame, and then panics with the first.
type LeafPanic struct {
	Tree string
	// Node is the leaf's path in the tree. For a command it is the leaf that sent it.
	Node string
	// Entity is the agent being ticked. It is Null for a batch function, which fails for all its agents.
	Entity donburi.Entity
	// Value is what the leaf panicked with, and Stack is where. Faults may share a Stack.
	Value any
	Stack []byte

	hint string
}

// Error names the tree, node, entity and cause, and ends with the stack.
func (p *LeafPanic) Error() string { return fmt.Sprintf("thicket: %s\n\n%s", p.Summary(), p.Stack) }

// Summary names the tree, node, entity and cause.
func (p *LeafPanic) Summary() string {
	return p.engine().Summary()
}

// Unwrap returns Value if it is an error.
func (p *LeafPanic) Unwrap() error {
	err, _ := p.Value.(error)
	return err
}

// LogValue makes a fault log as its entity, tree, node, cause and stack.
func (p *LeafPanic) LogValue() slog.Value { return p.engine().LogValue() }

func (p *LeafPanic) engine() *think.Fault {
	return &think.Fault{Tree: p.Tree, Node: p.Node, Entity: p.Entity, Value: p.Value, Hint: p.hint, Stack: p.Stack}
}

func faultHandler(options Options) think.FaultHandler {
	onFault, handled := options.OnFault, options.OnFault != nil || options.Logger != nil
	return think.FaultHandler{Handled: handled, Take: func(f *think.Fault) {
		if p := (&LeafPanic{f.Tree, f.Node, f.Entity, f.Value, f.Stack, f.Hint}); !handled {
			panic(p)
		} else if onFault != nil {
			onFault(p)
		}
	}}
}
