package files

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"

	"golang.org/x/text/encoding/charmap"

	"golang.org/x/text/encoding"

	"github.com/thicket/thicket/bt"

	utf "golang.org/x/text/encoding/unicode"
)

// content is all that it takes to write a file again as it was.
type content struct {
	Text string `json:"text"`
	// Encoding is "" for plain UTF-8. "bytes" is one that is not known, of which Text has a character for each byte.
	Encoding string      `json:"encoding"`
	Mode     fs.FileMode `json:"mode"`
}

// stored is a file on disk.
type stored struct {
	content
	// Version is a hash of the bytes, or "" if there is no such file. A save names the version that it replaces.
	Version string `json:"version"`
	// Unreadable says why it cannot be shown.
	Unreadable string `json:"unreadable"`
}

const unknownEncoding = "bytes"

var encodings = map[string]encoding.Encoding{
	"": utf.UTF8, "utf-8 with a mark": utf.UTF8BOM, unknownEncoding: charmap.ISO8859_1,
	"utf-16le": utf.UTF16(utf.LittleEndian, utf.UseBOM), "utf-16be": utf.UTF16(utf.BigEndian, utf.UseBOM),
}

func (c content) bytes() ([]byte, error) {
	if encodings[c.Encoding] == nil {
		return nil, refusal{http.StatusBadRequest, fmt.Sprintf("there is no encoding %q", c.Encoding)}
	}
	raw, err := encodings[c.Encoding].NewEncoder().Bytes([]byte(c.Text))
	return append([]byte{}, raw...), err
}

var errTooLarge = refusal{http.StatusRequestEntityTooLarge, fmt.Sprintf("the file is larger than the limit of %d MiB", bt.MaxFileSize>>20)}

// open refuses pipes and devices, which could block for ever.
func (f folder) open(name string) (fs.File, error) {
	if info, err := f.root.Stat(name); err == nil && !info.Mode().IsRegular() && !info.IsDir() {
		return nil, refusal{http.StatusBadRequest, "this is not an ordinary file"}
	}
	return f.root.FS().Open(name)
}

func (f folder) readBytes(name string) ([]byte, error) {
	if err := checkName(name); err != nil {
		return nil, err
	}
	file, err := f.open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	raw, err := io.ReadAll(io.LimitReader(file, bt.MaxFileSize+1))
	if len(raw) > bt.MaxFileSize {
		return nil, errTooLarge
	}
	return raw, err
}

type readRequest struct {
	Files []string `json:"files"`
}

func (f folder) read(r readRequest) ([]stored, error) {
	found, total := make([]stored, len(r.Files)), 0
	for i, name := range r.Files {
		found[i] = f.readOne(name)
		if total += len(found[i].Text); total > maxTotal {
			return nil, errFolderTooLarge
		}
	}
	return found, nil
}

func (f folder) readOne(name string) stored {
	raw, err := f.readBytes(name)
	if errors.Is(err, fs.ErrNotExist) {
		return stored{}
	} else if err != nil {
		return stored{Version: "unreadable", Unreadable: err.Error()}
	}
	return decode(raw, f.modeOf(name))
}

func (f folder) modeOf(name string) fs.FileMode {
	if info, err := f.root.Stat(name); err == nil {
		return info.Mode().Perm()
	}
	return 0
}

func decode(raw []byte, mode fs.FileMode) stored {
	s := stored{content: content{Mode: mode}, Version: versionOf(raw)}
	// Decoding replaces what it cannot read, and a save would make that loss permanent.
	for _, s.Encoding = range []string{encodingOf(raw), unknownEncoding} {
		text, _ := encodings[s.Encoding].NewDecoder().Bytes(raw)
		s.Text = string(text)
		if back, _ := s.bytes(); len(text) == 0 || bytes.Equal(back, raw) {
			break
		}
		s.Unreadable = "the text is not UTF-8; save the file as UTF-8"
	}
	return s
}

func encodingOf(raw []byte) string {
	switch {
	case bytes.HasPrefix(raw, []byte{0xEF, 0xBB, 0xBF}):
		return "utf-8 with a mark"
	case bytes.HasPrefix(raw, []byte{0xFF, 0xFE}):
		return "utf-16le"
	case bytes.HasPrefix(raw, []byte{0xFE, 0xFF}):
		return "utf-16be"
	}
	return ""
}

func versionOf(raw []byte) string {
	sum := sha256.Sum256(raw)
	return hex.EncodeToString(sum[:16])
}
