package files

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"net/http"
	"os"
	"path"
	"path/filepath"

	"github.com/thicket/thicket/bt"
)

type saveRequest struct {
	File string `json:"file"`
	Text string `json:"text"`
	// Version is that of the file which the text replaces, or "" if there should be none.
	Version string `json:"version"`
}

var errChanged = refusal{http.StatusConflict, "the file has changed on disk"}

type saved struct {
	Version string `json:"version"`
}

// save writes the text in the encoding that the file has, unless someone else has changed the file.
func (f folder) save(r saveRequest) (saved, error) {
	f.saving.Lock()
	defer f.saving.Unlock()
	// Each try compares the version again, since whoever holds the file may be writing it.
	return retry(isHeld, func() (saved, error) { return f.trySave(r) })
}

func (f folder) trySave(r saveRequest) (saved, error) {
	old, err := f.readBytes(r.File)
	version := versionOf(old)
	if errors.Is(err, fs.ErrNotExist) {
		version = ""
	} else if err != nil {
		return saved{}, err
	}
	if version != r.Version {
		return saved{}, errChanged
	}
	raw, err := encodingOf(old).NewEncoder().Bytes([]byte(r.Text))
	if err != nil {
		return saved{}, err
	}
	if len(raw) > bt.MaxFileSize {
		return saved{}, errTooLarge
	}
	return saved{versionOf(raw)}, f.replace(f.followLinks(r.File), raw)
}

// followLinks finds the file that a link names, since renaming over the link would cut it.
// The root refuses whatever lies outside it.
func (f folder) followLinks(name string) string {
	const maxLinks = 8
	for range maxLinks {
		target, err := f.root.Readlink(name)
		if err != nil {
			break
		}
		// Not path.Join, which would resolve ".." without regard to linked folders.
		parent, _ := path.Split(name)
		name = parent + filepath.ToSlash(target)
	}
	return name
}

// replace writes beside the file and renames, so that a watching game never reads half of it.
func (f folder) replace(name string, raw []byte) error {
	parent, _ := path.Split(name)
	info, statErr := f.root.Stat(name)
	if statErr == nil && info.Mode().Perm()&0o200 == 0 {
		return refusal{http.StatusForbidden, "the file is read-only"}
	}
	if err := f.root.MkdirAll(parent+".", 0o777); err != nil {
		return err
	}
	temporary := parent + ".thicket-" + rand.Text() + ".tmp"
	file, err := f.root.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	if statErr == nil {
		_ = file.Chmod(info.Mode().Perm()) // not every file system has modes
	}
	_, err = file.Write(raw)
	if err = errors.Join(err, file.Sync(), file.Close()); err == nil {
		err = f.root.Rename(temporary, name)
	}
	if err != nil {
		_ = f.root.Remove(temporary)
	}
	return err
}
