package render

import (
	"bytes"
	"strings"
	"testing"

	"github.com/hajimehoshi/ebiten/v2/examples/resources/fonts"
	"github.com/hajimehoshi/ebiten/v2/text/v2"
)

func TestWideNamesAreDrawnInTheGamesFontAndStayInThePanel(t *testing.T) {
	source, err := text.NewGoTextFaceSource(bytes.NewReader(fonts.MPlus1pRegular_ttf))
	if err != nil {
		t.Fatal(err)
	}
	const columns = 20
	face, detail := panelFace(source, 1), strings.Repeat("追跡する ", 8)
	if got := text.AdvanceAt("巡回", len("巡回"), face); got != 2*fontSize {
		t.Errorf("two characters take %v points, as if the font lacked them", got)
	}
	shown := ""
	for _, l := range wrap(nil, line{label: strings.Repeat("巡回", 9), detail: detail}, columns) {
		whole := l.label + l.detail
		if shown += l.detail; text.AdvanceAt(whole, len(whole), face) > columns*columnWidth {
			t.Errorf("%q runs out of the panel", whole)
		}
	}
	if shown != oneLine(detail) {
		t.Errorf("the detail reads %q", shown)
	}
}
