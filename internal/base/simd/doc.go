// Package simd is the hot loops of a frame, each written twice: in plain Go, which says what it does, and in AVX2,
// which is used where the processor has it. The two agree bit for bit. The build tag purego leaves out the assembly.
//
// Components are reached through a [Column] of pointers. Where those lead into one dense [Array], the assembly runs
// down all of it and then drops the rows that were not asked for; the plain loops visit only the rows that matter.
package simd

//go:generate go run -C generate . -out ../avx2_amd64.s -stubs ../avx2_amd64.go -pkg simd
