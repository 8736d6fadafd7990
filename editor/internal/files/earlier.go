package files

import (
	"cmp"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"slices"
	"time"

	"github.com/thicket/thicket/editor/internal/token"
)

// What a save replaces or deletes is kept among the user's own files, as earlier/FOLDER/FILE/TIME-MODE.
// In the folder itself, it would be embedded in games and committed with them.
const (
	keptFor     = 30 * 24 * time.Hour
	mostOfAFile = 50 // listed
)

type earlierVersion struct {
	File string `json:"file"`
	Name string `json:"name"`
	// Time is when it was replaced, in milliseconds since 1970.
	Time int64 `json:"time"`
}

func (f folder) inAttic(work func(attic *os.Root) error) error {
	own, err := token.Folder()
	if err != nil {
		return err
	}
	own = filepath.Join(own, "earlier", f.project.ID)
	if err := os.MkdirAll(own, 0o700); err != nil {
		return err
	}
	attic, err := os.OpenRoot(own)
	if err != nil {
		return err
	}
	defer attic.Close()
	return work(attic)
}

func (f folder) keepEarlier(file string, raw []byte, mode fs.FileMode, until time.Time) error {
	if raw == nil {
		return nil
	}
	return f.inAttic(func(attic *os.Root) error {
		if err := attic.MkdirAll(file, 0o700); err != nil {
			return err
		}
		versionsOf(attic, file)
		return attic.WriteFile(fmt.Sprintf("%s/%d-%o", file, until.UnixNano(), mode), raw, 0o600)
	})
}

// versionsOf lists a file's, the latest first, and deletes those that are too old.
func versionsOf(attic *os.Root, file string) (versions []earlierVersion) {
	entries, _ := fs.ReadDir(attic.FS(), file)
	for _, e := range slices.Backward(entries) {
		if at, _, ok := parseEarlier(e.Name()); ok && time.Since(at) > keptFor {
			_ = attic.Remove(path.Join(file, e.Name()))
		} else if ok && len(versions) < mostOfAFile {
			versions = append(versions, earlierVersion{file, e.Name(), at.UnixMilli()})
		}
	}
	return versions
}

func parseEarlier(name string) (at time.Time, mode fs.FileMode, ok bool) {
	var nanos int64
	_, err := fmt.Sscanf(name, "%d-%o", &nanos, &mode)
	return time.Unix(0, nanos), mode, err == nil
}

func (f folder) listEarlier(*http.Request) ([]earlierVersion, error) {
	versions := []earlierVersion{}
	err := f.inAttic(func(attic *os.Root) error {
		return fs.WalkDir(attic.FS(), ".", func(name string, d fs.DirEntry, _ error) error {
			if checkName(name) == nil && d.IsDir() {
				versions = append(versions, versionsOf(attic, name)...)
			}
			return nil
		})
	})
	slices.SortStableFunc(versions, func(a, b earlierVersion) int { return cmp.Compare(b.Time, a.Time) })
	return versions, err
}

func (f folder) readEarlier(v earlierVersion) (s stored, err error) {
	err = f.inAttic(func(attic *os.Root) error {
		raw, err := attic.ReadFile(path.Join(v.File, v.Name))
		_, mode, _ := parseEarlier(v.Name)
		s = decode(raw, mode)
		return err
	})
	return s, err
}
