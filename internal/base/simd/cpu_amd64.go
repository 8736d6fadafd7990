//go:build !purego

package simd

import "golang.org/x/sys/cpu"

// vector says that the assembly runs. GODEBUG=cpu.avx2=off turns it off.
var vector = cpu.X86.HasAVX2 && cpu.X86.HasPOPCNT
