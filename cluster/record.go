package cluster

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync"
)

const recordFormat = 1

// record is what a store has of a room: this as a line of JSON, and then in gzip a line of receipts and the game's save.
type record struct {
	Format int    `json:"format"`
	Room   string `json:"room"`
	// Holder is the member that runs the room, and Run tells its runs of it apart. The holder is "" once it has let go.
	Holder string `json:"holder,omitempty"`
	Run    string `json:"run,omitempty"`
	// Stopped says why the room must not be opened.
	Stopped string `json:"stopped,omitempty"`
	packed  []byte
}

func (r record) bytes() []byte {
	heading, _ := json.Marshal(r)
	return slices.Concat(heading, []byte("\n"), r.packed)
}

func readRecord(name string, raw []byte) (r record, err error) {
	heading, packed, _ := bytes.Cut(raw, []byte("\n"))
	switch err := json.Unmarshal(heading, &r); {
	case err != nil || r.Format < 1:
		return r, errors.New("its save is damaged: the heading cannot be read")
	case r.Format > recordFormat:
		return r, fmt.Errorf("its save has format %d, and this version reads format %d", r.Format, recordFormat)
	case r.Room != name:
		return r, fmt.Errorf("its save is that of the room %q", r.Room)
	}
	r.packed = packed
	return r, nil
}

// packers are kept, since each takes a megabyte.
var packers = sync.Pool{New: func() any {
	packer, _ := gzip.NewWriterLevel(nil, gzip.BestSpeed)
	return packer
}}

func pack(plain []byte) []byte {
	packer := packers.Get().(*gzip.Writer)
	defer packers.Put(packer)
	var packed bytes.Buffer
	packer.Reset(&packed)
	_, _ = packer.Write(plain)
	_ = packer.Close() // a buffer takes all
	return packed.Bytes()
}

// unpack reads all before the game sees any, since the checksum comes last.
func (r record) unpack() (kept receipts, save []byte, err error) {
	reader, err := gzip.NewReader(bytes.NewReader(r.packed))
	if err == nil {
		save, err = io.ReadAll(reader)
	}
	line, save, _ := bytes.Cut(save, []byte("\n"))
	if err = cmp.Or(err, json.Unmarshal(line, &kept)); err != nil {
		return nil, nil, fmt.Errorf("its save is damaged: %w", err)
	}
	return kept, save, nil
}
