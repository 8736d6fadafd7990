package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// sift is the loop of the kernels that keep some rows. test returns a bit for each of four rows.
func sift(test func(rows four) reg.GPVirtual) {
	list, into, end := argument("rows"), argument("into"), argument("count")
	ADDQ(list, end)
	Label("loop")
	kept, upper := test(fourRows(Mem{Base: list})), test(fourRows(Mem{Base: list, Disp: 4}))
	SHLQ(U8(4), upper)
	ORQ(upper, kept)
	table, rows, order := GP64(), XMM(), XMM()
	LEAQ(NewDataAddr(Symbol{Name: "·setBits"}, 0), table)
	VMOVQ(Mem{Base: list}, rows)
	VMOVQ(Mem{Base: table, Index: kept, Scale: 8}, order)
	VPSHUFB(order, rows, rows)
	VMOVQ(rows, Mem{Base: into})
	POPCNTQ(kept, kept)
	ADDQ(kept, into)
	ADDQ(U8(8), list)
	CMPQ(list, end)
	JB(LabelRef("loop"))
	SUBQ(argument("into"), into)
	finish(into)
}

func signs(instruction func(Op, Op), lanes reg.VecVirtual) reg.GPVirtual {
	bits := GP64()
	instruction(lanes, bits.As32())
	return bits
}

func word(name string) reg.VecVirtual {
	number := GP64()
	Load(Param(name), number.As32())
	return spread(VPBROADCASTD, number)
}

func match() {
	function("match", "(rows *byte, count int, into, column *byte, offset uintptr, bits, want, flip uint32) int")
	f, bits, want, flip := field{argument("column"), argument("offset")}, word("bits"), word("want"), word("flip")
	sift(func(rows four) reg.GPVirtual {
		words := f.words(rows)
		VPAND(bits.AsX(), words, words)
		VPCMPEQD(want.AsX(), words, words)
		VPXOR(flip.AsX(), words, words)
		return signs(VMOVMSKPS, words)
	})
}

func beyond() {
	function("beyond", "(rows *byte, count int, into, from, to *byte, offset uintptr, limit float64) int")
	from, to := field{column: argument("from")}, field{argument("to"), argument("offset")}
	limit := op(VBROADCASTSD, Load(Param("limit"), XMM()))
	sift(func(rows four) reg.GPVirtual {
		even := op(VSUBPD, to.pairs(rows[0], rows[2]), from.pairs(rows[0], rows[2]))
		odd := op(VSUBPD, to.pairs(rows[1], rows[3]), from.pairs(rows[1], rows[3]))
		return signs(VMOVMSKPD, op(VCMPPD, lessOrEqual, squaredLength(op(VUNPCKLPD, odd, even), op(VUNPCKHPD, odd, even)), limit))
	})
}

func screen() {
	function("screen", "(rows *byte, count int, into, from, ranges *byte, offset uintptr, screen *byte) int")
	s := Mem{Base: argument("screen")}
	number := func(i int) reg.VecVirtual { return op(VBROADCASTSD, s.Offset(8*i)) }
	lowX, lowY, lastX, lastY, perUnit, reach := number(0), number(1), number(2), number(3), number(4), number(5)
	cols, near, nought := op(VPBROADCASTD, s.Offset(48)), load(s.Offset(56)), zeros()
	squares := AllocLocal(16)
	clamped := func(v, low, last reg.VecVirtual) reg.VecVirtual {
		whole := XMM()
		VCVTTPD2DQY(op(VMINPD, last, op(VMAXPD, nought, op(VMULPD, perUnit, op(VSUBPD, low, v)))), whole)
		return whole
	}
	sift(func(rows four) reg.GPVirtual {
		x, y := field{column: argument("from")}.points(rows)
		far := op(VCMPPD, less, field{argument("ranges"), argument("offset")}.numbers(rows), reach)
		square := clamped(y, lowY, lastY)
		VPMULLD(cols.AsX(), square, square)
		VPADDD(clamped(x, lowX, lastX), square, square)
		VMOVDQU(square, squares)
		marked := zero()
		for i := 3; i >= 0; i-- { // a gather is no quicker, and on some processors much slower
			bit, bits := GP64(), GP64()
			MOVL(squares.Offset(4*i), bit.As32())
			MOVL(bit.As32(), bits.As32())
			SHRL(U8(5), bits.As32())
			MOVL(Mem{Base: near, Index: bits, Scale: 4}, bits.As32())
			BTL(bit.As32(), bits.As32())
			ADCQ(marked, marked)
		}
		ORQ(signs(VMOVMSKPD, far), marked)
		return marked
	})
}
