package main

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/internal/base/jsontree"
	"github.com/thicket/thicket/internal/base/suggest"
	"github.com/thicket/thicket/internal/tree/eval"
)

// script says what each leaf and scoring function returns in each frame, what happens to the agent, and what is expected of it.
type script struct {
	*inputFile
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

// openScript reads the file, but not yet what it says, which depends on the tree.
func openScript(path userPath) (*script, error) {
	f, err := openInput(path)
	if err != nil {
		return nil, err
	}
	if root := f.Root.Get("root"); f.Root.Kind != jsontree.Object || root != nil && root.Kind == jsontree.Object {
		f.fail(f.Root, `this is not a script, which looks like {"Attack": "RRS", "Idle": "RRR"}`)
		return nil, f.result()
	}
	s := &script{inputFile: f, entries: map[string]*jsontree.Value{}}
	for _, entry := range f.Root.Items {
		if entry.Key != framesKey {
			s.entries[entry.Key] = entry
		}
	}
	return s, nil
}

// entryFor returns nil if a part has none. A key that is a type in the tree means the type.
func (s *script) entryFor(p part) *jsontree.Value {
	if entry := s.entries[p.name]; entry != nil && p.name != "" && s.cast.roles[p.name] == "" {
		return entry
	}
	return s.entries[p.typeName]
}

// letter returns '0' for a decorator without an entry, which so ticks its child.
func (s *script) letter(p part, frame int) byte {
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
	players := map[*jsontree.Value][]part{}
	for _, p := range c.parts {
		players[s.entryFor(p)] = append(players[s.entryFor(p)], p)
	}
	var first *jsontree.Value
	var unused []string
	longest := 0
	for _, entry := range s.Root.Items {
		if entry.Key == framesKey {
			continue
		}
		if players[entry] == nil {
			if unused = append(unused, entry.Key); c.builtIn[entry.Key] != "" {
				s.note(entry, true, "%q is ignored: a %s is built in, and runs as it does in the game", entry.Key, c.builtIn[entry.Key])
			}
		}
		switch {
		case !s.expect(entry, jsontree.String, fmt.Sprintf("the script of %q", entry.Key)) || !s.checkLetters(entry, players[entry]):
		case strings.HasSuffix(entry.Text, forEver):
			longest = max(longest, len(entry.Text)-len(forEver))
		case first == nil:
			first, s.frames = entry, len(entry.Text)
		case len(entry.Text) != s.frames:
			s.fail(entry, "%q has %s but %q has %d; scripts must have equal lengths, or end in *", entry.Key, counted(len(entry.Text), "frame"), first.Key, s.frames)
		}
	}
	s.reportUnscripted(players[nil], unused)
	if last := s.readCues(first); first == nil {
		s.frames = max(longest, last+1)
	}
	if s.frames == 0 && s.failures == 0 {
		s.fail(s.Root, `the script has no frames; for a tree without leaves, any entry gives the length, such as {"frames": "RRRR"}`)
	}
}

func (s *script) reportUnscripted(parts []part, unused []string) {
	var types []string
	for _, p := range parts {
		if p.role != bt.Decorator {
			types = append(types, p.typeName)
		}
	}
	slices.Sort(types)
	for _, name := range slices.Compact(types) {
		s.fail(s.Root, "the tree uses %q, which has no script%s", name, misspeltEntry(name, unused))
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
func (s *script) checkLetters(entry *jsontree.Value, players []part) bool {
	letters := entry.Text
	if letters != forEver {
		letters = strings.TrimSuffix(letters, forEver)
	}
	if players == nil {
		players = []part{{}}
	}
	for _, p := range players {
		allowed, advice := p.letters()
		if frame := strings.IndexFunc(letters, func(r rune) bool { return !strings.ContainsRune(allowed, r) }); frame >= 0 {
			letter, _ := utf8.DecodeRuneInString(letters[frame:])
			s.fail(entry, "%q has %q in frame %d; %s", entry.Key, letter, frame, advice)
			return false
		}
	}
	return true
}

func (p part) letters() (allowed, advice string) {
	const usual = "use S (success), F (failure) or R (running), one letter a frame"
	switch p.role {
	case bt.Action:
		return actionLetters, usual
	case bt.Condition:
		return conditionLetters, "a condition is S (success) or F (failure), never running"
	case bt.Score:
		return digits, "a scoring function takes one digit a frame"
	case bt.Composite, bt.Decorator:
		return actionLetters + digits[:min(p.children, len(digits))], usual + ", or the number of the child to tick, from 0"
	}
	return actionLetters + digits, usual
}
