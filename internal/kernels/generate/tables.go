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

// sameIDs and inPlace stop at the start of the first eight with a difference, which the plain loop then finds.

func sameIDs() {
	function("sameIDs", "(entities, ids *byte, count int) int")
	entities, ids := argument("entities"), argument("ids")
	same := loop(argument("count"), 8, func(i reg.GPVirtual) {
		first, eight := YMM(), Mem{Base: entities, Index: i, Scale: 8}
		VMOVDQU(eight, first)
		uppers := op(VPERMQ, U8(0b11_01_10_00), op(VSHUFPS, U8(0b11_01_11_01), eight.Offset(32), first))
		differences := op3(VPXOR, Mem{Base: ids, Index: i, Scale: 4}, uppers)
		VPTEST(differences, differences)
		JNZ(LabelRef("done"))
	})
	Label("done")
	finish(same)
}

func inPlace() {
	function("inPlace", "(pointers, seats *byte, count int, arrays *byte, size uintptr) int")
	pointers, seats, arrays, size := argument("pointers"), argument("seats"), argument("arrays"), argument("size")
	sizes, steps, rowBits := spread(VPBROADCASTQ, size), counting(), constant(0x000000ff_000000ff)
	lowStrides := strides(sizes)
	highStrides := op(VPADDQ, op(VPSLLQ, U8(2), sizes), lowStrides)
	same := loop(argument("count"), 8, func(i reg.GPVirtual) {
		eightSeats, eightPointers := Mem{Base: seats, Index: i, Scale: 4}, Mem{Base: pointers, Index: i, Scale: 8}
		address := func(k int) reg.GPVirtual {
			array, at := GP64(), GP64()
			MOVL(eightSeats.Offset(4*k), array.As32())
			MOVBQZX(array.As8(), at)
			SHRL(U8(8), array.As32())
			IMULQ(size, at)
			ADDQ(Mem{Base: arrays, Index: array, Scale: 8}, at)
			return at
		}
		// Seats that follow one another in one array, as in a world without a past, need one address for all.
		first, eight := op(VPBROADCASTD, eightSeats), YMM()
		VMOVDQU(eightSeats, eight)
		jumps := op3(VPOR, op3(VPXOR, op(VPADDD, steps, first), eight), op3(VPANDN, op3(VPXOR, first, eight), rowBits))
		VPTEST(jumps, jumps)
		JNZ(LabelRef("scattered"))
		base := spread(VPBROADCASTQ, address(0))
		wrong := op3(VPOR, op3(VPXOR, eightPointers, op(VPADDQ, lowStrides, base)), op3(VPXOR, eightPointers.Offset(32), op(VPADDQ, highStrides, base)))
		VPTEST(wrong, wrong)
		JMP(LabelRef("judge"))

		Label("scattered")
		differences := zero()
		for k := range 8 {
			difference := address(k)
			XORQ(eightPointers.Offset(8*k), difference)
			ORQ(difference, differences)
		}
		Label("judge")
		JNZ(LabelRef("done"))
	})
	Label("done")
	finish(same)
}
