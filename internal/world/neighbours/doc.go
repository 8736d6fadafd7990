// Package neighbours is the grid behind package spatial, whose doc says what queries find and what they cost.
// It adds the entry points that perception needs for speed: a build in parts, and two ways to answer many queries at once.
// [Seek] picks between them: a reverse index where there are few items to many seekers, and otherwise a [Queue].
package neighbours
