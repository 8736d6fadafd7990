package ecs_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs"
)

// strike takes three frames, and counts each agent's turns in its health.
var strike = ecs.Define(ecs.Leaf[ecs.None, int]{Name: "Strike", Parallel: true, Tick: func(a *ecs.Agent, _ *ecs.None, frames *int) bt.Status {
	if *frames++; *frames == 1 {
		*health.Get(a.Entry())++
	} else if *frames == 3 {
		return bt.Success
	}
	return bt.Running
}})

func (g *game) striking(entries []*donburi.Entry) (who []int) {
	for i, entry := range entries {
		if entry.Valid() && g.Action(entry.Entity()) == "Strike" {
			who = append(who, i)
		}
	}
	return who
}

func (g *game) spawnMany(count int, trees ...*bt.Tree) (entries []*donburi.Entry) {
	for i := range count {
		entries = append(entries, g.spawn(trees[i%len(trees)], health, components.Target))
	}
	return entries
}

func TestTokensGoRoundInTheOrderOfAskingOnAnyNumberOfWorkers(t *testing.T) {
	eager := bt.MustCompile("eager", bt.Token("attack", 100, strike))
	other := bt.MustCompile("other", bt.Selector(bt.Token("attack", 100, strike), bt.Wait(time.Hour)))
	if !eager.Parallel() {
		t.Fatal("a Token has cost the tree its workers")
	}
	for _, workers := range []int{1, 4} {
		g := newGameWith(ecs.Options{Workers: workers})
		entries := g.spawnMany(6000, eager, other)
		var turns [][]int
		for range 2 * 60 {
			g.run(1)
			turns = append(turns, g.striking(entries))
			if g.run(2); len(turns[len(turns)-1]) != 100 {
				t.Fatalf("%d strike in frame %d", len(turns[len(turns)-1]), g.frame)
			}
		}
		if i := slices.IndexFunc(entries, func(e *donburi.Entry) bool { return *health.Get(e) != 2 }); i >= 0 {
			t.Errorf("%d workers: agent %d has had %d turns, want 2", workers, i, *health.Get(entries[i]))
		}
		if second := turns[1]; second[0] != 1 || second[50] != 200 && second[99] > 200 {
			t.Errorf("%d workers: the second turn went to %v, who are not the oldest in the line", workers, second)
		}
	}
}

func TestAHaltOrARemovalGivesATokenBack(t *testing.T) {
	hold := ecs.Action("Strike", func(*ecs.Agent) bt.Status { return bt.Running })
	tree := compile(bt.Selector(bt.When("hit", bt.Wait(time.Hour)), bt.Token("attack", 2, hold)))
	g := newGame()
	entries := g.spawnMany(5, tree)
	for _, step := range []struct {
		do   func()
		want string
	}{
		{func() {}, "[0 1]"},
		{func() { g.Signal(entries[0].Entity(), "hit") }, "[1 2]"},
		{func() { g.load(t, g.save(t), tree) }, "[1 2]"},
		{entries[1].Remove, "[2 3]"},
		{func() { entries[2].RemoveComponent(components.Brain) }, "[3 4]"},
	} {
		step.do()
		if g.run(2); fmt.Sprint(g.striking(entries)) != step.want {
			t.Fatalf("frame %d: %v strike, want %s", g.frame, g.striking(entries), step.want)
		}
	}
}

func TestTokensAreCountedForEachEntity(t *testing.T) {
	s := newShelf(t, strike)
	tree := s.tree("t", `"root": {"type": "Token", "params": {"pool": "attack", "count": 2, "per": {"expr": "target"}}, "children": [{"type": "Strike"}]}`)
	g := newGame()
	victims := []donburi.Entity{g.Donburi().Create(armour), g.Donburi().Create(armour), donburi.Null}
	entries := g.spawnMany(9, tree)
	for i, entry := range entries {
		components.Target.Get(entry).Entity = victims[i%3]
	}
	if g.run(1); fmt.Sprint(g.striking(entries)) != "[0 1 3 4]" {
		t.Errorf("%v strike", g.striking(entries))
	}
	g.Donburi().Remove(victims[0])
	if g.run(1); fmt.Sprint(g.striking(entries)) != "[1 4]" {
		t.Errorf("with one victim gone, %v strike", g.striking(entries))
	}
}

// jobs counts the times that an agent reaches it, in its health.
var jobs = ecs.Do("Job", health, func(done *int) bt.Status { *done++; return bt.Success })

func jobsOf(entries []*donburi.Entry) (done []int, sum int) {
	for _, entry := range entries {
		done, sum = append(done, *health.Get(entry)), sum+*health.Get(entry)
	}
	return done, sum
}

func TestNobodyStarvesForAToken(t *testing.T) {
	work := bt.Token("melee", 1, bt.MemSequence(jobs, bt.Wait(500*time.Millisecond)))
	for name, away := range map[string]bt.Node{
		"a moment":     bt.Wait(200 * time.Millisecond),
		"long":         bt.Wait(7 * time.Second),
		"asleep":       bt.Sleep(210 * time.Millisecond),
		"for any time": bt.Random(bt.Wait(110*time.Millisecond), bt.Wait(430*time.Millisecond)),
	} {
		for _, eager := range []int{2, 0} {
			g := newGame()
			entries, patient := g.spawnMany(eager, bt.MustCompile("eager", work)), compile(bt.MemSelector(work, away))
			for range 1 + (2-eager)*15 {
				entries = append(entries, g.spawnMany(1, patient)...)
				g.run(9)
			}
			g.run(120 * 60)
			if done, sum := jobsOf(entries); slices.Min(done) == 0 || sum < 120 {
				t.Errorf("away %s, beside %d who never are: %d turns of 240 were taken, as %v", name, eager, sum, done)
			}
		}
	}
}

func TestOneWhoHasLeftKeepsNoTokenIdle(t *testing.T) {
	work := bt.Token("melee", 1, bt.MemSequence(jobs, bt.Wait(500*time.Millisecond)))
	g := newGame()
	entries := g.spawnMany(1, bt.MustCompile("eager", work))
	g.spawnMany(1, compile(bt.MemSelector(bt.Retry(2, bt.MemSelector(work, bt.Invert(bt.Wait(100*time.Millisecond)))), bt.Wait(time.Hour))))
	if g.run(10 * 60); *health.Get(entries[0]) < 19 {
		t.Errorf("the one who stayed had %d turns of 20", *health.Get(entries[0]))
	}
}

func TestTokensNestedInARingAllGetDone(t *testing.T) {
	pause := bt.Wait(100 * time.Millisecond)
	for name, insist := range map[string]func(bt.Node) bt.Node{
		"giving up": func(inner bt.Node) bt.Node { return inner },
		"waiting":   bt.UntilSuccess,
		"retrying":  func(inner bt.Node) bt.Node { return bt.UntilSuccess(bt.MemSelector(inner, bt.Invert(pause))) },
	} {
		for smiths := 2; smiths <= 5; smiths++ {
			for count := 1; count <= 2; count++ {
				g := newGame()
				var entries []*donburi.Entry
				for i := range smiths {
					inner := bt.Token(fmt.Sprint((i+1)%smiths), count, bt.MemSequence(pause, jobs))
					entries = append(entries, g.spawnMany(count, bt.MustCompile(fmt.Sprint(i), bt.Token(fmt.Sprint(i), count, bt.MemSequence(pause, insist(inner)))))...)
				}
				g.run(30 * 60)
				if done, _ := jobsOf(entries); slices.Min(done) < 3 {
					t.Errorf("%s, with %d pools of %d: the jobs done are %v", name, smiths, count, done)
				}
			}
		}
	}
}

// strikes holds a token for some time, and counts each turn.
func strikes(pool string, hold time.Duration) bt.Node {
	return bt.Token(pool, 1, bt.MemSequence(jobs, bt.Wait(hold)))
}

func TestWaitingElsewhereEarnsNoTurns(t *testing.T) {
	work, throne := strikes("melee", 500*time.Millisecond), bt.Token("throne", 1, bt.Wait(time.Hour))
	for name, root := range map[string]bt.Node{
		"for another pool":   bt.Selector(throne, work),
		"for one within":     bt.Token("melee", 1, bt.Selector(throne, work)),
		"at an earlier node": bt.MemSelector(work, bt.Invert(bt.Wait(100*time.Millisecond)), work, bt.Wait(2*time.Second)),
	} {
		g := newGame()
		g.spawnMany(1, bt.MustCompile("king", throne))
		entries := slices.Concat(g.spawnMany(2, bt.MustCompile("eager", work)), g.spawnMany(2, compile(root)))
		g.run(60 * 60)
		if done, _ := jobsOf(entries); min(done[0], done[1]) < max(done[2], done[3])-1 || slices.Min(done) == 0 {
			t.Errorf("%s: the turns were %v", name, done)
		}
	}
}

func TestOneWhoAsksSeldomGetsTurns(t *testing.T) {
	for _, c := range []struct{ hold, away time.Duration }{{500 * time.Millisecond, 70 * time.Second}, {3 * time.Second, 6 * time.Second}, {5 * time.Second, 20 * time.Second}} {
		g, work := newGame(), strikes("melee", c.hold)
		entries := slices.Concat(g.spawnMany(2, bt.MustCompile("eager", work)), g.spawnMany(1, compile(bt.MemSelector(work, bt.Wait(c.away)))))
		g.run(10 * 60 * 60)
		if done, sum := jobsOf(entries); done[2] < 3 || time.Duration(sum)*c.hold < 8*time.Minute {
			t.Errorf("with turns of %v and %v away, the turns were %v", c.hold, c.away, done)
		}
	}
}

func TestATokenIsNotKeptLongForOneWhoComesAtRandom(t *testing.T) {
	work := strikes("melee", 100*time.Millisecond)
	for name, visit := range map[string]bt.Node{"plain": work, "nested": bt.Token("door", 1, work)} {
		g, random := newGame(), rand.New(rand.NewPCG(1, 2))
		entries := slices.Concat(g.spawnMany(1, compile(bt.Selector(bt.When("try", visit), bt.Wait(time.Hour)))), g.spawnMany(2, bt.MustCompile("eager", work)))
		for range 30 {
			g.Signal(entries[0].Entity(), "try")
			g.run(random.IntN(60))
			for range 3 + random.IntN(10) {
				_, before := jobsOf(entries)
				g.run(2 * 60)
				if _, after := jobsOf(entries); after == before {
					t.Fatalf("%s: nobody had a turn in the two seconds before frame %d", name, g.frame)
				}
			}
		}
	}
}

func TestACrowdThatComesAndGoesKeepsATokenBusy(t *testing.T) {
	g := newGame()
	entries := g.spawnMany(30, compile(bt.MemSelector(strikes("melee", 500*time.Millisecond), bt.Wait(3*time.Second))))
	g.run(120 * 60)
	if done, sum := jobsOf(entries); slices.Min(done) == 0 || sum < 115 {
		t.Errorf("%d turns of 240 were taken, as %v", sum, done)
	}
}

func TestARingThatTakesBothTokensAtOnceTakesTurns(t *testing.T) {
	for smiths := 2; smiths <= 5; smiths++ {
		g := newGame()
		var entries []*donburi.Entry
		for i := range smiths {
			both := bt.Token(fmt.Sprint(i), 1, strikes(fmt.Sprint((i+1)%smiths), 100*time.Millisecond))
			entries = append(entries, g.spawnMany(1, bt.MustCompile(fmt.Sprint(i), both))...)
		}
		g.run(30 * 60)
		if done, _ := jobsOf(entries); 3*slices.Min(done) <= slices.Max(done) {
			t.Errorf("the turns were %v", done)
		}
	}
}
