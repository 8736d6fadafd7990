package files

import (
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"path"
	"path/filepath"
	"time"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/internal/base/journal"
)

type saveRequest struct {
	Changes []change `json:"changes"`
}

// save makes all the changes or none. It returns the files' new versions.
func (f folder) save(r saveRequest) ([]string, error) {
	now := time.Now()
	// Each try compares the versions again, since whoever holds a file may be writing it.
	return retry(isHeld, func() ([]string, error) {
		var writes, removals []journal.Change
		versions := make([]string, len(r.Changes))
		for i, c := range r.Changes {
			planned, err := f.plan(c)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", c.File, err)
			} else if c.Deleted {
				removals = append(removals, planned)
			} else {
				writes, versions[i] = append(writes, planned), versionOf(planned.New)
			}
			if err := f.keepEarlier(c.File, planned.Old, planned.Mode, now); err != nil {
				return nil, fmt.Errorf("cannot keep the earlier version of %s: %w", c.File, err)
			}
		}
		return versions, journal.Commit(f.root, append(writes, removals...))
	})
}

func (f folder) plan(c change) (planned journal.Change, err error) {
	planned, version := journal.Change{Name: c.File, Mode: c.Mode.Perm()}, ""
	if planned.Old, err = f.readBytes(c.File); err == nil {
		planned.Mode, version = f.modeOf(c.File), versionOf(planned.Old)
	} else if !errors.Is(err, fs.ErrNotExist) {
		return planned, err
	}
	switch {
	case version != c.Version:
		return planned, journal.ErrChanged
	case version != "" && planned.Mode&0o200 == 0:
		return planned, refusal{http.StatusForbidden, "the file is read-only"}
	case c.Deleted:
		return planned, nil
	}
	if planned.New, err = c.bytes(); len(planned.New) > bt.MaxFileSize {
		err = errTooLarge
	}
	planned.Name = f.followLinks(c.File)
	return planned, err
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
