package files

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"path"
	"strings"
	"unicode"

	"golang.org/x/text/encoding"

	"github.com/thicket/thicket/bt"

	utf "golang.org/x/text/encoding/unicode"
)

type content struct {
	Text string `json:"text"`
	// Version is a hash of the bytes on disk. A save names the version that it replaces.
	Version string `json:"version"`
}

var errTooLarge = refusal{http.StatusRequestEntityTooLarge, fmt.Sprintf("the file is larger than the limit of %d MiB", bt.MaxFileSize>>20)}

// garbled is a file in some other encoding. Its version lets a page that has the text from before save over it.
type garbled struct{ version string }

func (g garbled) Error() string { return g.Unwrap().Error() }

func (garbled) Unwrap() error {
	return refusal{http.StatusUnprocessableEntity, "the text is not UTF-8; save the file as UTF-8"}
}

func checkName(name string) error {
	hidden := strings.Contains("/"+name, "/.")
	if !fs.ValidPath(name) || path.Ext(name) != ".json" || hidden || strings.Contains(name, `\`) || strings.ContainsFunc(name, unicode.IsControl) {
		return refusal{http.StatusBadRequest, fmt.Sprintf("%q cannot name a tree: it must be a .json file inside the folder, and not hidden", name)}
	}
	return nil
}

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

func (f folder) read(name string) (content, error) {
	raw, err := f.readBytes(name)
	if err != nil {
		return content{}, err
	}
	// Decoding replaces what it cannot read, and a save would make that loss permanent.
	text, _ := encodingOf(raw).NewDecoder().Bytes(raw)
	if back, _ := encodingOf(raw).NewEncoder().Bytes(text); len(text) > 0 && !bytes.Equal(back, raw) {
		return content{}, garbled{versionOf(raw)}
	}
	return content{string(text), versionOf(raw)}, nil
}

func encodingOf(raw []byte) encoding.Encoding {
	switch {
	case bytes.HasPrefix(raw, []byte{0xEF, 0xBB, 0xBF}):
		return utf.UTF8BOM
	case bytes.HasPrefix(raw, []byte{0xFF, 0xFE}):
		return utf.UTF16(utf.LittleEndian, utf.UseBOM)
	case bytes.HasPrefix(raw, []byte{0xFE, 0xFF}):
		return utf.UTF16(utf.BigEndian, utf.UseBOM)
	}
	return utf.UTF8
}

func versionOf(raw []byte) string {
	sum := sha256.Sum256(raw)
	return hex.EncodeToString(sum[:16])
}
