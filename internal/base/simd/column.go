package simd

import (
	"encoding/binary"
	"unsafe"
)

// Window is how many rows a column has, so that a byte indexes it with no bounds check.
const Window = 256

// Row is a type of index into a column.
type Row interface{ ~uint8 }

// View returns a list of pointers as a column, in place. No row past the end of the list may be used.
//
//go:nocheckptr
func View(list []unsafe.Pointer) *Pointers {
	return (*Pointers)(unsafe.Pointer(unsafe.SliceData(list)))
}

// Vec2 is a type of point. The package names none of donburi's, so that package bt can use it.
type Vec2 interface{ ~vec }

type vec = struct{ X, Y float64 }

// Pointers is a component for each row. Only the rows that were asked for are of use.
type Pointers = [Window]unsafe.Pointer

// Array says that the pointers of some rows lead to the elements of one array.
type Array struct {
	First unsafe.Pointer
	Size  uintptr // of an element
	Count int     // of elements, a multiple of 8
	// Rows has a bit for each of the rows, and Members counts them. Kernels are given these rows, or some of them.
	Rows    Set
	Members int
}

// Raw is a [Column] without its type. Array may be nil.
type Raw struct {
	Pointers *Pointers
	Array    *Array
}

// Column is a component for each row. The columns that leaves get convert to it.
type Column[T any] struct {
	rows  *Pointers
	array *Array
}

// ColumnOf views pointers to components of type T as such.
func ColumnOf[T any](raw Raw) Column[T] {
	return Column[T]{raw.Pointers, raw.Array}
}

// sweeps reports whether it is quicker to go down the whole array than to visit some rows.
func (a *Array) sweeps(rows int) bool {
	return vector && a != nil && rows == a.Members && 6*rows > a.Count
}

// Sweeps reports whether kernels would go down a column's whole array for so many rows. If not, a caller
// that has several things to do for each row is better off with one plain loop of its own.
func (c Column[T]) Sweeps(rows int) bool { return c.array.sweeps(rows) }

// Vector reports whether the assembly runs.
func Vector() bool { return vector }

// Clear zeroes the components of some rows, but for those that are nil.
func Clear[R Row, T any](rows []R, c Column[T]) {
	if last := len(rows) - 1; c.array != nil && last >= 0 && int(rows[last]) == last {
		clear(unsafe.Slice((*T)(c.array.First), len(rows)))
		return
	}
	var zero T
	for _, row := range rows {
		if component := (*T)(c.rows[uint8(row)]); component != nil {
			*component = zero
		}
	}
}

// At returns the component of one row.
func (c Column[T]) At(row uint8) *T { return (*T)(c.rows[row]) }

// Find is At, but returns nil if the column is Absent.
func (c Column[T]) Find(row uint8) *T {
	if c.Absent() {
		return nil
	}
	return c.At(row)
}

// Sink returns a column in which every row is the same spare value.
func Sink[T any]() Column[T] {
	c, spare := Column[T]{rows: new(Pointers)}, unsafe.Pointer(new(T))
	for row := range c.rows {
		c.rows[row] = spare
	}
	return c
}

// Absent reports whether this is the zero Column, which stands for a component that no row has.
func (c Column[T]) Absent() bool { return c.rows == nil }

// Is reports whether the column is a list of pointers.
func (c Column[T]) Is(pointers *Pointers) bool { return c.rows == pointers }

// Field is one field of each row's component.
type Field[F any] struct {
	rows   *Pointers
	offset uintptr
	array  *Array
}

// Offset is where a T keeps a field of type F.
type Offset[T, F any] uintptr

// OffsetOf finds the field whose address pick returns.
func OffsetOf[T, F any](pick func(*T) *F) Offset[T, F] {
	sample := new(T)
	return Offset[T, F](uintptr(unsafe.Pointer(pick(sample))) - uintptr(unsafe.Pointer(sample)))
}

// Pair widens a flag to take in the one that follows it.
func Pair[T any](o Offset[T, bool]) Offset[T, [2]bool] { return Offset[T, [2]bool](o) }

// In returns the field in each row of a column.
func (o Offset[T, F]) In(c Column[T]) Field[F] {
	return Field[F]{c.rows, uintptr(o), c.array}
}

// first returns the field of the first element of the array.
func (f Field[F]) first() *byte { return (*byte)(unsafe.Add(f.array.First, f.offset)) }

// At returns the field of one row.
func (f Field[F]) At(row uint8) F { return *(*F)(unsafe.Add(f.rows[row], f.offset)) }

// word returns the aligned four bytes that a field begins in, and where in them it is. Fields lie within such words
// in any struct that has a larger one.
func (f Field[F]) word() (offset uintptr, bits uint32) {
	var field F
	return f.offset &^ 3, uint32(uint64(1)<<(8*min(unsafe.Sizeof(field), 4))-1) << (8 * (f.offset & 3))
}

func wordAt(component unsafe.Pointer, offset uintptr) uint32 {
	return binary.LittleEndian.Uint32((*[4]byte)(unsafe.Add(component, offset))[:])
}

// Fill points the first count rows at the elements of an array.
func Fill(column *Pointers, first unsafe.Pointer, size uintptr, count int) {
	done := grouped(count, 4)
	if done > 0 {
		fillAVX2(raw(column), (*byte)(first), size, done)
	}
	for row := done; row < count; row++ {
		column[uint8(row)] = unsafe.Add(first, uintptr(row)*size)
	}
}

// grouped returns how many of count items the assembly takes, in groups of a power of two.
func grouped(count, group int) int {
	if !vector {
		return 0
	}
	return count &^ (group - 1)
}

func raw[T any](p *T) *byte { return (*byte)(unsafe.Pointer(p)) }

func start[T any](list []T) *byte { return raw(unsafe.SliceData(list)) }

func one(set bool) int {
	if set {
		return 1
	}
	return 0
}

// Pointer points to a component of some type.
type Pointer = unsafe.Pointer

// At views what lies at an offset within a component as a T.
func At[T any](component Pointer, offset uintptr) *T { return (*T)(unsafe.Add(component, offset)) }
