package nav

import (
	"encoding/binary"
	"errors"
	"reflect"
	"slices"

	"github.com/thicket/thicket/internal/world/rewind"
)

// Terrain is a resource of each world. Saves know it as "nav.Terrain", by its package's name and its own.
type Terrain struct {
	Walls Walls
	Paths Paths
}

func (t *Terrain) savedParts(yield func(rewind.Marshaler) bool) {
	walls, ok := t.Walls.(rewind.Marshaler)
	if ok && !yield(walls) {
		return
	}
	if paths, ok := t.Paths.(rewind.Marshaler); ok && (reflect.TypeOf(paths).Kind() != reflect.Pointer && !reflect.ValueOf(paths).Comparable() || walls != paths) {
		yield(paths)
	}
}

// MarshalBinary returns the state of the walls and the paths.
func (t *Terrain) MarshalBinary() (data []byte, err error) {
	for part := range t.savedParts {
		state, err := part.MarshalBinary()
		if err != nil {
			return nil, err
		}
		data = append(binary.AppendUvarint(data, uint64(len(state))), state...)
	}
	return data, nil
}

// UnmarshalBinary restores the state into walls and paths of the same types as were saved.
// If none were, it leaves them as they are.
func (t *Terrain) UnmarshalBinary(data []byte) error {
	if len(data) == 0 {
		return nil
	}
	for _, part := range slices.Collect(t.savedParts) {
		length, size := binary.Uvarint(data)
		if size <= 0 || length > uint64(len(data)-size) {
			return errOtherTerrain
		}
		if err := part.UnmarshalBinary(data[size:][:length]); err != nil {
			return err
		}
		data = data[size:][length:]
	}
	if len(data) > 0 {
		return errOtherTerrain
	}
	return nil
}

var errOtherTerrain = errors.New("the world was saved with other kinds of walls or paths than it has now")
