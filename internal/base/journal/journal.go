// Package journal changes several files of a folder together: all of them or none, also if the process dies halfway.
//
// The new contents are written beside their files, and then a list of them. From that moment the change counts as made,
// and [Finish] carries out whatever is left of it.
package journal

import (
	"cmp"
	"crypto/rand"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"strings"
	"time"
)

const (
	prefix = ".thicket-"
	// A list is a ".save" file in the folder itself, and a content a ".tmp" one beside its file.
	listSuffix, contentSuffix = ".save", ".tmp"
	format                    = 1
)

// ErrChanged says that someone else has written a file meanwhile.
var ErrChanged = errors.New("the file has changed on disk")

// Change replaces a file's bytes. nil stands for no file.
type Change struct {
	Name     string
	Old, New []byte
	Mode     fs.FileMode // 0 is the default
}

type list struct {
	Format int
	Steps  []step
}

// step renames Content over a file or, without one, removes the file. Was is the hash of what it replaces.
type step struct{ Name, Content, Was string }

// Commit makes the changes. If it fails, it has made none.
func Commit(root *os.Root, changes []Change) error {
	name := prefix + rand.Text() + listSuffix
	steps, err := begin(root, name, changes)
	if err != nil {
		return err
	}
	for i, s := range steps {
		if err := s.take(root); err != nil {
			return errors.Join(fmt.Errorf("%s: %w", s.Name, err), takeBack(root, name, changes[:i], steps[i:]))
		}
	}
	return root.Remove(name)
}

// takeBack replaces a list by one that undoes the changes that have been made.
func takeBack(root *os.Root, name string, made []Change, left []step) error {
	var back []Change
	for _, c := range made {
		back = append(back, Change{c.Name, c.New, c.Old, c.Mode})
	}
	if _, err := begin(root, name, back); err != nil {
		return err
	}
	discard(root, left)
	return finish(root, name)
}

func begin(root *os.Root, name string, changes []Change) (steps []step, err error) {
	defer func() {
		if err != nil {
			discard(root, steps)
		}
	}()
	for _, c := range changes {
		s := step{Name: c.Name, Was: hashOf(c.Old)}
		if c.New != nil {
			s.Content, err = writeBeside(root, c.Name, c.New, c.Mode)
		}
		if steps = append(steps, s); err != nil {
			return steps, fmt.Errorf("%s: %w", c.Name, err)
		}
	}
	text, _ := json.Marshal(list{format, steps})
	written, err := writeBeside(root, name, text, 0)
	if err == nil {
		err = root.Rename(written, name)
	}
	if err != nil {
		_ = root.Remove(written)
	}
	return steps, err
}

func writeBeside(root *os.Root, name string, content []byte, mode fs.FileMode) (string, error) {
	parent, _ := path.Split(name)
	if err := root.MkdirAll(parent+".", 0o777); err != nil {
		return "", err
	}
	name = parent + prefix + rand.Text() + contentSuffix
	file, err := root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return "", err
	}
	if mode != 0 {
		_ = file.Chmod(mode) // not every file system has modes
	}
	_, err = file.Write(content)
	return name, errors.Join(err, file.Sync(), file.Close())
}

func discard(root *os.Root, steps []step) {
	for _, s := range steps {
		if s.Content != "" {
			_ = root.Remove(s.Content)
		}
	}
}

// take does nothing if the step has been taken already.
func (s step) take(root *os.Root) error {
	now, err := root.ReadFile(s.Name)
	if errors.Is(err, fs.ErrNotExist) {
		now = nil
	} else if err != nil {
		return err
	}
	_, err = root.Lstat(cmp.Or(s.Content, s.Name))
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case hashOf(now) != s.Was:
		return ErrChanged
	case s.Content == "":
		return root.Remove(s.Name)
	}
	return root.Rename(s.Content, s.Name)
}

func hashOf(content []byte) string {
	if content == nil {
		return ""
	}
	return fmt.Sprintf("%x", sha256.Sum256(content))
}

// Finish completes the changes of processes that have died. A file that someone has written since stays as it is.
func Finish(root *os.Root) error {
	lists, err := fs.Glob(root.FS(), prefix+"*"+listSuffix)
	for _, name := range lists {
		if failed := finish(root, name); !errors.Is(failed, fs.ErrNotExist) {
			err = errors.Join(err, failed)
		}
	}
	return err
}

func finish(root *os.Root, name string) error {
	var l list
	text, err := root.ReadFile(name)
	if err != nil {
		return err
	}
	if json.Unmarshal(text, &l) != nil || l.Format != format {
		return fmt.Errorf("%s lists a save that this version cannot finish", name)
	}
	for _, s := range l.Steps {
		if err := s.take(root); err != nil && !errors.Is(err, ErrChanged) {
			return fmt.Errorf("cannot finish the save of %s: %w", s.Name, err)
		}
	}
	discard(root, l.Steps)
	return root.Remove(name)
}

// IsLitter reports whether a file is a content that no list ever named. Call [Finish] first.
func IsLitter(entry fs.DirEntry) bool {
	if !strings.HasPrefix(entry.Name(), prefix) || !strings.HasSuffix(entry.Name(), contentSuffix) {
		return false
	}
	info, err := entry.Info()
	return err == nil && time.Since(info.ModTime()) > time.Hour
}
