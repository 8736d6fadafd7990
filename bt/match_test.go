package bt_test

import (
	"testing"
	"time"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/internal/tests/long"
	"github.com/thicket/thicket/internal/tree/eval"
)

func TestAWrapperIsNotTakenForAParentOfItsType(t *testing.T) {
	newRig(t, bt.MemSequence(greet, walk, bow)).expect("+greet +walk").
		edit(bt.MemSequence(greet, bt.MemSequence(walk), bow)).expect("walk")
	newRig(t, bt.MemSequence(greet, walk)).expect("+greet +walk").
		edit(bt.MemSequence(bt.MemSequence(greet), walk)).expect("walk")
}

func TestTwinsThatChangePlacesAreKnownByTheirLabels(t *testing.T) {
	first, second := bt.Named("first", bt.Wait(2*time.Second)), bt.Named("second", bt.Wait(2*time.Second))
	newRig(t, bt.MemSequence(first, wave, second, rest)).expect("").
		edit(bt.MemSequence(second, wave, first, rest)).expect("", "+rest")
	newRig(t, bt.Named("all", bt.MemSequence(first, wave, second, rest))).expect("").
		edit(bt.Invert(bt.Named("all", bt.MemSequence(second, wave, first, rest)))).expect("", "+rest")
}

func TestLabelsThatChangePlacesChangeNothing(t *testing.T) {
	steps := func(a, b string) bt.Node {
		return bt.MemSequence(bt.Named(a, bt.Wait(2*time.Second)), wave, bt.Named(b, bt.Wait(time.Hour)))
	}
	newRig(t, steps("one", "two")).expect("").edit(steps("two", "one")).expect("", "+wave")
}

type numbered struct{ N int }

var numberedLeaf = eval.NewLeaf(eval.LeafSpec[numbered, int]{Name: "Numbered", Decide: func(b *eval.Batch, _ *numbered, _ []int) { b.SetAll(bt.Running) }})

func sideBySide(count int, child func(i int) bt.Node) bt.Node {
	children := make([]bt.Node, count)
	for i := range children {
		children[i] = child(i)
	}
	return bt.Parallel(bt.Thresholds{}, children...)
}

// The yardstick is compiling and outlining the two trees, which takes linear time on any machine.
func TestTreesAtTheNodeLimitAreMatchedQuickly(t *testing.T) {
	long.Only(t, "compiles six trees of the largest size")
	leaf := func(n int) bt.Node { return numberedLeaf.With(numbered{n + 1}) }
	for name, shape := range map[string]func(offset int) bt.Node{
		"flat": func(offset int) bt.Node {
			return sideBySide(bt.MaxNodes-1, func(i int) bt.Node { return leaf(offset + i) })
		},
		"long lists": func(offset int) bt.Node {
			return sideBySide(19, func(i int) bt.Node {
				return sideBySide(1024, func(j int) bt.Node { return leaf(offset + i*1024 + j) })
			})
		},
		"pairs": func(offset int) bt.Node {
			return sideBySide(bt.MaxNodes/3, func(i int) bt.Node {
				return sideBySide(2, func(j int) bt.Node { return leaf(offset + 2*i + j) })
			})
		},
	} {
		start := time.Now()
		r, edited := newRig(t, shape(0)), bt.MustCompile("tree", shape(bt.MaxNodes))
		outline, _ := engine(r.tree).Outline(), engine(edited).Outline()
		r.Tick()
		yardstick := time.Since(start)
		if _, err := engine(edited).Former(outline, noDefaults, nil); err != nil {
			t.Fatal(err)
		}
		if r.migrate(edited).chunk.Running(edited.Len() - 1).Empty() {
			t.Errorf("%s: a leaf whose params have changed has not gone on", name)
		}
		took := time.Since(start) - yardstick
		if took > 6*yardstick {
			t.Errorf("%s: matching took %v, and compiling %v", name, took, yardstick)
		}
	}
}

type named struct{ Name string }

// play is one type of action for every name.
var play = eval.NewLeaf(eval.LeafSpec[named, int]{Name: "Play", Decide: func(b *eval.Batch, p *named, _ []int) {
	r := b.Host().(*rig)
	r.calls = append(r.calls, p.Name)
	b.SetAll(bt.Success)
}})

func TestActionsAndCallsAreKnownByTheirParams(t *testing.T) {
	cast := func(d time.Duration, name string) bt.Node { return bt.Cooldown(d, play.With(named{name})) }
	newRig(t, bt.Selector(cast(time.Hour, "fire"), cast(time.Hour, "heal"))).expect("fire").
		edit(bt.Selector(cast(2*time.Hour, "heal"), cast(2*time.Hour, "fire"))).expect("heal", "")

	power := bt.NewVar("power", 0)
	spells := func(body bt.Node, first, second int) bt.Node {
		spell := bt.MustCompile("spell", bt.Cooldown(time.Hour, body), power)
		return bt.Selector(bt.Subtree(spell, power.Is(first)), bt.Subtree(spell, power.Is(second)))
	}
	onlyTwo := bt.Sequence(bt.CompareVar(power, "==", bt.Lit(2)), wave)
	newRig(t, spells(wave, 1, 2)).expect("+wave").edit(spells(onlyTwo, 2, 1)).expect("+wave", "")
}

func TestARenamedSubtreeKeepsItsVariables(t *testing.T) {
	given := bt.NewVar("given", false)
	job := func(name string) bt.Node {
		gift := bt.Selector(bt.CompareVar(given, "==", bt.Lit(true)), bt.Sequence(greet, bt.SetVar(given, bt.Lit(true))))
		return bt.Subtree(bt.MustCompile(name, bt.Sequence(gift, walk)))
	}
	newRig(t, job("job")).expect("+greet +walk").edit(job("chore")).expect("walk")
}

func TestAReplacedBranchInheritsNoCooldown(t *testing.T) {
	newRig(t, bt.Selector(bt.Cooldown(time.Minute, greet), bow)).expect("+greet").
		edit(bt.Selector(bt.Cooldown(time.Hour, wave), bow)).expect("+wave")
}

func TestABranchThatIsOnlyInTheSamePlaceInheritsNothing(t *testing.T) {
	spell := func(name string, d time.Duration, steps ...bt.Node) bt.Node {
		return bt.Selector(bt.Named(name, bt.Cooldown(d, bt.Sequence(steps...))), bow)
	}
	says := func(word string) bt.Node { return play.With(named{word}) }
	newRig(t, spell("fire", time.Hour, greet, says("a"))).expect("+greet a").edit(spell("heal", time.Hour, wave, says("b"))).expect("+wave b")
	newRig(t, spell("", time.Hour, greet, says("a"))).expect("+greet a").edit(spell("", time.Minute, wave, says("b"))).expect("+wave b")
	newRig(t, spell("fire", time.Hour, says("a"))).expect("a").edit(spell("heal", time.Hour, says("b"))).expect("b")
	newRig(t, spell("fire", time.Hour, greet, says("a"))).expect("+greet a").edit(spell("blaze", time.Minute, greet, says("b"))).expect("+bow")
}

func TestABranchWithOtherActionsInheritsNothing(t *testing.T) {
	for _, once := range []func(bt.Node) bt.Node{
		func(n bt.Node) bt.Node { return bt.Cooldown(time.Hour, n) },
		func(n bt.Node) bt.Node { return bt.Limit(1, bt.Sequence(bt.Succeed(), n)) },
	} {
		newRig(t, bt.Selector(once(greet), bow)).expect("+greet").edit(bt.Selector(once(wave), bow)).expect("+wave")
	}
}

func delay(seconds int) bt.Node { return bt.Wait(time.Duration(seconds) * time.Second) }

func TestALeafWithOtherParamsAndOtherNeighboursIsANewOne(t *testing.T) {
	newRig(t, bt.MemSequence(greet, delay(50), bow, rest)).expect("+greet").
		edit(bt.MemSequence(wave, delay(60), walk, rest)).expect("+wave")
	newRig(t, bt.MemSequence(greet, bow, delay(50), rest)).expect("+greet +bow").
		edit(bt.MemSequence(delay(1), greet, bow, rest)).expect("+rest")
}

func TestParamsMayShiftWhileStepsAreAdded(t *testing.T) {
	nap := func(seconds int) bt.Node { return bt.Subtree(napper, napLength.Is(time.Duration(seconds)*time.Second)) }
	newRig(t, bt.MemSequence(nap(1), greet, nap(2), wave)).expect("", "+greet").
		edit(bt.MemSequence(bow, nap(2), greet, nap(3), wave, rest)).expect("", "", "+wave +rest")
}

func TestRenumberedLabelsMoveNobody(t *testing.T) {
	spell := func(name string, n bt.Node) bt.Node { return bt.Named(name, bt.Cooldown(time.Hour, n)) }
	newRig(t, bt.Selector(spell("1", greet), bow)).expect("+greet").
		edit(bt.Selector(spell("1", wave), spell("2", greet), bow)).expect("+wave", "+bow")
	step := func(name string, seconds int) bt.Node { return bt.Named(name, delay(seconds)) }
	newRig(t, bt.MemSequence(step("1", 1), greet, step("2", 2), rest)).expect("", "+greet").
		edit(bt.MemSequence(step("1", 9), wave, step("2", 1), greet, step("3", 2), rest)).expect("", "+rest")
	newRig(t, bt.MemSequence(step("1", 1), greet, step("2", 2), rest)).expect("", "+greet").
		edit(bt.MemSequence(step("1", 2), greet, step("2", 1), rest)).expect("+rest")
}

func TestAParamThatTakesAnothersValueMovesNobody(t *testing.T) {
	nap := func(seconds int) bt.Node {
		return bt.Timeout(time.Hour, bt.Subtree(napper, napLength.Is(time.Duration(seconds)*time.Second)))
	}
	errand := func(a, b int) bt.Node { return bt.MemSequence(nap(a), greet, nap(b), wave, rest) }
	newRig(t, errand(1, 2)).expect("", "+greet").edit(errand(2, 3)).expect("", "", "+wave +rest")
	newRig(t, errand(1, 2)).expect("", "+greet").edit(errand(2, 1)).expect("+wave +rest")
	choice := func(a, b int) bt.Node {
		return bt.MemSelector(bt.MemSequence(bt.Fail(), nap(a), bow), bt.MemSequence(greet, nap(b), wave, rest))
	}
	newRig(t, choice(1, 2)).expect("+greet").edit(choice(2, 3)).expect("", "", "+wave +rest")
}

var (
	napLength = bt.NewVar("length", time.Second)
	napper    = bt.MustCompile("nap", bt.Wait(napLength))
)
