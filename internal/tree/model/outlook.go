package model

import (
	"slices"

	"github.com/thicket/thicket/internal/tree/value"
)

// Chance is what it takes for a node that starts afresh to end with some result. It is ordered,
// so that min is the chance of all of several things, and max that of any.
type Chance uint8

// The chances.
const (
	NoChance Chance = iota
	OnEvent
	AfterWait
	AnyTime
)

// Outlook is what a node might return, as far as can be told without running it.
type Outlook struct {
	Succeeds, Fails Chance
	Runs            bool
}

// Common outlooks.
var (
	Anything = Outlook{Succeeds: AnyTime, Fails: AnyTime, Runs: true}
	Either   = Outlook{Succeeds: AnyTime, Fails: AnyTime}
	Succeeds = Outlook{Succeeds: AnyTime}
	Fails    = Outlook{Fails: AnyTime}
)

// Inverted swaps success and failure.
func (o Outlook) Inverted() Outlook {
	return Outlook{Succeeds: o.Fails, Fails: o.Succeeds, Runs: o.Runs}
}

// Review is a node that its type is asked about. A decorator has one child then, and a composite at least one.
type Review struct {
	*Spec
	// Below is the children's outlooks.
	Below []Outlook
	// Warn reports a likely mistake in a child, or in the node itself if child is [Itself].
	Warn func(child int, format string, args ...any)
}

// Itself is the node under review.
const Itself = -1

// Number returns the number that an argument of the node's nth param is sure to be, or false if only a tick can tell.
func (r Review) Number(field int, a Arg) (float64, bool) {
	if a.Omitted() {
		n, _ := value.Number(r.Kind.Fields[field].Fallback)
		return n, !a.Broken
	}
	return value.Number(a.Literal)
}

// IsZero reports whether the node's nth param is sure to be the number 0.
func (r Review) IsZero(field int) bool {
	n, sure := r.Number(field, r.Args[field])
	return sure && n == 0
}

// Quorum is the outlook of a composite that succeeds when so many of its children do. 0 means all.
func (r Review) Quorum(needed int) Outlook {
	if needed < 1 || needed > len(r.Below) {
		needed = len(r.Below)
	}
	all, chances := Fails, make([]Chance, len(r.Below))
	for i, child := range r.Below {
		chances[i], all.Runs = child.Succeeds, all.Runs || child.Runs
	}
	slices.Sort(chances)
	all.Succeeds = chances[len(chances)-needed]
	return all
}

// OrFails is the outlook of a decorator that returns its child's result, unless it fails by itself.
func (r Review) OrFails() Outlook {
	child := r.Below[0]
	child.Fails = AnyTime
	return child
}
