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
	for _, kernel := range []func(){fill, match, beyond, screen, closest, walk, sameIDs, inPlace} {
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

// field is the address of one field in each row's component. offset may be nil.
type field struct{ column, offset reg.GPVirtual }

func (f field) at(row reg.GPVirtual) Mem {
	component := load(Mem{Base: f.column, Index: row, Scale: 8})
	if f.offset == nil {
		return Mem{Base: component}
	}
	return Mem{Base: component, Index: f.offset, Scale: 1}
}

type four [4]reg.GPVirtual

func fourRows(list Mem) (rows four) {
	for i := range rows {
		rows[i] = GP64()
		MOVBQZX(list.Offset(i), rows[i])
	}
	return rows
}

// pairs loads 16 bytes for each of two rows.
func (f field) pairs(low, high reg.GPVirtual) reg.VecVirtual {
	both := YMM()
	VBROADCASTF128(f.at(low), both)
	VINSERTF128(U8(1), f.at(high), both, both)
	return both
}

// points loads a Vec2 for each of four rows.
func (f field) points(rows four) (x, y reg.VecVirtual) {
	even, odd := f.pairs(rows[0], rows[2]), f.pairs(rows[1], rows[3])
	return op(VUNPCKLPD, odd, even), op(VUNPCKHPD, odd, even)
}

// numbers loads a float64 for each of four rows.
func (f field) numbers(rows four) reg.VecVirtual {
	numbers := op(VBROADCASTSD, f.at(rows[0]))
	for i := 1; i < 4; i++ {
		VBLENDPD(U8(1<<i), op(VBROADCASTSD, f.at(rows[i])), numbers, numbers)
	}
	return numbers
}

// words loads four bytes for each of four rows.
func (f field) words(rows four) reg.VecVirtual {
	words := XMM()
	VMOVD(f.at(rows[0]), words)
	for i := 1; i < 4; i++ {
		VPINSRD(U8(i), f.at(rows[i]), words, words)
	}
	return words
}

// squaredLength rounds each product, as geom does.
func squaredLength(x, y reg.VecVirtual) reg.VecVirtual {
	return op(VADDPD, op(VMULPD, y, y), op(VMULPD, x, x))
}
