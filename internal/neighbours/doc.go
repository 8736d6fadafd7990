// Package neighbours is the grid behind package spatial, whose doc says what queries find and what they cost.
// It adds the entry points that perception needs for speed: a build in parts, [Grid.MayFind] and [Grid.NearestEach].
package neighbours
