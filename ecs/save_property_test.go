package ecs_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/ecs/leaves"
	"github.com/thicket/thicket/internal/tests/treetest"
)

func TestRandomWorldsGoOnAfterALoadAsIfNeverSaved(t *testing.T) {
	for seed := range uint64(scaled(120, 20)) {
		options := treetest.ChaosOptions{Seed: seed, Agents: 12, HooksMeddle: seed%3 == 0}
		if seed%20 == 1 {
			options.Agents = 2 * bt.ChunkSize
		}
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			unsaved, saved := treetest.NewChaos(t, options), treetest.NewChaos(t, options)
			random := rand.New(rand.NewPCG(seed, 2))
			saved.Pause = func() {
				switch random.IntN(10) {
				case 0:
					saved.Migrate(random)
				case 1:
					saved.Migrate(nil)
				case 2:
					saved.Save()
				}
			}
			unsaved.Play(40)
			saved.Play(40)
			for frame, want := range unsaved.Digests {
				if saved.Digests[frame] != want {
					t.Fatalf("frame %d differs", frame)
				}
			}
		})
	}
}

func TestTheVillageGoesOnFromASaveAtAnyFrame(t *testing.T) {
	const frames = 260
	unsaved, saved := newVillage(t), newVillage(t)
	var want []string
	for range frames {
		unsaved.run(1)
		want = append(want, unsaved.String())
	}
	for _, action := range []string{"Attack", "Chase", "Investigate", "Patrol", "Sleep", "Wait", "Flee", "Wander"} {
		if !strings.Contains(strings.Join(want, ""), action) {
			t.Errorf("nobody in the village does %s", action)
		}
	}
	for frame := range frames {
		save := saved.save()
		loaded := blankVillage(t, frame, saved.guard, saved.thief)
		if loaded.load(save); !bytes.Equal(loaded.save(), save) || loaded.Hash() != saved.Hash() {
			t.Fatalf("frame %d: the loaded world saves to other bytes, or has another hash", frame)
		}
		for _, later := range want[frame:min(frames, frame+scaled(60, 10))] {
			if loaded.run(1); loaded.String() != later {
				t.Fatalf("saved at frame %d, frame %d is\n%vwant\n%v", frame, loaded.frame, loaded, later)
			}
		}
		if saved.run(1); saved.String() != want[frame] {
			t.Fatalf("saving changed frame %d", frame)
		}
	}
}

func TestALoadRewindsTheSameRunningWorld(t *testing.T) {
	v := newVillage(t)
	v.run(105)
	save := v.save()
	v.run(40)
	want := v.String()
	v.load(save)
	v.frame = 105
	if v.run(40); v.String() != want {
		t.Errorf("got\n%vwant\n%v", v, want)
	}
}

func format1(t testing.TB) []byte {
	save, err := os.ReadFile("testdata/format1/village.save")
	must(t, err)
	return save
}

func TestAFormat1SaveOpensForEver(t *testing.T) {
	guard, thief := villageTrees(t)
	v := blankVillage(t, 100, guard, thief)
	v.load(format1(t))
	v.run(60)
	want, err := os.ReadFile("testdata/format1/frame160.txt")
	must(t, err)
	if v.String() != strings.ReplaceAll(string(want), "\r", "") {
		t.Errorf("got\n%vwant\n%s", v, want)
	}
}

func TestPitfallASaveInAWaitInARandomInASubtree(t *testing.T) {
	play := func(saveAt int) (log []string) {
		g := newGameWith(ecs.Options{Seed: 5})
		after := func(d time.Duration) bt.Node {
			return bt.MemSequence(bt.Wait(d), do(func(*ecs.Agent) { log = append(log, fmt.Sprint(d, " at ", g.Now())) }))
		}
		tree := compile(bt.Subtree(bt.MustCompile("inner", bt.Random(after(5*step), after(8*step), after(13*step)))))
		g.spawn(tree)
		if g.run(saveAt); saveAt > 0 {
			save := g.save(t)
			g = newGame()
			g.Donburi().Create(health)
			e := g.spawn(nil).Entity()
			_, err := g.Load(bytes.NewReader(save), ecs.LoadOptions{
				Trees: []*bt.Tree{tree}, Entity: func(uint64) (donburi.Entity, bool) { return e, true },
			})
			must(t, err)
		}
		g.run(200 - saveAt)
		return log
	}
	want := play(0)
	for saveAt := 1; saveAt < 40; saveAt++ {
		if got := play(saveAt); len(got) < 10 || fmt.Sprint(got) != fmt.Sprint(want) {
			t.Fatalf("saved at frame %d: got %v, want %v", saveAt, got, want)
		}
	}
}

func TestASaveWithOutlinesCarriesOnInAPatchedGameForEver(t *testing.T) {
	save, err := os.ReadFile("testdata/format1/outlined.save")
	must(t, err)
	guard, thief := villageTrees(t)
	patch := func(tree *bt.Tree) *bt.Tree {
		files, err := leaves.Catalog(tally).Marshal(tree)
		must(t, err)
		folder := fstest.MapFS{}
		for name, text := range files {
			var file map[string]any
			must(t, json.Unmarshal(text, &file))
			file["root"] = map[string]any{"type": "Sequence", "children": []any{file["root"]}}
			text, err = json.Marshal(file)
			must(t, err)
			folder[name] = &fstest.MapFile{Data: text}
		}
		tree, err = leaves.Catalog(tally).Load(folder, tree.Name()+".json")
		must(t, err)
		return tree
	}
	plain, patched := blankVillage(t, 100, guard, thief), blankVillage(t, 100, patch(guard), patch(thief))
	for _, v := range []*village{plain, patched} {
		v.load(save)
		v.run(60)
	}
	if plain.String() != patched.String() {
		t.Errorf("got\n%vwant\n%v", patched, plain)
	}
}
