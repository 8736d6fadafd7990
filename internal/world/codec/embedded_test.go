package codec_test

import (
	"testing"
	"time"

	"github.com/thicket/thicket/internal/world/codec"
)

func TestAStructThatEmbedsAMarshalerKeepsItsOtherFields(t *testing.T) {
	type stamped struct {
		time.Time
		Count int
	}
	saved := stamped{time.Unix(1000, 0).UTC(), 7}
	var w codec.Writer
	if err := w.Value(&saved); err != nil {
		t.Fatal(err)
	}
	var loaded stamped
	if r := (codec.Reader{Bytes: w.Bytes}); !r.Value(&loaded) || loaded.Count != 7 || !loaded.Equal(saved.Time) {
		t.Errorf("loaded %v and %d, want %v and 7", loaded.Time, loaded.Count, saved.Time)
	}
}
