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

type saved struct {
	Version string `json:"version"`
}

// save writes the text in the encoding that the file has, unless someone else has changed the file.
func (a *API) save(r saveRequest) (saved, error) {
	a.saving.Lock()
	defer a.saving.Unlock()
	old, err := a.readBytes(r.File)
	version := versionOf(old)
	if errors.Is(err, fs.ErrNotExist) {
		version = ""
	} else if err != nil {
		return saved{}, err
	}
	if version != r.Version {
		return saved{}, refusal{http.StatusConflict, "the file has changed on disk"}
	}
	raw, err := encodingOf(old).NewEncoder().Bytes([]byte(r.Text))
	if err != nil {
		return saved{}, err
	}
	if len(raw) > bt.MaxFileSize {
		return saved{}, errTooLarge
	}
	return saved{versionOf(raw)}, a.replace(a.followLinks(r.File), raw)
}

// followLinks finds the file that a link names, since renaming over the link would cut it.
// The root refuses whatever lies outside it.
func (a *API) followLinks(name string) string {
	const maxLinks = 8
	for range maxLinks {
		target, err := a.root.Readlink(name)
		if err != nil {
			break
		}
		// Not path.Join, which would resolve ".." without regard to linked folders.
		folder, _ := path.Split(name)
		name = folder + filepath.ToSlash(target)
	}
	return name
}

// replace writes beside the file and renames, so that a watching game never reads half of it.
func (a *API) replace(name string, raw []byte) error {
	folder, _ := path.Split(name)
	info, statErr := a.root.Stat(name)
	if statErr == nil && info.Mode().Perm()&0o200 == 0 {
		return refusal{http.StatusForbidden, "the file is read-only"}
	}
	if err := a.root.MkdirAll(folder+".", 0o777); err != nil {
		return err
	}
	temporary := folder + ".thicket-" + rand.Text() + ".tmp"
	f, err := a.root.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	if statErr == nil {
		_ = f.Chmod(info.Mode().Perm()) // not every file system has modes
	}
	_, err = f.Write(raw)
	if err = errors.Join(err, f.Sync(), f.Close()); err == nil {
		err = a.root.Rename(temporary, name)
	}
	if err != nil {
		_ = a.root.Remove(temporary)
	}
	return err
}
