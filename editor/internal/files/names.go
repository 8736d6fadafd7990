package files

import (
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"path"
	"regexp"
	"strings"
)

const maxName = 255 // bytes, on most file systems

// unportable is what Windows refuses. A tree is often made on one system and played on another.
var unportable = regexp.MustCompile(`(?i)[:*?"<>|]|[ .]$|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)`)

type fileRequest struct {
	File string `json:"file"`
	// Version is that of the file to delete.
	Version string `json:"version"`
}

// vacant refuses a name that a new tree cannot be saved under.
func (f folder) vacant(r fileRequest) (struct{}, error) {
	if err := checkName(r.File); err != nil {
		return struct{}{}, err
	}
	refuse := func(format string, args ...any) (struct{}, error) {
		return struct{}{}, refusal{http.StatusConflict, fmt.Sprintf(format, args...)}
	}
	steps := strings.Split(r.File, "/")
	for i, step := range steps {
		last, sofar := i == len(steps)-1, path.Join(steps[:i+1]...)
		switch info, err := f.root.Stat(sofar); {
		case len(step) > maxName:
			return refuse("the name is longer than the limit of %d bytes", maxName)
		case unportable.MatchString(step):
			return refuse("%q cannot name a file on Windows", step)
		case !last && unlisted(step):
			return refuse("trees in %s are not listed", step)
		case errors.Is(err, fs.ErrNotExist):
		case err != nil:
			return struct{}{}, err
		case last:
			return refuse("%s exists already", sofar)
		case !info.IsDir():
			return refuse("%s is a file, not a folder", sofar)
		}
	}
	return struct{}{}, nil
}

// remove deletes a file, unless someone else has changed it.
func (f folder) remove(r fileRequest) (struct{}, error) {
	f.saving.Lock()
	defer f.saving.Unlock()
	return retry(isHeld, func() (struct{}, error) {
		old, err := f.readBytes(r.File)
		if err == nil && versionOf(old) != r.Version {
			err = errChanged
		} else if err == nil {
			err = f.root.Remove(r.File)
		}
		return struct{}{}, err
	})
}
