package bt_test

import (
	"bytes"
	"testing"
	"time"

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

func TestANodeThatLosesItsLastStepFinishes(t *testing.T) {
	newRig(t, bt.MemSequence(bt.MemSequence(greet, walk), rest)).expect("+greet +walk").
		edit(bt.MemSequence(bt.MemSequence(greet), rest)).expect("-walk +rest")
	all := func(children ...bt.Node) bt.Node {
		return bt.MemSequence(bt.Parallel(bt.Thresholds{}, children...), rest)
	}
	newRig(t, all(greet, wave, walk)).expect("+greet +wave +walk").edit(all(greet, wave)).edit(all(wave, greet)).expect("-walk +rest")
	newRig(t, all(greet, walk)).expect("+greet +walk").edit(all(bt.ForceSuccess(greet), walk)).expect("walk")
}

func TestFinishedStepsMayBeGrouped(t *testing.T) {
	newRig(t, bt.MemSequence(greet, bow, walk)).expect("+greet +bow +walk").edit(bt.MemSequence(bt.MemSequence(greet, bow), walk)).expect("walk")
}

func TestAStepMayBeWrappedAsItsParentGainsAMemory(t *testing.T) {
	newRig(t, bt.Sequence(greet, walk)).expect("+greet +walk").edit(bt.MemSequence(greet, bt.Timeout(time.Hour, walk))).expect("walk")
}

func TestANewDefaultOrArgumentReachesARunningTimer(t *testing.T) {
	span := bt.NewVar("span", time.Hour)
	nap := bt.MustCompile("nap", bt.Sleep(span))
	napping := func(d time.Duration) bt.Node { return bt.MemSequence(bt.Subtree(nap, span.Is(d)), rest) }
	newRig(t, napping(time.Hour)).expect("", "").edit(napping(3*time.Second)).expect("", "+rest")
	dozing := func(d time.Duration) bt.Node { return bt.MemSequence(bt.Sleep(bt.NewVar("span", d)), rest) }
	newRig(t, dozing(time.Hour)).expect("", "").edit(dozing(3*time.Second)).expect("", "+rest")
	cooling := func(d time.Duration) bt.Node { return bt.Cooldown(bt.NewVar("span", d), wave) }
	newRig(t, cooling(time.Hour)).expect("+wave", "").edit(cooling(3*time.Second)).expect("", "+wave")
}
