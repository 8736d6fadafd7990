package ecs_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/internal/world/codec"
)

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Fatalf("the error %v does not mention %q", err, part)
		}
	}
}

func seal(t testing.TB, body []byte) []byte {
	var save bytes.Buffer
	must(t, codec.Seal(&save, body))
	return save.Bytes()
}

func bodyOf(t testing.TB, save []byte) []byte {
	body, err := codec.Open(bytes.NewReader(save))
	must(t, err)
	return body
}

func TestARefusedLoadLeavesTheWorldUntouched(t *testing.T) {
	v, twin, save := newVillage(t), newVillage(t), format1(t)
	v.run(120)
	before := v.save()
	refused := func(data []byte, options ecs.LoadOptions, parts ...string) {
		t.Helper()
		_, err := v.Load(bytes.NewReader(data), options)
		if wantError(t, err, append(parts, "cannot load")...); !bytes.Equal(v.save(), before) {
			t.Fatalf("the world changed in spite of %v", err)
		}
	}
	for i := 0; i < len(save); i += scaled(1, 7) {
		refused(save[:i], v.options(), "truncated")
		flipped := slices.Clone(save)
		flipped[i] ^= 1 << (i % 8)
		refused(flipped, v.options())
	}
	body := bodyOf(t, save)
	for i := 0; i < len(body); i += scaled(3, 17) {
		refused(seal(t, body[:i]), v.options(), "corrupt")
	}
	refused(seal(t, append(slices.Clone(body), 0)), v.options(), "corrupt")
	refused([]byte("{}"), v.options(), "not a Thicket save")

	newer := slices.Clone(save[:len(save)-crc32.Size])
	newer[8]++
	refused(binary.LittleEndian.AppendUint32(newer, crc32.ChecksumIEEE(newer)), v.options(), "format 2", "newer")

	badGrid := slices.Clone(body)
	badGrid[len(badGrid)-1]++
	refused(seal(t, badGrid), v.options(), "nav.Terrain")

	options := v.options()
	options.Trees = []*bt.Tree{v.guard}
	refused(save, options, `tree "thief"`)
	options.Trees = []*bt.Tree{v.guard, v.thief, bt.MustCompile("thief", bt.Wait(step))}
	refused(save, options, "two different trees", `"thief"`)

	options = v.options()
	options.Entity = func(uint64) (donburi.Entity, bool) { return v.entities[1], true }
	refused(save, options, "another saved id")
	options.Entity = func(id uint64) (donburi.Entity, bool) { return v.entities[9], id == 1 }
	refused(save, options, "id 1", components.Steering.Name())

	v.run(60)
	if twin.run(180); v.String() != twin.String() {
		t.Errorf("got\n%vwant\n%v", v, twin)
	}
}

func TestASaveSitsInALongerStream(t *testing.T) {
	guard, thief := villageTrees(t)
	v, save := blankVillage(t, 100, guard, thief), format1(t)
	stream := iotest.HalfReader(bytes.NewReader(slices.Concat(save, save, []byte("the rest"))))
	for range 2 {
		_, err := v.Load(stream, v.options())
		must(t, err)
	}
	if rest, _ := io.ReadAll(stream); string(rest) != "the rest" {
		t.Errorf("%q is left", rest)
	}
}

func TestTheErrorsOfAStreamComeBack(t *testing.T) {
	broken, g := errors.New("the disk is gone"), newGame()
	in, out := io.Pipe()
	in.CloseWithError(broken)
	_, err := g.Load(io.MultiReader(bytes.NewReader(format1(t)[:99]), iotest.ErrReader(broken)), ecs.LoadOptions{})
	if saving := g.Save(out, ecs.SaveOptions{}); !errors.Is(err, broken) || !errors.Is(saving, broken) {
		t.Errorf("got %v and %v", err, saving)
	}
}

func TestSavesAreRefusedInsideATick(t *testing.T) {
	g := newGame()
	save := g.save(t)
	var saving, loading error
	g.spawn(compile(do(func(*ecs.Agent) {
		saving = g.Save(io.Discard, ecs.SaveOptions{})
		_, loading = g.Load(bytes.NewReader(save), ecs.LoadOptions{})
	})))
	g.run(1)
	wantError(t, saving, "inside a tick")
	wantError(t, loading, "inside a tick")
}

func allocatedBy(f func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	f()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

func TestAFalseLengthClaimsNoMemory(t *testing.T) {
	g, save := newGame(), format1(t)
	binary.LittleEndian.PutUint64(save[12:], 1<<40)
	var err error
	if used := allocatedBy(func() { _, err = g.Load(bytes.NewReader(save), ecs.LoadOptions{}) }); used > 1<<20 {
		t.Errorf("allocated %d bytes", used)
	}
	wantError(t, err, "truncated")
}

// loadAnyBody gives a body a right checksum, so that the reader has to judge it, and plays whatever loads.
func loadAnyBody(t *testing.T, guard, thief *bt.Tree, body []byte) {
	v, save := blankVillage(t, 100, guard, thief), seal(t, body)
	before := v.save()
	var err error
	if used := allocatedBy(func() { _, err = v.Load(bytes.NewReader(save), v.options()) }); used > uint64(1<<20+200*len(save)) {
		t.Fatalf("allocated %d bytes for %d", used, len(save))
	}
	if err != nil {
		if !bytes.Equal(v.save(), before) {
			t.Fatalf("the world changed in spite of %v", err)
		}
		return
	}
	v.run(8)
	_, err = v.Load(bytes.NewReader(v.save()), v.options())
	must(t, err)
}

func TestNoChangedByteOfABodyMakesAPanic(t *testing.T) {
	guard, thief := villageTrees(t)
	body := bodyOf(t, format1(t))
	for i := 0; i < len(body); i += scaled(1, 41) {
		changed := slices.Clone(body)
		changed[i] ^= byte(1 + i%127)
		loadAnyBody(t, guard, thief, changed)
	}
}

func FuzzLoad(f *testing.F) {
	v := newVillage(f)
	f.Add(bodyOf(f, v.save()))
	f.Add(bodyOf(f, format1(f)))
	f.Add(bodyOf(f, newGame().save(f)))
	f.Fuzz(func(t *testing.T, body []byte) { loadAnyBody(t, v.guard, v.thief, body) })
}
