// Package determinism holds the test of docs/determinism.md: worlds reach the hashes in testdata/hashes.txt
// with any number of workers, on any architecture. After changing a scene or a rule on purpose, run
//
//	go test ./internal/tests/determinism -update
package determinism
