package ecs_test

import (
	"math"
	"sync/atomic"
	"testing"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/transform"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs"
)

// hashOf hashes a world with one entity, which has a value as a component of a new type.
func hashOf[T any](value T) uint64 {
	g, c := newGame(), donburi.NewComponentType[T]().SetName("Value")
	c.SetValue(g.Entry(g.Donburi().Create(c)), value)
	return g.Hash()
}

func TestTheHashTellsUnnamedComponentsApart(t *testing.T) {
	for name, newType := range map[string]func() donburi.IComponentType{
		"tags":          func() donburi.IComponentType { return donburi.NewTag() },
		"empty structs": func() donburi.IComponentType { return donburi.NewComponentType[struct{}]() },
		"numbers":       func() donburi.IComponentType { return donburi.NewComponentType[int]() },
		"namesakes":     func() donburi.IComponentType { return donburi.NewTag("Mark") },
	} {
		hash := func(each ...donburi.IComponentType) uint64 {
			g := newGame()
			for _, c := range each {
				g.Donburi().Create(components.Name, c)
			}
			return g.Hash()
		}
		a, b, nameless := newType(), newType(), name == "tags" || name == "empty structs"
		if first := hash(a, b); first == hash(b, a) || first != hash(a, b) || nameless && hash(a) == hash(b) {
			t.Errorf("%s: the hash does not show who has which", name)
		}
		if !nameless && hash(a, b) != hash(newType(), newType()) {
			t.Errorf("%s: a world with types of its own has another hash", name)
		}
	}
}

func TestTheHashSeesWhoseChildATransformIs(t *testing.T) {
	hash := func(spare int, parents ...int) uint64 {
		g := newGame()
		for _, e := range g.Donburi().CreateMany(spare, health) { // so that the ids differ
			g.Donburi().Remove(e)
		}
		all := g.Donburi().CreateMany(4, transform.Transform)
		for i, parent := range parents {
			transform.AppendChild(g.Entry(all[parent]), g.Entry(all[2+i]), false)
		}
		return g.Hash()
	}
	if hash(0, 0, 1) == hash(0, 1, 0) || hash(0, 0, 1) != hash(3, 0, 1) {
		t.Errorf("%x, with other parents %x, with other ids %x", hash(0, 0, 1), hash(0, 1, 0), hash(3, 0, 1))
	}
}

func TestAllNaNsHaveOneHash(t *testing.T) {
	for name, hash := range map[string]func(x float64, y float32) uint64{
		"a float64":  func(x float64, _ float32) uint64 { return hashOf(x) },
		"a float32":  func(_ float64, y float32) uint64 { return hashOf(y) },
		"a vector":   func(x float64, _ float32) uint64 { return hashOf(components.Vec2{Y: x}) },
		"a complex":  func(_ float64, y float32) uint64 { return hashOf(complex(1, y)) },
		"slices":     func(x float64, y float32) uint64 { return hashOf([]any{[]float64{x}, []float32{y}}) },
		"a map":      func(x float64, _ float32) uint64 { return hashOf(map[int]any{1: x}) },
		"a pointer":  func(x float64, _ float32) uint64 { return hashOf(&x) },
		"a resource": func(x float64, _ float32) uint64 { g := newGame(); ecs.SetResource(g.World, &x); return g.Hash() },
	} {
		quiet := hash(math.Float64frombits(0x7ff8<<48), math.Float32frombits(0x7fc0<<16))
		if quiet != hash(math.Float64frombits(0xfff8<<48|1), math.Float32frombits(0xffc0<<16|1)) || quiet == hash(math.Inf(1), float32(math.Inf(1))) {
			t.Errorf("%s: two NaNs differ, or one is taken for infinity", name)
		}
	}
}

// Run this with GOARCH=386 too, where all of these are laid out otherwise.
func TestTheHashIsTheSameOn32Bits(t *testing.T) {
	type padded struct {
		wide   int64
		narrow int32
	}
	type mixed struct {
		a    bool
		b    int
		c    uint16
		d    padded
		e    [3]uint8
		f    float64
		g, h uint
		i    atomic.Int64
		j    *padded
		k    func(*monster)
	}
	value := []mixed{{a: true, b: -2, c: 3, d: padded{-4, 5}, e: [3]uint8{6, 7, 8}, f: 9, g: 10, h: math.MaxUint32, j: &padded{11, 12}, k: rest}}
	value[0].i.Store(-13)
	type skipping struct {
		n int16
		p *int `save:"-"`
	}
	got := hashOf(-1) + hashOf(value) + hashOf(&value[0]) + hashOf([]int{-1, 2, 3}) + hashOf([2]padded{{1, 2}, {3, 4}}) +
		hashOf([]padded{{1, 2}}) + hashOf(map[int]uint{-1: 2}) + hashOf(struct{ s skipping }{skipping{-3, nil}})
	if want := uint64(0x9cd902f33f24fda3); got != want {
		t.Errorf("got %#x, want %#x", got, want)
	}
}

func TestTheHashSeesWhichTreeOrComponentTypeAFieldHolds(t *testing.T) {
	type spawner struct {
		Tree *bt.Tree
		Mark donburi.IComponentType
	}
	named := func(name string) *bt.Tree { return bt.MustCompile(name, bt.Succeed()) }
	seen := map[uint64]bool{}
	for _, s := range []spawner{{}, {Tree: named("orc")}, {Tree: named("elf")}, {Mark: donburi.NewTag("Orc")}, {Mark: donburi.NewTag("Elf")}, {Mark: donburi.NewTag()}, {Mark: donburi.NewTag()}} {
		if seen[hashOf(s)] {
			t.Errorf("%v has the hash of another", s)
		}
		seen[hashOf(s)] = true
	}
	if !seen[hashOf(spawner{Tree: named("orc")})] || !seen[hashOf(spawner{Mark: donburi.NewTag("Orc")})] {
		t.Error("a peer's own tree or tag of that name has another hash")
	}
}
