//go:build !purego

package kernels

import "golang.org/x/sys/cpu"

// vector says that the assembly runs. GODEBUG=cpu.avx2=off turns it off.
var vector = cpu.X86.HasAVX2 && cpu.X86.HasPOPCNT

// setBits holds, for each byte, the positions of its set bits, one a byte.
var setBits = func() (table [256]uint64) { //nolint:unused // the assembly reads it
	for set := range table {
		for bit := 7; bit >= 0; bit-- {
			if set>>bit&1 != 0 {
				table[set] = table[set]<<8 | uint64(bit)
			}
		}
	}
	return table
}()
