// Package rewind copies Go values out of memory and back into the very same places, and hashes them, without allocating.
// Whatever pointed to them, or shared them, therefore still does.
//
// It takes all of a value, with what its slices, maps and interfaces hold. In a game's types it follows pointers too, but for those
// to the handles of libraries, and refuses what it could not put back: see types.go. In Thicket's own structs it follows only pointers
// to a game's types. So a field that is added to Thicket's state is rewound unless it says otherwise, with one of these tags:
//
//	rewind:"follow"   take what its pointers lead to as well, to which no other followed pointer may lead
//	rewind:"-"        leave it as it is: a buffer, or a tool's business
//	save:"-"          take it, but follow none of its pointers and do not hash it
//
// The hash knows entities and values that marshal themselves by the same rules as a save.
package rewind
