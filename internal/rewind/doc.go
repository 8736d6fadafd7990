// Package rewind copies Go values out of memory and back into the very same places, and hashes them, without allocating.
// Whatever pointed to them, or shared them, therefore still does.
//
// It takes all of a value, with what its slices, maps and interfaces hold, but not what its pointers lead to.
// So a field that is added to Thicket's state is rewound unless it says otherwise, with one of two tags:
//
//	rewind:"follow"   take what its pointers lead to as well
//	rewind:"-"        leave it as it is: a buffer, a lock, or a tool's business
//
// The hash leaves out what a save does, and knows entities and values that marshal themselves by the same rules.
package rewind
