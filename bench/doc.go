// Package bench measures Thicket against the code that it replaces. Every implementation of a scenario
// starts from the same data, and a test proves that they decide alike. It is a module of its own,
// so that the peers stay out of the library's go.mod. docs/performance.md has the results.
package bench

import "time"

const timeStep = time.Second / 60
