package expr_test

import (
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/thicket/thicket/internal/base/simd"
	"github.com/thicket/thicket/internal/tree/expr"
)

type health struct {
	HP     int16
	Max    float32
	Armour struct{ Worn bool }
	Rival  expr.ID
	hidden int
}

type point = struct{ X, Y float64 }

// crowd is 256 agents. The entity of row r is r+1. Odd rows target the next row, and every fourth lacks health.
type crowd struct {
	columns   map[string]any
	program   *expr.Program
	health    [256]health
	positions [256]point
	targets   [256]expr.ID
	found     simd.Pointers
}

var healthComponent = &expr.Component{Name: "Health", Type: reflect.TypeFor[health]()}

func newCrowd() *crowd {
	c := &crowd{}
	a, b, flag, mood, wait := make([]float64, 256), make([]int, 256), make([]bool, 256), make([]string, 256), make([]time.Duration, 256)
	for row := range 256 {
		a[row], b[row], flag[row], mood[row], wait[row] = float64(row)/4, row%7-3, row%3 == 1, []string{"calm", "angry"}[row%2], 1500*time.Millisecond
		c.health[row], c.positions[row] = health{HP: int16(10 * row), Max: 100, hidden: 1}, point{3 * float64(row), 4 * float64(row)}
		if row%2 == 1 {
			c.targets[row] = expr.ID((row+1)%256 + 1)
		}
	}
	c.columns = map[string]any{"a": a, "b": b, "flag": flag, "mood": mood, "wait": wait, "route": make([][]int, 256), "속도": a}
	return c
}

func (c *crowd) Variable(name string) (expr.Variable, bool) {
	column, ok := c.columns[name]
	if !ok {
		return expr.Variable{}, false
	}
	t := reflect.TypeOf(column).Elem()
	return expr.Variable{Type: t, Kind: expr.KindOf(t)}, true
}

func (*crowd) Component(name string) *expr.Component {
	return map[string]*expr.Component{"Health": healthComponent}[name]
}

func (c *crowd) All() []string { return append(slices.Sorted(maps.Keys(c.columns)), "Health") }

func (c *crowd) Column(i int) (any, bool) { return c.columns[c.program.Variables[i]], false }

func (*crowd) Random(uint8) float64 { return 0.25 }

// Now is 4.1 s, less what sixtieths lose.
func (*crowd) Now() time.Duration { return 246 * (time.Second / 60) }

func (c *crowd) at(component *expr.Component, e expr.ID) simd.Pointer {
	switch row := uint8(e - 1); {
	case e == 0:
	case component == expr.Position:
		return simd.Pointer(&c.positions[row])
	case component == expr.Target:
		return simd.Pointer(&c.targets[row])
	case row%4 != 0:
		return simd.Pointer(&c.health[row])
	}
	return nil
}

func (c *crowd) Own(component *expr.Component, _ *simd.Set, rows []uint8) (*simd.Pointers, bool) {
	for _, row := range rows {
		c.found[row] = c.at(component, c.Self(row))
	}
	return &c.found, false
}

func (c *crowd) Others(component *expr.Component, rows []uint8, entities *[256]expr.ID, into *simd.Pointers) {
	for _, row := range rows {
		into[row] = c.at(component, entities[row])
	}
}

func (*crowd) Self(row uint8) expr.ID       { return expr.ID(row) + 1 }
func (*crowd) Resolve(ref expr.Ref) expr.ID { return ref.Entity }
func (*crowd) Living(rows []uint8, from *simd.Pointers, offset uintptr, into *[256]expr.ID) {
	for _, row := range rows {
		into[row] = *simd.At[expr.ID](from[row], offset)
	}
}

var everyone = simd.Set{math.MaxUint64, math.MaxUint64, math.MaxUint64, math.MaxUint64}

// evaluate returns each row's result, and nil for an absent one.
func (c *crowd) evaluate(text string, rows simd.Set) ([]any, *expr.Error) {
	var err *expr.Error
	if c.program, err = expr.Compile(text, c, expr.Any); err != nil {
		return nil, err
	}
	results := make([]any, 256)
	(&expr.Machine{Source: c, World: c}).Store(c.program, rows, results)
	return results, nil
}

func TestResults(t *testing.T) {
	// These are for row 1, whose target is row 2, and then for row 4, which has neither health nor a target.
	for text, want := range map[string]string{
		"1/2":                                    "0.5 0.5",
		"1 + 2 * 3 - -4":                         "11 11",
		"2 | 1 << 2 + 1":                         "7 7",
		"7 % 4 + 010 + 0x10 + 1e1 + 1_0":         "49 49",
		"1/0 > 1e308 && !(0/0 == 0/0)":           "true true",
		"wait * 2":                               "3 3",
		"속도 == a":                                "true true",
		`mood != 'calm' && "it's" == 'it\'s'`:    "true false",
		"mood < 'b' == flag":                     "true false",
		"min(a, b, 0) + max(a, 2) + abs(b)":      "2 3",
		"clamp(a, 0.5, 0.75) + floor(-0.5)":      "-0.5 -0.25",
		"round(a * 2) + 10 * round(-2.5)":        "-29 -28",
		"ceil(a) + ceil(-1.5)":                   "0 0",
		"point(round(-a / 4), ceil(-a / 4))":     "{0 0} {0 0}",
		"sqrt(a) + sqrt(-4) + sqrt(-1/0)":        "0.5 1",
		"wait == 1.5s && 1m500ms == 60.5":        "true true",
		"now":                                    "4.099999836 4.099999836",
		"now - 1.1 >= 3s && now == 2.6 + wait":   "true true",
		"now - 1.1 > 3s || now < 4.1":            "false false",
		"now > 4.099 && 4.101 > now":             "true true",
		"random(2, 6)":                           "3 3",
		"Health.HP < 0.3 * Health.Max":           "true <nil>",
		"!Health.Armour.Worn":                    "true <nil>",
		"target.Health.HP":                       "20 <nil>",
		"Health.Rival.Health.HP":                 "<nil> <nil>",
		"target != nil && distance(target) > 4":  "true false",
		"target == nil || target.Health.HP > 99": "false true",
		"distance(self, point(0, 0))":            "5 20",
		"(point(a, 1) - point(1, b)).y":          "3 0",
	} {
		results, err := newCrowd().evaluate(text, everyone)
		if err != nil {
			t.Errorf("%s: %v", text, err)
		} else if got := fmt.Sprintf("%v %v", results[1], results[4]); got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}

func TestAProgramKnowsWhetherItsResultIsWhole(t *testing.T) {
	for whole, texts := range map[bool][]string{
		true: {"3", "2s", "-b * 2 + Health.HP % 3", "floor(a)", "round(now) - ceil(a / 2)", "a & 3", "^a", "abs(b)", "clamp(b, 0, max(b, 1, 2))"},
		false: {
			"0.5", "500ms", "a", "-a", "wait", "now", "Health.Max", "b / 2", "b * 0.4", "b + a", "a % 2", "floor(a) / 2", "sqrt(b)",
			"random(1, 6)", "abs(a)", "min(b, 1, a)", "clamp(b, 0, 1.5)", "distance(target)", "point(a, 1).X",
		},
	} {
		for _, text := range texts {
			if p, err := expr.Compile(text, newCrowd(), expr.Number); err != nil || p.Whole != whole {
				t.Errorf("%s: want whole to be %t, got %+v, %v", text, whole, p, err)
			}
		}
	}
}

var mistakes = map[string]string{
	"":                         "1 it is empty",
	"a + moood":                `5 did you mean "mood"`,
	"속도 + hp":                  `6 did you mean "Health.HP"`,
	"Health.Hp":                `8 did you mean "HP"`,
	"Health.hidden":            "8 has no field",
	"Health > 1":               "1 such as Health.HP",
	"target.Helth.HP":          `8 did you mean "Health"`,
	"Mana.Left":                "1 the game must list it",
	"mood == calm":             "9 ",
	"route == 1":               "1 cannot use the variable",
	"a = 1":                    "3 compare with ==",
	"flag and flag":            "6 write &&",
	"1 < a < 2":                "7 cannot be chained",
	"mood == 1":                "6 a string cannot be compared with a number",
	"flag + 1":                 "1 needs a number",
	"target && flag":           "1 compare it with nil",
	"wait > 500mss":            "8 not a number",
	"time > 3":                 `1 called "now"`,
	"mood == ‘calm’":           "9 curly quote",
	"mood == 'calm":            "9 no closing",
	"(a + 1":                   `7 found the end`,
	"mix(a, b)":                `1 did you mean "m`,
	"clamp(a)":                 "1 clamp(x, low, high)",
	"distance(a)":              "10 points or entities",
	strings.Repeat("(", 100):   "65 more than 64 levels",
	strings.Repeat("1+", 3000): "4097 longer than the limit",
}

func TestMistakesGiveTheColumnAndTheCause(t *testing.T) {
	for text, want := range mistakes {
		column, cause, _ := strings.Cut(want, " ")
		if _, err := newCrowd().evaluate(text, everyone); err == nil || fmt.Sprint(err.Column) != column || !strings.Contains(err.Message, cause) {
			t.Errorf("%.40s: got %v, want %s", text, err, want)
		}
	}
}

// formula is a random expression, and the same for one row at a time. ok is false if it reads what is absent.
type formula[T any] struct {
	text string
	of   func(row int) (_ T, ok bool)
}

func joined[A, R any](a formula[A], operator string, b formula[A], f func(a, b A) R) formula[R] {
	return formula[R]{"(" + a.text + " " + operator + " " + b.text + ")", func(row int) (R, bool) {
		x, okX := a.of(row)
		y, okY := b.of(row)
		return f(x, y), okX && okY
	}}
}

func randomNumber(r *rand.Rand, depth int) formula[float64] {
	if depth == 0 || r.IntN(4) == 0 {
		return []formula[float64]{
			{"a", func(row int) (float64, bool) { return float64(row) / 4, true }},
			{"b", func(row int) (float64, bool) { return float64(row%7 - 3), true }},
			{"2.5", func(int) (float64, bool) { return 2.5, true }},
			{"Health.HP", func(row int) (float64, bool) { return float64(10 * row), row%4 != 0 }},
			{"target.Health.HP", func(row int) (float64, bool) { return float64(10 * (row + 1)), row%4 == 1 }},
		}[r.IntN(5)]
	}
	a, b := randomNumber(r, depth-1), randomNumber(r, depth-1)
	return []formula[float64]{
		joined(a, "+", b, func(x, y float64) float64 { return x + y }), joined(a, "-", b, func(x, y float64) float64 { return x - y }),
		joined(a, "*", b, func(x, y float64) float64 { return x * y }), joined(a, "/", b, func(x, y float64) float64 { return x / y }),
	}[r.IntN(4)]
}

func randomTruth(r *rand.Rand, depth int) formula[bool] {
	if depth == 0 || r.IntN(4) == 0 {
		a, b := randomNumber(r, 2), randomNumber(r, 2)
		return []formula[bool]{
			joined(a, "<", b, func(x, y float64) bool { return x < y }), joined(a, ">=", b, func(x, y float64) bool { return x >= y }),
			joined(a, "!=", b, func(x, y float64) bool { return x != y }),
		}[r.IntN(3)]
	}
	a, b := randomTruth(r, depth-1), randomTruth(r, depth-1)
	shortCut := func(operator string, stop bool) formula[bool] {
		return formula[bool]{"(" + a.text + operator + b.text + ")", func(row int) (bool, bool) {
			if left, ok := a.of(row); !ok || left == stop {
				return left, ok
			}
			return b.of(row)
		}}
	}
	return []formula[bool]{shortCut("&&", false), shortCut("||", true), joined(a, "==", b, func(x, y bool) bool { return x == y })}[r.IntN(3)]
}

func TestColumnsAgreeWithOneRowAtATime(t *testing.T) {
	r, c := rand.New(rand.NewPCG(1, 2)), newCrowd()
	for range 2000 {
		f, rows := randomTruth(r, 4), simd.Set{r.Uint64(), r.Uint64() & r.Uint64(), 0, r.Uint64() >> r.IntN(65)}
		results, err := c.evaluate(f.text, rows)
		if err != nil {
			t.Fatal(f.text, err)
		}
		for row, got := range results {
			var want any
			if holds, ok := f.of(row); ok && rows[row/64]>>(row%64)&1 != 0 {
				want = holds
			}
			if got != want {
				t.Fatalf("%s in row %d: got %v, want %v", f.text, row, got, want)
			}
		}
	}
}

func TestWholeNumbersStopAtTheEndsOfTheirRange(t *testing.T) {
	c := newCrowd()
	for text, want := range map[string]int8{"1/0": 127, "-1e9": -128, "0/0": 0, "-2.9": -2} {
		c.program, _ = expr.Compile(text, c, expr.Number)
		column := []int8{9}
		if (&expr.Machine{Source: c}).Store(c.program, simd.Set{1}, column); column[0] != want {
			t.Errorf("%s: got %d, want %d", text, column[0], want)
		}
	}
}

func TestEvaluationDoesNotAllocate(t *testing.T) {
	c := newCrowd()
	c.program, _ = expr.Compile("mood == 'calm' || distance(target) < min(a, Health.HP) && target.Health.Armour.Worn", c, expr.Bool)
	m := &expr.Machine{Source: c, World: c}
	if allocations := testing.AllocsPerRun(5, func() { m.Test(c.program, everyone) }); allocations > 0 {
		t.Errorf("%v allocations", allocations)
	}
}

func FuzzCompileAndEvaluate(f *testing.F) {
	for text := range mistakes {
		f.Add(text)
	}
	f.Add(`distance(target, point(a, 1)) >= clamp(Health.HP, 0, b) << 1 || mood != "\u00e9" && self == Health.Rival`)
	c := newCrowd()
	f.Fuzz(func(t *testing.T, text string) {
		if _, err := c.evaluate(text, simd.Set{0xff, 0, 0, 1 << 63}); err != nil && (err.Column < 1 || err.Column > len([]rune(text))+1) {
			t.Errorf("column %d is not in %q", err.Column, text)
		}
	})
}
