package scenes_test

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/thicket/thicket/demo/internal/stealth"
	"github.com/thicket/thicket/demo/scenes"
	"github.com/thicket/thicket/internal/tests/long"
)

func saved(t *testing.T, s *scenes.Scene) []byte {
	t.Helper()
	var file bytes.Buffer
	if err := s.Save(&file); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

// recording is a run's inputs, and the frames before which it is worth saving.
type recording struct {
	options scenes.Options
	inputs  []scenes.Input
	saveAt  []int
}

func recordTheft(t *testing.T) recording {
	r, p, last := recording{options: scenes.Options{Seed: 1}, saveAt: []int{0}}, newPlay(t), stealth.State{}
	flights, doors := 0, 0
	p.before = func(input scenes.Input) {
		flying := slices.ContainsFunc(p.Stealth.Stones[:], func(s stealth.Stone) bool { return s.Left == 3 })
		opened := p.Stealth.Open != last.Open && slices.Contains(p.Stealth.Open[:], true)
		if flying {
			flights++
		} else if opened {
			doors++
		}
		if flying || opened {
			r.saveAt = append(r.saveAt, p.Frames)
		}
		r.inputs, last = append(r.inputs, input), p.Stealth.State
	}
	p.robLibrary()
	p.crossGatehouse()
	p.stoneDog()
	p.walk(34, 18)
	p.robVault()
	p.travel(stealth.Exit, false)
	if flights == 0 || doors == 0 || p.Stealth.Outcome != stealth.Escaped {
		t.Fatalf("%v, with saves at %d stones in flight and %d open doors", p.Stealth.Outcome, flights, doors)
	}
	r.inputs, r.saveAt = append(r.inputs, make([]scenes.Input, 30)...), append(r.saveAt, p.Frames)
	return r
}

func TestALoadedSceneGoesOnAsTheUnsavedOne(t *testing.T) {
	t.Parallel()
	for _, name := range scenes.Names() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			// The key is let go in the frame after a save, which only Held remembers.
			r := recording{scenes.Options{Agents: 120, Seed: 3}, make([]scenes.Input, 900), []int{40, 801}}
			if long.Enabled() {
				r.saveAt = append(r.saveAt, 0, 1, 333)
			}
			copy(r.inputs, slices.Repeat([]scenes.Input{{Move: vec{X: 1}}}, 40))
			if name == "stealth" {
				r = recordTheft(t)
			}
			unsaved, saver := open(t, name, r.options), open(t, name, r.options)
			followers := map[int]*scenes.Scene{-1: saver} // by the frame of their save
			for frame, input := range r.inputs {
				if slices.Contains(r.saveAt, frame) {
					loaded, report, err := scenes.Load(bytes.NewReader(saved(t, saver)), scenes.Options{})
					if err != nil || len(report.Restarted)+len(report.Dropped) > 0 {
						t.Fatalf("frame %d: %v, %+v", frame, err, report)
					}
					t.Cleanup(loaded.Close)
					if loaded.Frames != frame || loaded.Agents != saver.Agents || loaded.Size != saver.Size || loaded.Hash() != unsaved.Hash() {
						t.Fatalf("frame %d was loaded as %+v", frame, loaded)
					}
					followers[frame] = loaded
				}
				if frame == 801 && name == "battle" && len(having(saver, scenes.Soldier)) == saver.Agents {
					t.Fatal("nobody has died before the last save")
				}
				want := run(unsaved, 1, input).Hash()
				for from, s := range followers {
					if run(s, 1, input).Hash() != want {
						t.Fatalf("the save of frame %d differs in frame %d", from, frame)
					}
				}
			}
		})
	}
}

func TestABattleOfManyCompaniesLoads(t *testing.T) {
	s := run(open(t, "battle", scenes.Options{Agents: 900}), 20, scenes.Input{})
	loaded, _, err := scenes.Load(bytes.NewReader(saved(t, s)), scenes.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer loaded.Close()
	if run(loaded, 40, scenes.Input{}).Hash() != run(s, 40, scenes.Input{}).Hash() {
		t.Error("the loaded battle went another way")
	}
}

func TestBadSavesAreRefused(t *testing.T) {
	t.Parallel()
	good := saved(t, run(open(t, "stealth", scenes.Options{}), 10, scenes.Input{}))
	refused := func(file []byte, want string) {
		t.Helper()
		if s, _, err := scenes.Load(bytes.NewReader(file), scenes.Options{}); s != nil || err == nil || !strings.Contains(err.Error(), want) {
			t.Fatalf("a file of %d bytes gave %v, want %q", len(file), err, want)
		}
	}
	for i := 0; i < len(good); i += long.Size(1, 13) {
		refused(good[:i], "cut short")
		flipped := slices.Clone(good)
		flipped[i] ^= 4
		refused(flipped, "save")
	}
	for _, edit := range [][3]string{
		{"save 1\n", "save 2\n", "newer"},
		{"thicket", "another", "not a save"},
		{`"Scene":"stealth"`, `"Scene":"moon"`, "no scene"},
		{`"Scene":"stealth"`, `"Scene":"battle"`, "not that of scene battle"},
		{`"Player":`, `"Player":9`, "player is missing"},
		{`"Layout":0`, `"Layout":9`, "out of range"},
		{`"Outcome":0`, `"Outcome":9`, "out of range"},
		{`"Hearing"`, `"Smell"`, "Smell"},
		{"THICKET\x00\x01", "THICKET\x00\x09", "thicket: cannot load"},
	} {
		file := bytes.Replace(good[:len(good)-4], []byte(edit[0]), []byte(edit[1]), 1)
		refused(binary.LittleEndian.AppendUint32(file, crc32.ChecksumIEEE(file)), edit[2])
	}
}

// The fixture is never written again. Trees may change, so it is not asked to go on exactly.
func TestAFormat1SaveOpens(t *testing.T) {
	file, err := os.ReadFile("testdata/format1.save")
	if err != nil {
		t.Fatal(err)
	}
	s, _, err := scenes.Load(bytes.NewReader(file), scenes.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	p := play{Scene: s, t: t}
	if !p.near("player", stealth.Cell(4, 11), 0.1) || p.body("dog").Kind != stealth.Dog || s.Stealth.Stones[0].Left == 0 || s.Frames != s.Stealth.Frame {
		t.Fatalf("the player is at %v in frame %d, and the game is %+v", p.place("player"), s.Frames, s.Stealth.State)
	}
	if !s.Stealth.Open[2] || !s.Stealth.Grid.Sees(stealth.Cell(4, 11), stealth.Cell(4, 9)) {
		t.Error("the library's door is shut")
	}
	p.await("the stone to draw the librarian", func() bool { return p.mood("librarian") != stealth.Calm })
}
