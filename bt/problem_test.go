package bt_test

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/thicket/thicket/bt"
)

func TestAProblemIsOneLineOfPlainText(t *testing.T) {
	const name = "g\nuard.json"
	files := fstest.MapFS{name: {Data: []byte(`{"format": 1, "name": "guard", "root": {"type": "巡回\u001b[2J\r\n\u202e"}}`)}}
	problems := bt.NewCatalog().Check(files, name)
	if len(problems) == 0 || problems[0].File != name {
		t.Fatalf("the fields should hold the names as they are: %#v", problems)
	}
	for _, p := range problems {
		if text := p.String(); strings.ContainsAny(text, "\x1b\r\n\u202e") || !strings.HasPrefix(text, `g\nuard.json:`) {
			t.Errorf("got %q", text)
		}
	}
	if text := problems.Error(); !strings.Contains(text, `巡回\x1b[2J\r\n\u202e`) {
		t.Errorf("got %q", text)
	}
}
