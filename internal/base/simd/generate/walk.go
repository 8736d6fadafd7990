package main

import (
	"math"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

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

func walk() {
	function("walk", "(rows *byte, count int, walkers *byte)")
	list, w := argument("rows"), Mem{Base: argument("walkers")}
	column := func(word int) field { return field{column: load(w.Offset(8 * word))} }
	member := func(word int) field { return field{load(w.Offset(8 * word)), load(w.Offset(8*word + 8))} }
	const positions, velocities, facings, destinations, stops, paces, speeds = 1, 3, 5, 7, 10, 13, 16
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
