// Generate writes the kernels' AVX2 assembly. It is a module of its own, so that no game depends on avo.
// Each function here has the name of the Go twin that says what it computes. avo takes operands in Go's order,
// so VSUBPD(b, a, out) is out = a - b.
package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func main() {
	ConstraintExpr("!purego")
	for _, kernel := range []func(){fill, list, planes, match, beyond, screen, squares, unstamped, closest, walk, sameIDs, rising, strided, inPlace} {
		kernel()
	}
	Generate()
}

// The predicates of VCMPPD. All are false of a NaN.
const (
	equal       U8 = 0x00
	less        U8 = 0x11
	lessOrEqual U8 = 0x12
)

func function(name, signature string) {
	TEXT(name+"AVX2", NOSPLIT, "func"+signature)
	Pragma("noescape")
}

func argument(name string) reg.GPVirtual {
	r := GP64()
	Load(Param(name), r)
	return r
}

func load(from Mem) reg.GPVirtual {
	r := GP64()
	MOVQ(from, r)
	return r
}

func zero() reg.GPVirtual {
	r := GP64()
	XORQ(r, r)
	return r
}

// op returns the result of an instruction in a new register.
func op(instruction func(...Op), operands ...Op) reg.VecVirtual {
	out := YMM()
	instruction(append(operands, out)...)
	return out
}

// op3 is op for the instructions that have only a form of three operands.
func op3(instruction func(Op, Op, Op), a, b Op) reg.VecVirtual {
	out := YMM()
	instruction(a, b, out)
	return out
}

func zeros() reg.VecVirtual {
	out := YMM()
	VPXOR(out, out, out)
	return out
}

// spread puts a number in each lane, with VPBROADCASTD or VPBROADCASTQ.
func spread(broadcast func(...Op), number reg.GPVirtual) reg.VecVirtual {
	low := XMM()
	VMOVQ(number, low)
	return op(broadcast, low)
}

func constant(bits uint64) reg.VecVirtual {
	number := GP64()
	MOVQ(U64(bits), number)
	return spread(VPBROADCASTQ, number)
}

// loop runs body with a counter that goes from 0 up to count, which is a positive multiple of step.
func loop(count reg.GPVirtual, step int, body func(i reg.GPVirtual)) (i reg.GPVirtual) {
	i = zero()
	Label("loop")
	body(i)
	ADDQ(U8(step), i)
	CMPQ(i, count)
	JB(LabelRef("loop"))
	return i
}

func finish(result reg.GPVirtual) {
	if result != nil {
		Store(result, ReturnIndex(0))
	}
	VZEROUPPER()
	RET()
}

// squaredLength rounds each product, as geom does.
func squaredLength(x, y reg.VecVirtual) reg.VecVirtual {
	return op(VADDPD, op(VMULPD, y, y), op(VMULPD, x, x))
}
