package files

import (
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"path"
	"regexp"
	"strings"
	"unicode"
)

const maxName = 255 // bytes, on most file systems

// unportable is what Windows refuses. A tree is often made on one system and played on another.
var unportable = regexp.MustCompile(`(?i)[:*?"<>|]|[ .]$|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)`)

func checkName(name string) error {
	hidden := strings.Contains("/"+name, "/.")
	if !fs.ValidPath(name) || path.Ext(name) != ".json" || hidden || strings.Contains(name, `\`) || strings.ContainsFunc(name, unicode.IsControl) {
		return refusal{http.StatusBadRequest, fmt.Sprintf("%q cannot name a tree: it must be a .json file inside the folder, and not hidden", name)}
	}
	return nil
}

type fileRequest struct {
	File string `json:"file"`
}

// vacant refuses a name that a new file cannot be saved under. The page knows best of the listed files, which it may be about to delete.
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
		case last && (f.known[sofar] == nil || f.known[sofar].role == otherRole):
			return refuse("%s exists already", sofar)
		case !last && !info.IsDir():
			return refuse("%s is a file, not a folder", sofar)
		}
	}
	return struct{}{}, nil
}
