package bt_test

import (
	"bytes"
	"testing"

	"github.com/thicket/thicket/bt"
)

func TestALoopThatIsWrappedBetweenRoundsKeepsItsCount(t *testing.T) {
	newRig(t, bt.MemSequence(bt.Repeat(3, wave), rest)).expect("+wave", "+wave").
		edit(bt.MemSequence(bt.ForceSuccess(bt.Repeat(3, wave)), rest)).expect("+wave +rest")
}

func TestALoopKeepsItsCountWhileItIsEndless(t *testing.T) {
	waves := func(times int) bt.Node { return bt.MemSequence(bt.Repeat(times, wave), rest) }
	newRig(t, waves(5)).expect("+wave", "+wave").edit(waves(0)).expect("+wave").edit(waves(4)).expect("+wave +rest")
}

func TestAStepThatIsDoneIsNotTakenAgainForBeingWrapped(t *testing.T) {
	plain, wrapped := greet, bt.ForceSuccess(greet)
	for _, first := range [][2]bt.Node{{plain, wrapped}, {wrapped, plain}} {
		newRig(t, bt.MemSequence(first[0], walk, rest)).expect("+greet +walk").
			edit(bt.MemSequence(first[1], rest)).expect("-walk +rest")
	}
}

func TestASecondEditKeepsWhatTheFirstMadeNext(t *testing.T) {
	for name, around := range map[string]func(bt.Node) bt.Node{
		"Invert":      bt.Invert,
		"MemSequence": func(n bt.Node) bt.Node { return bt.MemSequence(n, rest) },
		"Random":      func(n bt.Node) bt.Node { return bt.Random(n) },
	} {
		r := newRig(t, around(bt.MemSequence(greet, walk))).expect("+greet +walk").edit(around(bt.MemSequence(greet)))
		once, _ := r.chunk.MarshalBinary()
		if twice, _ := r.migrate(r.tree).chunk.MarshalBinary(); !bytes.Equal(once, twice) {
			t.Errorf("under %s, an edit that changes nothing has changed the agent", name)
		}
	}
}
