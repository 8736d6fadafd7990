// Package evidence is what nodes say of why they did what they did. The evaluator gives it, and package record takes it.
package evidence

// Fact is something that held in one agent's tick of one node. Its Text may hold [Entity] marks.
type Fact struct {
	Kind        Kind
	Node, Child int
	Text        string
	Number      float64
	Entity      uint64
}

// Kind says what a fact's other fields mean.
type Kind uint8

// The kinds.
const (
	Params  Kind = iota // Text is the node's params, with the values that they read
	Reason              // Text says why the node has its result
	Score               // the Child has the score Number, which Text accounts for. Without one, Number is NaN
	Margin              // Number is how far a Child must be ahead of the running one
	Taken               // Text is a transition to Child that was taken
	Untaken             // Text is one that was looked at, and was not
	Denied              // the agent got none of the Number tokens of the pool Text, for Entity if that is not 0
)
