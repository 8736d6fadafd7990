package main

import (
	"math"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func walk() {
	function("walk", "(rows *byte, count int, walkers *byte)")
	list, w := argument("rows"), Mem{Base: argument("walkers")}
	column := func(word int) field { return field{column: load(w.Offset(8 * word))} }
	member := func(word int) field { return field{load(w.Offset(8 * word)), load(w.Offset(8*word + 8))} }
	const positions, velocities, facings, destinations, stops, paces, speeds = 1, 2, 3, 4, 6, 8, 10
	seconds, nought := op(VBROADCASTSD, w), zeros()
	one, largest := constant(math.Float64bits(1)), constant(math.Float64bits(math.MaxFloat64))
	choose := func(when, then, otherwise reg.VecVirtual) reg.VecVirtual {
		out := YMM()
		VBLENDVPD(when, then, otherwise, out)
		return out
	}
	loop(argument("count"), 4, func(i reg.GPVirtual) {
		rows := fourRows(Mem{Base: list, Index: i, Scale: 1})
		pace := op(VCVTPS2PD, member(paces).words(rows))
		stride := op(VMULPD, seconds, op(VMULPD, choose(op(VCMPPD, equal, nought, pace), one, pace), member(speeds).numbers(rows)))
		x, y := column(positions).points(rows)
		toX, toY := member(destinations).points(rows)
		dx, dy := op(VSUBPD, x, toX), op(VSUBPD, y, toY)
		distance := op(VSQRTPD, squaredLength(dx, dy))
		room := op(VSUBPD, op(VMAXPD, member(stops).numbers(rows), nought), distance) // in this order, a NaN passes through
		goes := op(VANDPD, op(VCMPPD, less, stride, nought), op(VCMPPD, less, room, nought))
		going := signs(VMOVMSKPD, op(VANDPD, op(VCMPPD, lessOrEqual, largest, distance), goes))
		travel, inverse := op(VMINPD, stride, room), op(VDIVPD, distance, one)
		dx, dy = op(VMULPD, inverse, dx), op(VMULPD, inverse, dy)
		arrives := op(VCMPPD, equal, distance, travel)
		x, y = choose(arrives, toX, op(VADDPD, op(VMULPD, travel, dx), x)), choose(arrives, toY, op(VADDPD, op(VMULPD, travel, dy), y))
		speed := op(VDIVPD, seconds, travel)

		interleave := func(x, y reg.VecVirtual) [2]reg.VecVirtual {
			return [2]reg.VecVirtual{op(VUNPCKLPD, y, x), op(VUNPCKHPD, y, x)}
		}
		results := [...][2]reg.VecVirtual{interleave(x, y), interleave(dx, dy), interleave(op(VMULPD, speed, dx), op(VMULPD, speed, dy))}
		for lane, row := range rows {
			stands := "stands" + string(rune('0'+lane))
			TESTQ(U32(1<<lane), going)
			JZ(LabelRef(stands))
			for k, word := range [...]int{positions, facings, velocities} {
				if pair := results[k][lane%2]; lane < 2 {
					VMOVUPD(pair.AsX(), column(word).at(row))
				} else {
					VEXTRACTF128(U8(1), pair, column(word).at(row))
				}
			}
			Label(stands)
		}
	})
	finish(nil)
}
