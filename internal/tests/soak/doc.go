// Package soak holds the tests that look for leaks and for faults that take many frames to show.
// go test plays a short soak. The full one is 120,000 frames:
//
//	go test ./internal/tests/soak -v -full -seed 7
package soak
