package dryrun

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/internal/base/jsontree"
	"github.com/thicket/thicket/internal/base/printable"
	"github.com/thicket/thicket/internal/base/suggest"
	"github.com/thicket/thicket/internal/jsonfile"
	"github.com/thicket/thicket/internal/tree/eval"
)

// script says what each leaf and scoring function returns in each frame, what happens to the agent, and what is expected of it.
type script struct {
	*jsonfile.File
	entries map[string]*jsontree.Value
	cast    *cast
	cues    map[int]*cue // by frame
	frames  int
}

const (
	actionLetters    = "SFR"
	conditionLetters = "SF"
	digits           = "0123456789"
	// forEver ends an entry whose last letter goes on.
	forEver = "*"
)

// newScript does not yet read what the file says, which depends on the tree.
func newScript(f *jsonfile.File) (*script, error) {
	if root := f.Root.Get("root"); f.Root.Kind != jsontree.Object || root != nil && root.Kind == jsontree.Object {
		f.Fail(f.Root, `this is not a script, which looks like {"Attack": "RRS", "Idle": "RRR"}`)
		return nil, f.Result()
	}
	s := &script{File: f, entries: map[string]*jsontree.Value{}}
	for _, entry := range f.Root.Items {
		if entry.Key != framesKey && entry.Key != tpsKey {
			s.entries[entry.Key] = entry
		}
	}
	return s, nil
}

// entryFor returns nil if a part has none.
func (s *script) entryFor(p Part) *jsontree.Value {
	return cmp.Or(s.entries[s.cast.keyOf(p)], s.entries[p.Type])
}

// letter returns '0' for a decorator without an entry, which so ticks its child.
func (s *script) letter(p Part, frame int) byte {
	entry := s.entryFor(p)
	if entry == nil {
		return '0'
	}
	letters := strings.TrimSuffix(entry.Text, forEver)
	return letters[min(frame, len(letters)-1)]
}

func statusOfLetter(letter byte) eval.Status {
	return map[byte]eval.Status{'S': eval.Success, 'F': eval.Failure, 'R': eval.Running}[letter]
}

// fit makes sure that the script has a valid result for each part in every frame.
func (s *script) fit(c *cast) {
	s.cast = c
	players := map[*jsontree.Value][]Part{}
	for _, p := range c.parts {
		players[s.entryFor(p)] = append(players[s.entryFor(p)], p)
	}
	var first *jsontree.Value
	var unused []string
	longest := 0
	for _, entry := range s.Root.Items {
		if s.entries[entry.Key] == nil {
			continue
		}
		if players[entry] == nil {
			if unused = append(unused, entry.Key); c.builtIn[entry.Key] != "" {
				s.Warn(entry, "%q is ignored: a %s is built in, and runs as it does in the game", entry.Key, c.builtIn[entry.Key])
			}
		}
		switch {
		case !s.Expect(entry, jsontree.String, fmt.Sprintf("the script of %q", entry.Key)) || !s.checkLetters(entry, players[entry]):
		case strings.HasSuffix(entry.Text, forEver):
			longest = max(longest, len(entry.Text)-len(forEver))
		case first == nil:
			first, s.frames = entry, len(entry.Text)
		case len(entry.Text) != s.frames:
			s.Fail(entry, "%q has %s but %q has %d; scripts must have equal lengths, or end in *", entry.Key, printable.Count(len(entry.Text), "frame"), first.Key, s.frames)
		}
	}
	s.reportUnscripted(players[nil], unused)
	if last := s.readCues(first); first == nil {
		s.frames = max(longest, last+1)
	}
	if s.frames == 0 && s.Failures == 0 {
		s.Fail(s.Root, `the script has no frames; for a tree without leaves, any entry gives the length, such as {"frames": "RRRR"}`)
	}
}

func (s *script) reportUnscripted(parts []Part, unused []string) {
	var types []string
	for _, p := range parts {
		if p.Role != bt.Decorator {
			types = append(types, p.Type)
		}
	}
	slices.Sort(types)
	for _, name := range slices.Compact(types) {
		s.Fail(s.Root, "the tree uses %q, which has no script%s", name, misspeltEntry(name, unused))
	}
}

func misspeltEntry(name string, unused []string) string {
	for _, key := range unused {
		if hint := suggest.Hint(key, []string{name}); hint != "" {
			return fmt.Sprintf("; the script has %q%s", key, hint)
		}
	}
	return ""
}

// checkLetters reports the first letter of an entry that is wrong for one of its players.
func (s *script) checkLetters(entry *jsontree.Value, players []Part) bool {
	letters := entry.Text
	if letters != forEver {
		letters = strings.TrimSuffix(letters, forEver)
	}
	if players == nil {
		players = []Part{{}}
	}
	for _, p := range players {
		allowed, advice := p.Letters()
		if frame := strings.IndexFunc(letters, func(r rune) bool { return !strings.ContainsRune(allowed, r) }); frame >= 0 {
			letter, _ := utf8.DecodeRuneInString(letters[frame:])
			s.Fail(entry, "%q has %q in frame %d; %s", entry.Key, letter, frame, advice)
			return false
		}
	}
	return true
}

// Letters returns those that a script may give the part, and how to say so.
func (p Part) Letters() (allowed, advice string) {
	const usual = "use S (success), F (failure) or R (running), one letter a frame"
	switch p.Role {
	case bt.Action:
		return actionLetters, usual
	case bt.Condition:
		return conditionLetters, "a condition is S (success) or F (failure), never running"
	case bt.Score:
		return digits, "a scoring function takes one digit a frame"
	case bt.Composite, bt.Decorator:
		return actionLetters + digits[:min(p.Children, len(digits))], usual + ", or the number of the child to tick, from 0"
	}
	return actionLetters + digits, usual
}
