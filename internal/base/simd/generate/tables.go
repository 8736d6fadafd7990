package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// counting returns 0 to 7, in lanes of 32 bits.
func counting() reg.VecVirtual { return op(VPMOVZXBD, constant(0x0706050403020100).AsX()) }

// strides returns 0 to 3 times size, in lanes of 64 bits.
func strides(size reg.VecVirtual) reg.VecVirtual {
	return op(VPMULUDQ, op(VPMOVZXDQ, counting().AsX()), size)
}

func fill() {
	function("fill", "(column, first *byte, size uintptr, count int)")
	column, size := argument("column"), spread(VPBROADCASTQ, argument("size"))
	pointers, step := op(VPADDQ, strides(size), spread(VPBROADCASTQ, argument("first"))), op(VPSLLQ, U8(2), size)
	loop(argument("count"), 4, func(i reg.GPVirtual) {
		VMOVDQU(pointers, Mem{Base: column, Index: i, Scale: 8})
		VPADDQ(step, pointers, pointers)
	})
	finish(nil)
}

func planes() {
	function("planes", "(marks, out *byte)")
	marks, out := Mem{Base: argument("marks")}, Mem{Base: argument("out")}
	for word := range 4 {
		low, high := loaded(marks.Offset(64*word)), loaded(marks.Offset(64*word+32))
		for plane := range 2 {
			bits := signs(VPMOVMSKB, op(VPSLLW, U8(7-plane), high))
			SHLQ(U8(32), bits)
			ORQ(signs(VPMOVMSKB, op(VPSLLW, U8(7-plane), low)), bits)
			MOVQ(bits, out.Offset(32*plane+8*word))
		}
	}
	finish(nil)
}

// The kernels below stop at the start of the first group with a difference, which the plain loop then finds.

func sameIDs() {
	function("sameIDs", "(entities, ids *byte, count int) int")
	entities, ids := argument("entities"), argument("ids")
	same := loop(argument("count"), 8, func(i reg.GPVirtual) {
		first, eight := YMM(), Mem{Base: entities, Index: i, Scale: 8}
		VMOVDQU(eight, first)
		uppers := op(VPERMQ, inOrder, op(VSHUFPS, U8(0b11_01_11_01), eight.Offset(32), first))
		stopUnlessZero(op3(VPXOR, Mem{Base: ids, Index: i, Scale: 4}, uppers))
	})
	Label("done")
	finish(same)
}

func rising() {
	function("rising", "(seats *byte, count int) int")
	seats := argument("seats")
	want, eight := op(VPADDD, counting(), op(VPBROADCASTD, Mem{Base: seats})), constant(0x00000008_00000008)
	same := loop(argument("count"), 8, func(i reg.GPVirtual) {
		stopUnlessZero(op3(VPXOR, Mem{Base: seats, Index: i, Scale: 4}, want))
		VPADDD(eight, want, want)
	})
	Label("done")
	finish(same)
}

func strided() {
	function("strided", "(pointers *byte, count int, first, size uintptr) int")
	pointers, size := argument("pointers"), spread(VPBROADCASTQ, argument("size"))
	want, step := op(VPADDQ, strides(size), spread(VPBROADCASTQ, argument("first"))), op(VPSLLQ, U8(2), size)
	same := loop(argument("count"), 16, func(i reg.GPVirtual) {
		var differences [4]reg.VecVirtual
		for k := range differences {
			differences[k] = op3(VPXOR, Mem{Base: pointers, Index: i, Scale: 8, Disp: 32 * k}, want)
			VPADDQ(step, want, want)
		}
		stopUnlessZero(op3(VPOR, op3(VPOR, differences[0], differences[1]), op3(VPOR, differences[2], differences[3])))
	})
	Label("done")
	finish(same)
}

func inPlace() {
	function("inPlace", "(pointers, seats *byte, count int, arrays *byte, size uintptr) int")
	pointers, seats, arrays := argument("pointers"), argument("seats"), argument("arrays")
	size, rowBits, nought := spread(VPBROADCASTQ, argument("size")), constant(0xff), zeros()
	same := loop(argument("count"), 8, func(i reg.GPVirtual) {
		var differences [2]reg.VecVirtual
		for half := range differences {
			four := Mem{Base: seats, Index: i, Scale: 4, Disp: 16 * half}
			var bases reg.VecVirtual
			for lane := range 4 {
				array := GP64()
				MOVL(four.Offset(4*lane), array.As32())
				SHRL(U8(8), array.As32())
				if base := op(VPBROADCASTQ, Mem{Base: arrays, Index: array, Scale: 8}); lane == 0 {
					bases = base
				} else {
					VPBLENDD(U8(0b11<<(2*lane)), base, bases, bases)
				}
			}
			seat := op(VPMOVZXDQ, four)
			want := op(VPADDQ, op(VPMULUDQ, size, op3(VPAND, rowBits, seat)), bases)
			differences[half] = op3(VPANDN, op3(VPXOR, Mem{Base: pointers, Index: i, Scale: 8, Disp: 32 * half}, want), op(VPCMPEQQ, nought, seat))
		}
		stopUnlessZero(op3(VPOR, differences[0], differences[1]))
	})
	Label("done")
	finish(same)
}

func stopUnlessZero(differences reg.VecVirtual) {
	VPTEST(differences, differences)
	JNZ(LabelRef("done"))
}
