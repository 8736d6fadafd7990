package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// sift is the loop of the kernels that keep some rows of an Array. test returns a bit for each of eight rows, which
// begin at row, and moves its arrays on. The bits of all rows come first, so that listing them can skip empty words.
func sift(test func(row reg.GPVirtual) reg.GPVirtual) {
	const count, rows = 16, 24 // in an Array
	passed := AllocLocal(32)
	VMOVDQU(zeros(), passed)
	loop(load(Mem{Base: argument("array"), Disp: count}), 8, func(row reg.GPVirtual) {
		bits, octet := test(row), GP64()
		MOVQ(row, octet)
		SHRQ(U8(3), octet)
		MOVB(bits.As8(), passed.Idx(octet, 1))
	})
	array := argument("array")
	listRows(func(word int) reg.GPVirtual {
		bits := load(passed.Offset(8 * word))
		ANDQ(Mem{Base: array, Disp: rows + 8*word}, bits)
		return bits
	})
}

func list() {
	function("list", "(set, into *byte) int")
	set := argument("set")
	listRows(func(word int) reg.GPVirtual { return load(Mem{Base: set, Disp: 8 * word}) })
}

// listRows ends a kernel by writing the rows of a set to its argument into.
func listRows(wordOf func(word int) reg.GPVirtual) {
	into, table := argument("into"), GP64()
	LEAQ(NewDataAddr(Symbol{Name: "·setBits"}, 0), table)
	base, eight := GP64(), GP64()
	MOVQ(U64(0x0808080808080808), eight)
	for word := range 4 {
		empty, bits := fmt.Sprint("empty", word), wordOf(word)
		TESTQ(bits, bits)
		JZ(LabelRef(empty))
		MOVQ(U64(0x4040404040404040*uint64(word)), base)
		for range 8 {
			octet := GP64()
			MOVBQZX(bits.As8(), octet)
			listed := load(Mem{Base: table, Index: octet, Scale: 8})
			ADDQ(base, listed)
			MOVQ(listed, Mem{Base: into})
			POPCNTQ(octet, octet)
			ADDQ(octet, into)
			ADDQ(eight, base)
			SHRQ(U8(8), bits)
		}
		Label(empty)
	}
	SUBQ(argument("into"), into)
	finish(into)
}

// elements reads one field of the elements of an Array, a vector at a time.
type elements struct {
	next      reg.GPVirtual
	width     int           // of the field
	gap, gap3 reg.GPVirtual // an element's size less the field's, and three times that
}

func elementsAt(first string, width int) elements {
	e := elements{argument(first), width, load(Mem{Base: argument("array"), Disp: 8}), GP64()}
	SUBQ(U8(width), e.gap)
	LEAQ(Mem{Base: e.gap, Index: e.gap, Scale: 2}, e.gap3)
	return e
}

// read loads each element from an address that puts its field in the right lane, and blends that lane in.
// No load reaches past the fields that it is between.
func (e elements) read() reg.VecVirtual {
	lanes, out, from := 32/e.width, YMM(), e.next
	VMOVDQU(Mem{Base: from}, out)
	for lane := 1; lane < lanes; lane++ {
		if lane == 4 {
			LEAQ(Mem{Base: from, Index: e.gap, Scale: 4}, from)
		}
		at := [...]Mem{{Base: from}, {Base: from, Index: e.gap, Scale: 1}, {Base: from, Index: e.gap, Scale: 2}, {Base: from, Index: e.gap3, Scale: 1}}[lane%4]
		VPBLENDD(U8((1<<(e.width/4)-1)<<(lane*e.width/4)), at, out, out)
	}
	LEAQ(Mem{Base: from, Index: e.gap, Scale: uint8(min(lanes, 4)), Disp: 32}, from)
	return out
}

// join puts the bits of the second four rows above those of the first.
func join(test func(half int) reg.GPVirtual) reg.GPVirtual {
	lower, upper := test(0), test(1)
	SHLQ(U8(4), upper)
	ORQ(upper, lower)
	return lower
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
	function("match", "(array, into, words *byte, bits, want, flip uint32) int")
	words, bits, want, flip := elementsAt("words", 4), word("bits"), word("want"), word("flip")
	sift(func(reg.GPVirtual) reg.GPVirtual {
		return signs(VMOVMSKPS, op3(VPXOR, flip, op(VPCMPEQD, want, op3(VPAND, bits, words.read()))))
	})
}

const inOrder = U8(0b11_01_10_00) // the VPERMQ that undoes the shuffles which keep to each half of a vector

func beyond() {
	function("beyond", "(array, into, to, from *byte, limit float64) int")
	to, from := elementsAt("to", 16), Mem{Base: argument("from")}
	limit := op(VBROADCASTSD, Load(Param("limit"), XMM()))
	sift(func(reg.GPVirtual) reg.GPVirtual {
		defer ADDQ(U32(128), from.Base)
		return join(func(half int) reg.GPVirtual {
			a, b := op(VSUBPD, from.Offset(64*half), to.read()), op(VSUBPD, from.Offset(64*half+32), to.read())
			squared := op(VPERMQ, inOrder, squaredLength(op(VUNPCKLPD, b, a), op(VUNPCKHPD, b, a)))
			return signs(VMOVMSKPD, op(VCMPPD, lessOrEqual, squared, limit))
		})
	})
}

func loaded(from Mem) reg.VecVirtual { return op(VMOVUPD, from) }

// unstamped keeps the rows that AllStamped objects to.
func unstamped() {
	function("unstamped", "(array, into, stamps, entities *byte, salt, factor uint32) int")
	stamps, entities, salt, factor := elementsAt("stamps", 8), argument("entities"), word("salt"), word("factor")
	top, counted, nought := constant(1<<31), constant(0xfffe_ffffffff), zeros()
	sift(func(row reg.GPVirtual) reg.GPVirtual {
		right := join(func(half int) reg.GPVirtual {
			four := loaded(Mem{Base: entities, Index: row, Scale: 8, Disp: 32 * half})
			stamp := op3(VPOR, top, op3(VPXOR, salt, op(VPADDD, op(VPSRLQ, U8(32), four), op(VPMULUDQ, factor, four))))
			VPBLENDD(U8(0b10101010), nought, stamp, stamp)
			return signs(VMOVMSKPD, op(VPCMPEQQ, nought, op3(VPAND, counted, op3(VPXOR, stamps.read(), stamp))))
		})
		NOTQ(right)
		return right
	})
}
