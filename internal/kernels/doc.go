// Package kernels is the hot loops of a frame, each written twice: in plain Go, which says what it does, and in AVX2,
// which is used where the processor has it. The two agree bit for bit. The build tag purego leaves out the assembly.
//
// Most kernels take a list of rows and reach components through a [Column] of pointers, so one version serves donburi's
// own storage and dense arrays alike. The assembly does whole groups of rows, and the plain loop the rest.
package kernels

//go:generate go run -C generate . -out ../avx2_amd64.s -stubs ../avx2_amd64.go -pkg kernels
