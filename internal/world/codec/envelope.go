package codec

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"math"
)

// A save is the magic, the format as 4 bytes, the body's length as 8, the body, and a CRC-32 of all that.
// Numbers are little-endian. The length lets a save sit in the middle of a game's own.
const (
	magic      = "THICKET\x00"
	headerSize = len(magic) + 4 + 8
	// Format is the version that this release writes.
	Format = 1
)

// Seal writes a body as a save.
func Seal(out io.Writer, body []byte) error {
	header := binary.LittleEndian.AppendUint32([]byte(magic), Format)
	header = binary.LittleEndian.AppendUint64(header, uint64(len(body)))
	for _, part := range [][]byte{header, body, checksum(header, body)} {
		if _, err := out.Write(part); err != nil {
			return err
		}
	}
	return nil
}

func checksum(header, body []byte) []byte {
	return binary.LittleEndian.AppendUint32(nil, crc32.Update(crc32.ChecksumIEEE(header), crc32.IEEETable, body))
}

// Open reads one save, and not a byte more, and returns its body.
func Open(in io.Reader) ([]byte, error) {
	header := make([]byte, headerSize)
	n, err := io.ReadFull(in, header)
	if start := min(n, len(magic)); string(header[:start]) != magic[:start] {
		return nil, errors.New("this is not a Thicket save")
	}
	if err != nil {
		return nil, truncated(err)
	}
	format, length := binary.LittleEndian.Uint32(header[len(magic):]), binary.LittleEndian.Uint64(header[len(magic)+4:])
	if format > Format {
		return nil, fmt.Errorf("the save has format %d, which is newer than this version of Thicket; it reads format %d", format, Format)
	}
	if format == 0 || length > math.MaxInt64-crc32.Size {
		return nil, ErrCorrupt
	}
	var rest bytes.Buffer // grows with what really arrives, whatever the header claims
	if _, err := io.CopyN(&rest, in, int64(length)+crc32.Size); err != nil {
		return nil, truncated(err)
	}
	body, sum := rest.Bytes()[:length], rest.Bytes()[length:]
	if !bytes.Equal(sum, checksum(header, body)) {
		return nil, fmt.Errorf("%w: its checksum is wrong", ErrCorrupt)
	}
	return body, nil
}

func truncated(err error) error {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return fmt.Errorf("the save is truncated: %w", io.ErrUnexpectedEOF)
	}
	return err
}
