package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func screen() {
	function("screen", "(array, into, ranges, from, screen, squares *byte) int")
	ranges, from, s, squares := elementsAt("ranges", 8), Mem{Base: argument("from")}, Mem{Base: argument("screen")}, argument("squares")
	reach, near, squaresOf := op(VBROADCASTSD, s.Offset(24)), load(s.Offset(40)), mapping(s)
	sift(func(row reg.GPVirtual) reg.GPVirtual {
		eight := Mem{Base: squares, Index: row, Scale: 4}
		VMOVDQU(squaresOf(func(pair int) reg.VecVirtual { return loaded(from.Offset(32 * pair)) }), eight)
		ADDQ(U32(128), from.Base)
		kept := join(func(int) reg.GPVirtual { return signs(VMOVMSKPD, op(VCMPPD, less, ranges.read(), reach)) })
		marked := zero()
		for i := 7; i >= 0; i-- { // a gather is no quicker, and on some processors much slower
			square := GP64()
			MOVL(eight.Offset(4*i), square.As32())
			MOVBQZX(Mem{Base: near, Index: square, Scale: 1}, square)
			LEAQ(Mem{Base: square, Index: marked, Scale: 2}, marked)
		}
		ORQ(marked, kept)
		return kept
	})
}

// mapping returns what finds the squares of eight points, which it asks for two at a time.
func mapping(screen Mem) func(points func(pair int) reg.VecVirtual) reg.VecVirtual {
	low, perUnit := YMM(), op(VBROADCASTSD, screen.Offset(16))
	VBROADCASTF128(screen, low)
	lastCol, lastRow := op(VPBROADCASTD, screen.Offset(32)), op(VPBROADCASTD, screen.Offset(36))
	cols := op(VPADDD, constant(0x00000001_00000001), lastCol)
	return func(points func(pair int) reg.VecVirtual) reg.VecVirtual {
		var whole [2]reg.VecVirtual // x and y in turn; what is out of range becomes a large number
		for i := range whole {
			first, second := XMM(), XMM()
			VCVTTPD2DQY(op(VMULPD, perUnit, op(VSUBPD, low, points(i))), first)
			VCVTTPD2DQY(op(VMULPD, perUnit, op(VSUBPD, low, points(i+2))), second)
			whole[i] = YMM()
			VINSERTI128(U8(1), second, first.AsY(), whole[i])
		}
		x, y := op(VSHUFPS, U8(0b10_00_10_00), whole[1], whole[0]), op(VSHUFPS, U8(0b11_01_11_01), whole[1], whole[0])
		return op(VPADDD, op(VPMINUD, lastCol, x), op(VPMULLD, cols, op(VPMINUD, lastRow, y)))
	}
}

func squares() {
	function("squares", "(points *byte, count int, screen, squares *byte)")
	points, out, squaresOf := Mem{Base: argument("points")}, argument("squares"), mapping(Mem{Base: argument("screen")})
	loop(argument("count"), 8, func(i reg.GPVirtual) {
		VMOVDQU(squaresOf(func(pair int) reg.VecVirtual {
			both := loaded(points.Offset(64 * pair))
			VPBLENDD(U8(0xf0), points.Offset(64*pair+16), both, both)
			return both
		}), Mem{Base: out, Index: i, Scale: 4})
		ADDQ(U32(256), points.Base)
	})
	finish(nil)
}
