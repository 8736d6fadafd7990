package journal

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"slices"
	"testing"
)

var changes = []Change{{"a", []byte("1"), []byte("2"), 0}, {"in/b", nil, []byte("3"), 0}, {"c", []byte("4"), nil, 0}}

var before, after = map[string]string{"a": "1", "c": "4"}, map[string]string{"a": "2", "in/b": "3"}

func folder(t *testing.T) *os.Root {
	root, err := os.OpenRoot(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = root.Close() })
	for name, text := range before {
		_ = root.WriteFile(name, []byte(text), 0o600)
	}
	return root
}

func holds(t *testing.T, root *os.Root, want map[string]string) {
	t.Helper()
	got := map[string]string{}
	_ = fs.WalkDir(root.FS(), ".", func(name string, _ fs.DirEntry, _ error) error {
		if text, err := root.ReadFile(name); err == nil {
			got[name] = string(text)
		}
		return nil
	})
	if !maps.Equal(got, want) {
		t.Errorf("the folder holds %v, want %v", got, want)
	}
}

func TestAChangeIsFinishedWhereverItsProcessDied(t *testing.T) {
	for taken := range len(changes) + 1 {
		root := folder(t)
		steps, err := begin(root, prefix+"x"+listSuffix, changes)
		for _, s := range steps[:taken] {
			err = errors.Join(err, s.take(root))
		}
		if err = errors.Join(err, Finish(root)); err != nil {
			t.Fatal(err)
		}
		holds(t, root, after)
	}
}

func TestFinishingKeepsWhatWasWrittenSince(t *testing.T) {
	root := folder(t)
	_, err := begin(root, prefix+"x"+listSuffix, changes)
	if err = errors.Join(err, root.WriteFile("a", []byte("newer"), 0o600), Finish(root)); err != nil {
		t.Fatal(err)
	}
	holds(t, root, map[string]string{"a": "newer", "in/b": "3"})
}

func TestAChangeThatFailsHalfwayIsTakenBack(t *testing.T) {
	root := folder(t)
	_ = root.WriteFile("z", []byte("theirs"), 0o600)
	if err := Commit(root, append(slices.Clone(changes), Change{"z", []byte("stale"), []byte("mine"), 0})); !errors.Is(err, ErrChanged) {
		t.Errorf("got %v", err)
	}
	holds(t, root, map[string]string{"a": "1", "c": "4", "z": "theirs"})
}
