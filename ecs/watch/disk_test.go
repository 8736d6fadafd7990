package watch

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
)

func TestAFileIsClosedBeforeItIsParsedAndAFailureIsTold(t *testing.T) {
	var opened fs.File
	var told error
	d := disk{dir: t.TempDir(), failed: func(err error) { told = err }, open: func(dir, name string) (_ fs.File, err error) {
		opened, err = openShared(dir, name)
		return opened, err
	}}
	if _, err := d.Open("a.json"); !errors.Is(err, fs.ErrNotExist) || !errors.Is(told, fs.ErrNotExist) {
		t.Errorf("a missing file gave %v, and told of %v", err, told)
	}
	if err := os.WriteFile(filepath.Join(d.dir, "a.json"), []byte("{}"), 0o644); err != nil {
		t.Fatal(err)
	}
	file, err := d.Open("a.json")
	if err != nil {
		t.Fatal(err)
	}
	if opened.Close() == nil {
		t.Error("the file was still open")
	}
	if text, err := io.ReadAll(file); string(text) != "{}" {
		t.Errorf("read %q, %v", text, err)
	}
}

// On Windows this needs the folder's identity to have been read before the change.
func TestAFolderReplacedBeforeTheFirstCheckIsNoticed(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "trees")
	if err := os.Mkdir(dir, 0o755); err != nil {
		t.Fatal(err)
	}
	n, err := newNotifier(dir, 0)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = n.close() }()
	if err := errors.Join(os.Rename(dir, dir+".old"), os.Mkdir(dir, 0o755)); err != nil {
		t.Fatal(err)
	}
	if !n.replaced() {
		t.Error("the new folder is taken for the old")
	}
}

func TestAnOpenFileCanBeRenamed(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "a.json")
	if err := os.WriteFile(path, nil, 0o644); err != nil {
		t.Fatal(err)
	}
	file, err := openShared(dir, "a.json")
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	if err := os.Rename(path, path+"~"); err != nil {
		t.Error(err)
	}
}
