package main

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/internal/jsontree"
	"github.com/thicket/thicket/internal/suggest"
)

// script says what each type of leaf, and each scoring function, returns in each frame.
type script struct {
	*inputFile
	entries map[string]*jsontree.Value
	frames  int
}

const (
	actionLetters    = "SFR"
	conditionLetters = "SF"
	scoreDigits      = "0123456789"
)

func (s *script) status(leaf string, frame int) bt.Status {
	switch s.entries[leaf].Text[frame] {
	case 'S':
		return bt.Success
	case 'F':
		return bt.Failure
	}
	return bt.Running
}

func (s *script) score(scorer string, frame int) float64 {
	return float64(s.entries[scorer].Text[frame] - '0')
}

// readScript reads a script, and makes sure that it has a valid result for each of roles in every frame.
func readScript(path userPath, roles map[string]bt.Category) (*script, error) {
	f, err := openInput(path)
	if err != nil {
		return nil, err
	}
	if root := f.Root.Get("root"); f.Root.Kind != jsontree.Object || root != nil && root.Kind == jsontree.Object {
		f.fail(f.Root, `this is not a script, which looks like {"Attack": "RRS", "Idle": "RRR"}`)
		return nil, f.result()
	}
	s := &script{inputFile: f, entries: map[string]*jsontree.Value{}}
	var first *jsontree.Value
	var unused []string
	for _, entry := range f.Root.Items {
		s.entries[entry.Key] = entry
		if roles[entry.Key] == "" {
			unused = append(unused, entry.Key)
		}
		if !f.expect(entry, jsontree.String, fmt.Sprintf("the script of %q", entry.Key)) || !s.checkLetters(entry, roles[entry.Key]) {
			continue
		}
		if first == nil {
			first, s.frames = entry, len(entry.Text)
		} else if len(entry.Text) != s.frames {
			f.fail(entry, "%q has %s but %q has %d; scripts must have equal lengths", entry.Key, counted(len(entry.Text), "frame"), first.Key, s.frames)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(roles)) {
		if s.entries[name] == nil {
			f.fail(f.Root, "the tree uses %q, which has no script%s", name, misspeltEntry(name, unused))
		}
	}
	if s.frames == 0 && len(f.problems) == 0 {
		f.fail(f.Root, `the script has no frames; for a tree without leaves, any entry gives the length, such as {"frames": "RRRR"}`)
	}
	return s, f.result()
}

func misspeltEntry(name string, unused []string) string {
	for _, key := range unused {
		if hint := suggest.Hint(key, []string{name}); hint != "" {
			return fmt.Sprintf("; the script has %q%s", key, hint)
		}
	}
	return ""
}

// checkLetters reports the first wrong letter of an entry. role is "" if the tree does not use it.
func (s *script) checkLetters(entry *jsontree.Value, role bt.Category) bool {
	allowed, advice := actionLetters, "use S (success), F (failure) or R (running), one letter a frame"
	switch role {
	case bt.Condition:
		allowed, advice = conditionLetters, "a condition is S (success) or F (failure), never running"
	case bt.Score:
		allowed, advice = scoreDigits, "a scoring function takes one digit a frame"
	case "":
		allowed += scoreDigits
	}
	frame := strings.IndexFunc(entry.Text, func(r rune) bool { return !strings.ContainsRune(allowed, r) })
	if frame >= 0 {
		letter, _ := utf8.DecodeRuneInString(entry.Text[frame:])
		s.fail(entry, "%q has %q in frame %d; %s", entry.Key, letter, frame, advice)
	}
	return frame < 0
}

// scriptedRoles returns the types in a tree that need a script, each with its category.
func scriptedRoles(tree *bt.Tree) (map[string]bt.Category, error) {
	builtIn, err := nodeTypes(bt.NewCatalog())
	if err != nil {
		return nil, err
	}
	roles := map[string]bt.Category{}
	for i := range tree.Len() {
		node := tree.Node(i)
		uses := map[string]bt.Category{}
		if !builtIn[node.Type()].BuiltIn {
			uses[node.Type()] = node.Category()
		}
		for _, scorer := range scorersOf(node) {
			uses[scorer] = bt.Score
		}
		for _, name := range slices.Sorted(maps.Keys(uses)) {
			if role, ok := roles[name]; ok && role != uses[name] {
				return nil, fmt.Errorf("tree %q uses %q both as a leaf and as a scoring function", tree.Name(), name)
			}
			roles[name] = uses[name]
		}
	}
	return roles, nil
}

// scorersOf lists a Utility's scoring functions, which are among its params and not its children.
func scorersOf(node bt.NodeInfo) (names []string) {
	var params struct{ Scores []json.RawMessage }
	if node.Type() != "Utility" || json.Unmarshal([]byte(node.Params()), &params) != nil {
		return nil
	}
	for _, score := range params.Scores {
		var scorer struct{ Type *string }
		if json.Unmarshal(score, &scorer) == nil && scorer.Type != nil {
			names = append(names, *scorer.Type)
		}
	}
	return names
}
