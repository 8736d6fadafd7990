package bt

import "github.com/thicket/thicket/internal/tree/eval"

// Var is a typed key to a blackboard variable. Variables are matched by name, so a Var made in Go
// reaches the variable of that name in a tree file. As a field of a params struct, a Var is a
// variable that the leaf may write.
type Var[T any] eval.Var[T]

// Variable is a [Var] of any type.
type Variable = eval.Variable

// Blackboard is somewhere that variables live: an ecs.Agent, or an ecs.World for world-wide ones.
type Blackboard = eval.Blackboard

// NewVar returns a variable of which each agent has its own, starting at initial.
// Slices and maps in initial are copied for each agent; what pointers point to is shared.
func NewVar[T any](name string, initial T) Var[T] { return Var[T](eval.NewVar(name, initial)) }

// NewWorldVar returns a variable that all agents of a world share, whatever their trees.
// A tree that can write one runs on a single goroutine.
func NewWorldVar[T any](name string, initial T) Var[T] {
	return Var[T](eval.NewWorldVar(name, initial))
}

// NewAgentVar returns a variable that an agent's tree and all its subtrees share, with no need to pass it down.
func NewAgentVar[T any](name string, initial T) Var[T] {
	return Var[T](eval.NewAgentVar(name, initial))
}

// NewSquadVar returns a variable that all agents of one [Squad] share, whatever their trees. It lasts while one of them has it.
// A tree that can write one runs on a single goroutine.
func NewSquadVar[T any](name string, initial T) Var[T] {
	return Var[T](eval.NewSquadVar(name, initial))
}

// Squad returns the variable "squad", which names an agent's squad. Every tree with a squad's variable has it.
func Squad() Var[string] { return Var[string](eval.Squad()) }

// Get returns the variable's value, and changes nothing. It panics if the blackboard has no such variable; see [Var.Lookup].
func (v Var[T]) Get(from Blackboard) T { return eval.Var[T](v).Get(from) }

// Set changes the variable. It panics if the blackboard has no such variable; see [Var.Lookup].
func (v Var[T]) Set(in Blackboard, to T) { eval.Var[T](v).Set(in, to) }

// Lookup returns a pointer to the variable, or false if the blackboard has none of that name and type.
// Do not keep the pointer past the current frame.
func (v Var[T]) Lookup(in Blackboard) (*T, bool) { return eval.Var[T](v).Lookup(in) }

// Of returns the variable for each row of a batch. The result is valid until the leaf returns.
func (v Var[T]) Of(batch Rows) Cells[T] { return Cells[T](eval.Var[T](v).Checked(batch)) }

// Param returns a parameter that reads the variable.
func (v Var[T]) Param() Param[T] { return Param[T](eval.Var[T](v).Param()) }

// FromEvent returns the variable as one that receives the value which an event carries, such as who hit the agent.
func (v Var[T]) FromEvent(event string) Var[T] { return Var[T](eval.Var[T](v).FromEvent(event)) }

// Is returns a starting value for the variable, for [Tree.With] or [Subtree].
func (v Var[T]) Is(to T) Setting { return eval.Var[T](v).Is(to) }

// From makes a subtree's variable another name for one of the caller's. It is for [Subtree].
func (v Var[T]) From(callers Var[T]) Setting { return eval.Var[T](v).From(eval.Var[T](callers)) }

// Setting is a value for a variable. See [Var.Is] and [Var.From].
type Setting = eval.Setting

// MaxEvents is how many events can wait for one agent's next tick.
const MaxEvents = eval.MaxEvents

// ErrTooManyEvents is the fault of an agent that is signalled more than [MaxEvents] between two ticks.
var ErrTooManyEvents = eval.ErrTooManyEvents
