//go:build !amd64 || purego

package simd

const vector = false

// These are never called. They let the rest of the package be the same on every machine.

type p = *byte

func fillAVX2(_, _ p, _ uintptr, _ int)             {}
func matchAVX2(_, _, _ p, _, _, _ uint32) int       { return 0 }
func beyondAVX2(_, _, _, _ p, _ float64) int        { return 0 }
func screenAVX2(_, _, _, _, _, _ p) int             { return 0 }
func unstampedAVX2(_, _, _, _ p, _, _ uint32) int   { return 0 }
func closestAVX2(_, _, _ p, _ int)                  {}
func walkAVX2(_ p, _ int, _ p)                      {}
func sameIDsAVX2(_, _ p, _ int) int                 { return 0 }
func risingAVX2(_ p, _ int) int                     { return 0 }
func stridedAVX2(_ p, _ int, _, _ uintptr) int      { return 0 }
func inPlaceAVX2(_, _ p, _ int, _ p, _ uintptr) int { return 0 }
func listAVX2(_, _ p) int                           { return 0 }
func planesAVX2(_, _ p)                             {}
func squaresAVX2(_ p, _ int, _, _ p)                {}
