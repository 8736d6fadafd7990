package world

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/transform"
)

func newTransform(world donburi.World) *donburi.Entry {
	return world.Entry(world.Create(transform.Transform))
}

func TestAParentCountsOnlyIfItListsTheChild(t *testing.T) {
	world, random, f := donburi.NewWorld(), rand.New(rand.NewPCG(1, 2)), &families{}
	parents := []*donburi.Entry{newTransform(world), newTransform(world)}
	var children []*donburi.Entry
	for round := range 1500 {
		parent, i := parents[random.IntN(2)], random.IntN(len(children)+1)
		switch {
		case round%400 == 399: // its children are left with the entry of a stranger
			parent.Remove()
			newTransform(world)
		case i == len(children) || round%3 > 0:
			children = append(children, newTransform(world))
			transform.AppendChild(parent, children[len(children)-1], false)
		case round%2 == 0:
			transform.ChangeParent(children[i], parent, false)
		default:
			children[i].Remove()
			children = slices.Delete(children, i, i+1)
		}
		for _, child := range children[round%2*len(children)/2:] {
			want, _ := transform.GetParent(child)
			if listed, _ := transform.GetChildren(want); !slices.Contains(listed, child) {
				want = nil
			}
			if got := f.parentOf(child); got != want {
				t.Fatalf("round %d: got %v, want %v", round, got, want)
			}
		}
	}
}

func TestAListOfChildrenIsGoneThroughOnce(t *testing.T) {
	world, f := donburi.NewWorld(), &families{}
	parent, orphan := newTransform(world), newTransform(world)
	transform.AppendChild(parent, orphan, false)
	parent.Remove()
	parent = newTransform(world)
	for range 100 {
		transform.AppendChild(parent, newTransform(world), false)
	}
	children, _ := transform.GetChildren(parent)
	if f.parentOf(children[0]) != parent || !f.inPlace(children[99], children) {
		t.Fatal("the siblings' places are not noted")
	}
	f.placeOf(children[99]).Store(0) // which going through the list again would put right
	if f.parentOf(orphan) != nil || f.inPlace(children[99], children) {
		t.Error("an orphan makes it go through the list again")
	}
}
