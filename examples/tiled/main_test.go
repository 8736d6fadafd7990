package main

import (
	"math"
	"testing"
)

func TestEveryoneDoesWhatTheMapSays(t *testing.T) {
	ai, people, err := load("level/keep.tmx")
	if err != nil {
		t.Fatal(err)
	}
	guard, maid, cart, corners := people[0], people[1], people[2], map[[2]float64]int{}
	for range 900 {
		if ai.Update(); maid.x > 11*16 && maid.x < 14*16 && maid.y < 7*16 {
			t.Fatalf("the maid is in the mud: %v", maid)
		}
		for _, corner := range [][2]float64{{32, 32}, {112, 32}, {112, 96}, {32, 96}} {
			if math.Hypot(guard.x-corner[0], guard.y-corner[1]) < 0.2 {
				corners[corner]++
			}
		}
	}
	if len(corners) != 4 || corners[[2]float64{112, 96}] < 30 {
		t.Errorf("the guard stood at %v", corners)
	}
	for _, p := range []*person{maid, cart} {
		if math.Hypot(p.x-280, p.y-56) > 50 {
			t.Errorf("%v is not at the well", p)
		}
	}
}
