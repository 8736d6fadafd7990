package session

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/thicket/thicket/demo/scenes"
)

// Save replaces the quick save with the scene. A notice says how it went.
func (s *Session) Save() {
	var save bytes.Buffer
	err := s.Scene.Save(&save)
	if err == nil {
		err = s.slot.write(save.Bytes())
	}
	if err != nil {
		s.succeeded(fmt.Errorf("cannot save to %s: %w", s.slot, err))
		return
	}
	s.say("Saved %s at frame %d to %s", s.Scene.Name, s.Scene.Frames, s.slot)
}

// Load replaces the scene with the quick save's, and reports whether it could. A notice says how it went.
func (s *Session) Load() bool { return s.succeeded(s.load()) }

func (s *Session) load() (err error) {
	defer func() {
		if err != nil {
			err = fmt.Errorf("cannot load from %s: %w", s.slot, err)
		}
	}()
	options, err := s.sceneOptions()
	if err != nil {
		return err
	}
	in, err := s.slot.open()
	if errors.Is(err, fs.ErrNotExist) {
		return errors.New("nothing has been saved yet")
	} else if err != nil {
		return err
	}
	defer in.Close()
	scene, report, err := scenes.Load(in, options)
	if err != nil {
		return err
	}
	s.replace(scene)
	s.say("Loaded %s at frame %d", scene.Name, scene.Frames)
	if len(report.Restarted) > 0 {
		s.say("Halted what cannot go on in the trees that have changed since the save: %s", strings.Join(report.Restarted, ", "))
	}
	if len(report.Dropped) > 0 {
		s.say("Dropped from the save: %s", strings.Join(report.Dropped, "; "))
	}
	return nil
}

// slot is where the quick save is kept.
type slot interface {
	fmt.Stringer
	open() (io.ReadCloser, error)
	write(save []byte) error
}

func newSlot(path string) slot {
	if path != "" {
		return fileSlot(path)
	}
	folder, err := os.UserConfigDir()
	if err != nil || runtime.GOOS == "js" {
		return &memorySlot{}
	}
	return fileSlot(filepath.Join(folder, "thicket-demo", "quick.save"))
}

type memorySlot struct{ save []byte }

func (*memorySlot) String() string { return "memory" }

func (m *memorySlot) open() (io.ReadCloser, error) {
	if m.save == nil {
		return nil, fs.ErrNotExist
	}
	return io.NopCloser(bytes.NewReader(m.save)), nil
}

func (m *memorySlot) write(save []byte) error {
	m.save = save
	return nil
}

type fileSlot string

func (f fileSlot) String() string { return string(f) }

func (f fileSlot) open() (io.ReadCloser, error) { return os.Open(string(f)) }

// write renames a finished file into place, so that a crash or a full disk leaves the old save whole.
func (f fileSlot) write(save []byte) error {
	path := string(f)
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	if err := checkReplaceable(path); err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	temporary, err := os.CreateTemp(filepath.Dir(path), ".quick-*")
	if err != nil {
		return err
	}
	defer os.Remove(temporary.Name())
	_, err = temporary.Write(save)
	if err := errors.Join(err, temporary.Sync(), temporary.Close()); err != nil {
		return err
	}
	return os.Rename(temporary.Name(), path)
}

// checkReplaceable keeps a mistyped path from costing the player some other file.
func checkReplaceable(path string) error {
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	} else if !info.Mode().IsRegular() {
		return errors.New("that is not a file")
	}
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	start, err := io.ReadAll(io.LimitReader(file, int64(len(scenes.SaveMagic))))
	if err == nil && !strings.HasPrefix(scenes.SaveMagic, string(start)) {
		return errors.New("that file is not a save of the demo, so it is left alone")
	}
	return err
}
