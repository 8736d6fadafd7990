package bt_test

import (
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"
)

// caseBlind opens files as Windows and macOS do.
type caseBlind struct{ files fstest.MapFS }

func (c caseBlind) Open(name string) (fs.File, error) {
	for stored := range c.files {
		if strings.EqualFold(stored, name) {
			name = stored
		}
	}
	return c.files.Open(name)
}

func TestCheckWarnsOfASubtreeInAnotherLetterCase(t *testing.T) {
	for name, want := range map[string]string{
		"Walk":  "",
		"walk":  "Walk.json, not walk.json",
		"ÉTÉ":   "été.json, not ÉTÉ.json",
		"rest":  "rest.JSON, not rest.json",
		"outer": "ai/outer.json:2:",
	} {
		files := caseBlind{fstest.MapFS{
			"ai/main.json": {Data: []byte(file(call(name)))}, "ai/outer.json": {Data: []byte(callee(call("WALK")))},
			"ai/Walk.json": {Data: []byte(callee(idle))}, "ai/été.json": {Data: []byte(callee(idle))}, "ai/rest.JSON": {Data: []byte(callee(idle))},
		}}
		got := stock.Check(files, "ai/main.json")
		if len(got) != min(len(want), 1) || !strings.Contains(got.Error(), want) || len(got) > 0 && !got[0].Warning {
			t.Errorf("%s: got %v, want %q", name, got, want)
		}
		if _, err := stock.Load(files, "ai/main.json"); err != nil {
			t.Error(err)
		}
	}
}
