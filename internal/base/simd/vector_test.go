//go:build amd64 && !purego

package simd

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"testing"
	"unsafe"
)

// agree plays each of many seeded cases with the assembly and without, and compares what play returns.
func agree(t *testing.T, play func(random *rand.Rand) any) {
	t.Helper()
	if !vector {
		t.Skip("this processor has no AVX2")
	}
	defer func() { vector = true }()
	distinct := map[string]bool{}
	for seed := range uint64(400) {
		var results [2]string
		for i := range results {
			vector = i == 0
			results[i] = fmt.Sprintf("%x", play(rand.New(rand.NewPCG(seed, 1)))) // %x shows every bit of a float
		}
		if results[0] != results[1] {
			t.Fatalf("seed %d:\nAVX2 %s\nGo   %s", seed, results[0], results[1])
		}
		distinct[results[0]] = true
	}
	if len(distinct) < 50 {
		t.Errorf("only %d different results: the cases are too much alike", len(distinct))
	}
}

var awkward = []float64{
	0, math.Copysign(0, -1), math.NaN(), math.Inf(1), math.Inf(-1), math.MaxFloat64, -math.MaxFloat64,
	math.SmallestNonzeroFloat64, 1e-160, 1e160, 1 << 31, -1 << 31, 1 << 63,
}

// number is often whole, so that ties and exact limits are common.
func number(random *rand.Rand) float64 {
	switch random.IntN(10) {
	case 0:
		return awkward[random.IntN(len(awkward))]
	case 1, 2, 3:
		return random.Float64()*12 - 2
	}
	return float64(random.IntN(8) - 1)
}

func point(random *rand.Rand) vec { return vec{X: number(random), Y: number(random)} }

type body struct {
	other, flag          bool
	kind                 uint32
	interval             uint16
	goal                 vec
	stop, speed          float64
	pace                 float32
	at, velocity, facing vec
}

// someBodies returns a full, a partial or a nearly empty list of the rows of an array.
// The pointers of the other rows are nil, so a kernel that follows one crashes.
func someBodies(random *rand.Rand) (rows []uint8, bodies Column[body]) {
	all := make([]body, Window-8*random.IntN(2)*random.IntN(Window/8))
	bodies = ColumnOf[body](Raw{new(Pointers), &Array{First: unsafe.Pointer(&all[0]), Size: unsafe.Sizeof(body{}), Count: len(all)}})
	share := []float64{1, 0.6, 0.05}[random.IntN(3)]
	for row := range all {
		all[row] = body{
			random.IntN(2) == 0, random.IntN(2) == 0, random.Uint32N(3) << (random.IntN(2) * 30), uint16(random.IntN(2)),
			point(random), number(random), number(random), float32(number(random)), point(random), point(random), point(random),
		}
		(*[4]byte)(unsafe.Pointer(&all[row]))[2] = byte(random.Uint32()) // padding
		if random.Float64() < share {
			rows, bodies.rows[row] = append(rows, uint8(row)), unsafe.Pointer(&all[row])
			bodies.array.Rows[row/64] |= 1 << (row % 64)
		}
	}
	bodies.array.Members = len(rows)
	return rows, bodies
}

// columnIn copies a field into an array of its own.
func columnIn(bodies Column[body], pick func(*body) *vec) Column[vec] {
	array, all := *bodies.array, make([]vec, bodies.array.Count)
	array.First, array.Size = unsafe.Pointer(&all[0]), unsafe.Sizeof(all[0])
	column := ColumnOf[vec](Raw{new(Pointers), &array})
	for row, b := range bodies.rows {
		if b != nil {
			all[row], column.rows[row] = *pick((*body)(b)), unsafe.Pointer(&all[row])
		}
	}
	return column
}

var (
	flags  = OffsetOf(func(b *body) *bool { return &b.flag })
	kinds  = OffsetOf(func(b *body) *uint32 { return &b.kind })
	goals  = OffsetOf(func(b *body) *vec { return &b.goal })
	stops  = OffsetOf(func(b *body) *float64 { return &b.stop })
	speeds = OffsetOf(func(b *body) *float64 { return &b.speed })
	paces  = OffsetOf(func(b *body) *float32 { return &b.pace })
)

func at(b *body) *vec { return &b.at }

func TestMatchesAgree(t *testing.T) {
	agree(t, func(random *rand.Rand) any {
		rows, bodies := someBodies(random)
		var a, b, c, d, inPlace [Window]uint8
		flagged := Nonzero(rows, flags.In(bodies), &a)
		if want := slices.DeleteFunc(slices.Clone(rows), func(row uint8) bool { return !bodies.At(row).flag }); !slices.Equal(flagged, want) {
			t.Fatalf("got %v, want %v", flagged, want)
		}
		results := [][]uint8{flagged, Zero(rows, kinds.In(bodies), &b), Zero(inPlace[:copy(inPlace[:], rows)], flags.In(bodies), &inPlace)}
		if len(rows) > 0 {
			same, rest := Split(rows, kinds.In(bodies), &c, &d)
			results = append(results, same, rest)
		}
		return results
	})
}

func TestBeyondAgrees(t *testing.T) {
	agree(t, func(random *rand.Rand) any {
		rows, bodies := someBodies(random)
		return Beyond(rows, columnIn(bodies, at), goals.In(bodies), 5*number(random), new([Window]uint8))
	})
}

func TestScreenedAgrees(t *testing.T) {
	agree(t, func(random *rand.Rand) any {
		rows, bodies := someBodies(random)
		s := &Screen{Low: point(random), LastCol: 10, LastRow: 6, PerUnit: number(random), Reach: number(random)}
		for range 11 * 7 {
			s.Near = append(s.Near, uint8(random.IntN(2)))
		}
		var squares [Window]uint32
		var results []uint32
		for _, row := range Screened(rows, columnIn(bodies, at), stops.In(bodies), s, new([Window]uint8), &squares) {
			results = append(results, uint32(row), squares[row])
		}
		return results
	})
}

func TestWalkAgrees(t *testing.T) {
	agree(t, func(random *rand.Rand) any {
		rows, bodies := someBodies(random)
		w := &Walkers[vec]{
			[]float64{1.0 / 60, 1, 1e-9, 9e9}[random.IntN(4)], columnIn(bodies, at),
			columnIn(bodies, func(b *body) *vec { return &b.velocity }), columnIn(bodies, func(b *body) *vec { return &b.facing }),
			goals.In(bodies), stops.In(bodies), paces.In(bodies), speeds.In(bodies),
		}
		Walk(rows, w)
		var results []vec
		for _, row := range rows {
			results = append(results, *w.Positions.At(row), *w.Velocities.At(row), *w.Facings.At(row))
		}
		return results
	})
}

func TestClosestAgrees(t *testing.T) {
	agree(t, func(random *rand.Rand) any {
		points := make([]Point, random.IntN(40))
		for i := range points {
			points[i] = Point{X: number(random), Y: number(random), Entity: random.Uint64N(9) << 32}
		}
		var runs []Run
		for range random.IntN(4) {
			begin := random.IntN(len(points) + 1)
			runs = append(runs, Run{int32(begin), int32(begin + random.IntN(len(points)+1-begin))})
		}
		var s Searches
		for lane := range Width {
			s.X[lane], s.Y[lane], s.Except[lane], s.Index[lane] = number(random), number(random), random.Uint64N(9)<<32, 99
		}
		Closest(&s, points, runs)
		return s
	})
}

func TestSetsAgree(t *testing.T) {
	agree(t, func(random *rand.Rand) any {
		var marks [Window]byte
		for row := range marks {
			marks[row] = byte(random.Uint32())
		}
		var planes [2]Set
		Planes(&marks, &Set{1, 1, 1, 1}, &planes)
		rows, bodies := someBodies(random)
		var list [Window]uint8
		if listed := List(&bodies.array.Rows, &list); !slices.Equal(listed, rows) {
			t.Fatalf("got %v, want %v", listed, rows)
		}
		var marked Marks
		for _, row := range rows {
			marked[row] = random.IntN(2) == 0
		}
		return []any{planes, Marked(&marked, rows, &list)}
	})
}

func TestCellsAgree(t *testing.T) {
	agree(t, func(random *rand.Rand) any {
		points := make([]Point, random.IntN(40))
		for i := range points {
			points[i] = Point{X: number(random), Y: number(random)}
		}
		squares := make([]uint32, len(points))
		Squares(points, &Screen{Low: point(random), LastCol: 10, LastRow: 6, PerUnit: number(random)}, squares)
		return squares
	})
}

func TestFillAgrees(t *testing.T) {
	array := make([]byte, Window*40)
	agree(t, func(random *rand.Rand) any {
		var column Pointers
		Fill(&column, unsafe.Pointer(&array[0]), uintptr(1+random.IntN(40)), random.IntN(Window+1))
		return column
	})
}

func TestAllStampedAgrees(t *testing.T) {
	agree(t, func(random *rand.Rand) any {
		rows, bodies := someBodies(random)
		entities, salt := make([]uint64, bodies.array.Count), random.Uint32()
		for _, row := range rows {
			entities[row] = random.Uint64()
			bodies.At(row).kind = Stamp(entities[row], salt)
		}
		spoilt := len(rows) > 0 && random.IntN(2) == 0
		if spoilt && random.IntN(2) == 0 {
			bodies.At(rows[random.IntN(len(rows))]).kind ^= 1 << random.IntN(32)
		} else if spoilt {
			bodies.At(rows[random.IntN(len(rows))]).interval = 2 << random.IntN(15)
		}
		if AllStamped(rows, kinds.In(bodies), entities, salt) == spoilt {
			t.Fatalf("with AVX2 %v and a spoilt row %v, the answer is wrong", vector, spoilt)
		}
		return salt
	})
}

func TestSameIDsAgrees(t *testing.T) {
	agree(t, func(random *rand.Rand) any {
		entities, ids := make([]uint64, random.IntN(300)), make([]uint32, 300)
		for i := range entities {
			entities[i] = random.Uint64()
			if ids[i] = uint32(entities[i] >> 32); random.IntN(200) == 0 {
				ids[i] ^= 1 << random.IntN(32)
			}
		}
		return SameIDs(entities, ids)
	})
}

func TestChecksOfPointersAgree(t *testing.T) {
	const size = 24
	memory := make([]byte, 8*Window*size)
	agree(t, func(random *rand.Rand) any {
		var arrays []unsafe.Pointer
		for _, i := range random.Perm(6) {
			arrays = append(arrays, unsafe.Pointer(&memory[i*Window*size]))
		}
		pointers, seats := make([]unsafe.Pointer, random.IntN(600)), make([]uint32, 600)
		seat, jumps := random.Uint32N(6*Window), 1+random.IntN(100)
		for i := range pointers {
			if seat = (seat + 1) % (6 * Window); random.IntN(jumps) == 0 {
				seat = random.Uint32N(6 * Window)
			}
			seats[i], pointers[i] = seat, unsafe.Add(arrays[seat/Window], seat%Window*size)
			if i > 0 && pointers[i-1] != nil && random.IntN(300) == 0 {
				pointers[i] = unsafe.Add(pointers[i-1], size) // wrong at a jump, and at the end of an array
			} else if random.IntN(500) == 0 {
				pointers[i] = nil
			}
		}
		if len(pointers) == 0 {
			return nil
		}
		seats[random.IntN(len(seats))] = 0
		return []int{InPlace(pointers, seats, arrays, size), Rising(seats), Strided(pointers, uintptr(pointers[0]), size)}
	})
}

// avo hands out the registers that only AVX-512 has when it runs short, and the assembler takes some of them in silence.
func TestTheAssemblyNeedsNothingButAVX2(t *testing.T) {
	source, err := os.ReadFile("avx2_amd64.s")
	if err != nil {
		t.Fatal(err)
	}
	if found := regexp.MustCompile(`AVX512|\b[XY](1[6-9]|[23]\d)\b`).Find(source); found != nil {
		t.Errorf("the assembly uses %s", found)
	}
}
