package main

import (
	"maps"
	"slices"
	"strconv"

	"github.com/thicket/thicket/internal/base/jsontree"
	"github.com/thicket/thicket/internal/base/suggest"
)

const (
	framesKey = "@frames"
	maxFrames = 1_000_000
)

// cue is what a script says of one frame.
type cue struct {
	signals []event
	set     *jsontree.Value
	expect  *jsontree.Value
}

type event struct {
	name  string
	value *jsontree.Value // may be nil
}

// hasFrames tells a test from the trees that it may lie among.
func hasFrames(path userPath) bool {
	f, err := openInput(path)
	return err == nil && f.Root.Get(framesKey) != nil && f.Root.Get("root") == nil
}

// readCues returns the last frame that has one, or -1. fixed, if not nil, is an entry that gives the script's length.
func (s *script) readCues(fixed *jsontree.Value) (last int) {
	s.cues, last = map[int]*cue{}, -1
	for _, v := range s.member(s.Root, framesKey, jsontree.Object).Items {
		switch frame, err := strconv.Atoi(v.Key); {
		case err != nil || frame < 0 || frame >= maxFrames:
			s.fail(v, "a frame is a whole number from 0 to %d, not %q", maxFrames-1, v.Key)
		case fixed != nil && frame >= s.frames:
			s.fail(v, "frame %d never comes: %q has %s, counted from 0; end entries in * to let them go on", frame, fixed.Key, counted(s.frames, "frame"))
		case s.cues[frame] != nil:
			s.fail(v, "frame %d is listed twice", frame)
		case s.expect(v, jsontree.Object, "a frame"):
			s.cues[frame], last = s.readCue(v), max(last, frame)
		}
	}
	return last
}

func (s *script) readCue(v *jsontree.Value) *cue {
	s.only(v, "signal", "set", "expect", "note")
	c := &cue{set: s.member(v, "set", jsontree.Object), expect: s.member(v, "expect", jsontree.Object)}
	for _, item := range s.member(v, "signal", jsontree.Array).Items {
		if item.Kind == jsontree.Object {
			for _, carried := range item.Items {
				c.signals = append(c.signals, event{carried.Key, carried})
			}
		} else if s.expect(item, jsontree.String, "an event") {
			c.signals = append(c.signals, event{name: item.Text})
		}
	}
	s.only(c.expect, "status", "running", "started", "halted", "signalled", "variables")
	s.member(c.expect, "variables", jsontree.Object)
	if status := s.member(c.expect, "status", jsontree.String); status.Kind == jsontree.String && !slices.Contains(statuses, status.Text) {
		s.fail(status, `"status" must be success, failure or running, not %q`, status.Text)
	}
	for _, key := range []string{"running", "started", "halted", "signalled"} {
		for _, item := range s.member(c.expect, key, jsontree.Array).Items {
			if s.expect(item, jsontree.String, "a name") && key != "signalled" && !s.cast.known[item.Text] {
				s.fail(item, "no node has the name or the type %q%s", item.Text, suggest.Hint(item.Text, slices.Sorted(maps.Keys(s.cast.known))))
			}
		}
	}
	return c
}

var statuses = []string{"success", "failure", "running"}
