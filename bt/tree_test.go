package bt_test

import (
	"fmt"
	"reflect"
	"testing"
	"time"

	"github.com/thicket/thicket/bt"
)

func TestWithOverridesTakesValuesAndPointers(t *testing.T) {
	tree := bt.MustCompile("t", pause, bt.NewVar("number", 2.0), bt.NewVar("span", time.Second), bt.NewVar[any]("any", nil))
	eight := 8.0
	for _, c := range []struct {
		name        string
		given, want any
	}{
		{"number", 8.0, 8.0}, {"number", &eight, 8.0}, {"number", 8, 8.0}, {"span", time.Hour, time.Hour}, {"any", "x", "x"},
		{"number", "8", nil}, {"number", nil, nil}, {"number", (*float64)(nil), nil}, {"span", 8, nil}, {"any", &eight, nil}, {"gone", 8.0, nil},
	} {
		var got any
		if pointer, ok := tree.WithOverrides(map[string]any{c.name: c.given}).Overrides()[c.name]; ok {
			got = reflect.ValueOf(pointer).Elem().Interface()
		}
		if got != c.want {
			t.Errorf("%s given %#v is %#v, want %#v", c.name, c.given, got, c.want)
		}
	}
}

func TestALaterOverrideReplacesTheEarlier(t *testing.T) {
	route := bt.NewVar("route", []int{})
	first := bt.MustCompile("t", pause, route).With(route.Is([]int{-1}))
	latest := first
	for i := range 100 {
		latest = latest.With(route.Is([]int{i}))
	}
	cost := func(tree *bt.Tree) float64 { return testing.AllocsPerRun(5, func() { tree.Overrides() }) }
	if got := fmt.Sprint(first.Overrides()["route"], latest.Overrides()["route"]); got != "&[-1] &[99]" || cost(latest) > cost(first) {
		t.Errorf("got %s, for %v and %v allocations", got, cost(first), cost(latest))
	}
}
