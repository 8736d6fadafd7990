package main

import (
	"math"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func closest() {
	function("closest", "(searches, points, runs *byte, count int)")
	s, points, run, left := Mem{Base: argument("searches")}, argument("points"), argument("runs"), argument("count")
	const x, y, except, leasts, nexts, indexes = 0, 64, 128, 192, 256, 320
	var least, next, index [2]reg.VecVirtual
	for half := range 2 {
		least[half], next[half], index[half] = constant(math.Float64bits(math.Inf(1))), constant(math.Float64bits(math.Inf(1))), zeros()
	}
	one := constant(1)

	Label("run")
	SUBQ(U8(1), left)
	JB(LabelRef("done"))
	point, end := GP64(), GP64()
	MOVL(Mem{Base: run}, point.As32())
	MOVL(Mem{Base: run, Disp: 4}, end.As32())
	ADDQ(U8(8), run)
	i := spread(VPBROADCASTQ, point)
	for _, r := range []reg.GPVirtual{point, end} {
		SHLQ(U8(5), r)
		ADDQ(points, r)
	}
	CMPQ(point, end)
	JAE(LabelRef("run"))

	Label("point")
	px, py, entity := op(VBROADCASTSD, Mem{Base: point}), op(VBROADCASTSD, Mem{Base: point, Disp: 8}), op(VPBROADCASTQ, Mem{Base: point, Disp: 16})
	for half := range 2 {
		lanes := s.Offset(32 * half)
		d := squaredLength(op(VSUBPD, lanes.Offset(x), px), op(VSUBPD, lanes.Offset(y), py))
		VPOR(op(VPCMPEQQ, lanes.Offset(except), entity), d, d) // a NaN, which loses each comparison below
		VMINPD(next[half], op(VMAXPD, d, least[half]), next[half])
		VBLENDVPD(op(VCMPPD, less, least[half], d), i, index[half], index[half])
		VMINPD(least[half], d, least[half])
	}
	VPADDQ(one, i, i)
	ADDQ(U8(32), point)
	CMPQ(point, end)
	JB(LabelRef("point"))
	JMP(LabelRef("run"))

	Label("done")
	for half := range 2 {
		VMOVUPD(least[half], s.Offset(leasts+32*half))
		VMOVUPD(next[half], s.Offset(nexts+32*half))
		VMOVDQU(index[half], s.Offset(indexes+32*half))
	}
	finish(nil)
}
