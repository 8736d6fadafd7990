package files

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"net/http"
	"path"
	"strings"
	"time"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/internal/base/journal"
	"github.com/thicket/thicket/internal/dryrun"
)

const (
	// These bound a listing, which the app asks for often, in case the folder is a whole disk.
	maxVisited = 20_000
	maxTotal   = 128 << 20
	// settling is how long a file's time cannot be trusted to tell of another write.
	settling = 2 * time.Second
)

var errFolderTooLarge = refusal{http.StatusRequestEntityTooLarge, fmt.Sprintf("the folder's trees are larger than the limit of %d MiB", maxTotal>>20)}

type entry struct {
	File string `json:"file"`
	// Stamp changes when the file does.
	Stamp string `json:"stamp"`
}

type role int

const (
	otherRole role = iota // such as a catalog or a schema
	treeRole
	testRole
)

// listed is what is known of a file from the last time that it was read.
type listed struct {
	entry
	role role
	name string // of its tree
	seen string // its time, size and mode then, if they had settled
}

// entries lists the trees and, if the query has "tests", those too.
func (f folder) entries(r *http.Request) ([]entry, error) {
	all, err := f.list()
	entries := []entry{}
	for _, l := range all {
		if l.role == treeRole || r.URL.Query().Has("tests") {
			entries = append(entries, l.entry)
		}
	}
	return entries, err
}

func (f folder) list() ([]listed, error) {
	var all []listed
	known, visited, total := map[string]*listed{}, 0, int64(0)
	err := fs.WalkDir(f.root.FS(), ".", func(name string, d fs.DirEntry, err error) error {
		switch visited++; {
		case name == ".":
			return err
		case visited > maxVisited:
			return refusal{http.StatusRequestEntityTooLarge, fmt.Sprintf("the folder holds more than %d files; open the one that has the trees", maxVisited)}
		case d.IsDir() && unlisted(d.Name()):
			return fs.SkipDir
		case journal.IsLitter(d):
			_ = f.root.Remove(name)
		}
		if allowed := checkName(name) == nil; !allowed {
			return nil
		}
		if info, err := f.root.Stat(name); err == nil && info.Mode().IsRegular() {
			if known[name] = f.describe(name, info); known[name].role != otherRole {
				all, total = append(all, *known[name]), total+min(info.Size(), bt.MaxFileSize)
			}
		}
		if total > maxTotal {
			return errFolderTooLarge
		}
		return nil
	})
	f.known = known
	return all, err
}

func unlisted(folder string) bool { return strings.HasPrefix(folder, ".") || folder == "node_modules" }

func (f folder) describe(name string, info fs.FileInfo) *listed {
	seen := fmt.Sprint(info.ModTime().UnixNano(), info.Size(), info.Mode())
	if old := f.known[name]; old != nil && old.seen == seen {
		return old
	}
	s := f.readOne(name)
	l := classify(name, s.Text, fmt.Sprintf("%s-%o", s.Version, s.Mode))
	if time.Since(info.ModTime()).Abs() > settling {
		l.seen = seen
	}
	return &l
}

// classify goes by the name of a file that is too broken to tell.
func classify(file, text, stamp string) listed {
	l := listed{entry: entry{file, stamp}, role: treeRole, name: strings.TrimSuffix(path.Base(file), ".json")}
	var keys map[string]json.RawMessage
	_ = json.Unmarshal([]byte(text), &keys) // what is not an object has no keys
	_ = json.Unmarshal(keys["name"], &l.name)
	switch {
	case keys["root"] != nil:
	case keys["@frames"] != nil || strings.HasSuffix(file, dryrun.Suffix):
		l.role = testRole
	case json.Valid([]byte(text)) && (keys["format"] == nil || keys["nodes"] != nil):
		l.role = otherRole
	}
	return l
}
