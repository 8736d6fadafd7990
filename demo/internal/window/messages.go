package window

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hajimehoshi/ebiten/v2/text/v2"

	"github.com/thicket/thicket/demo/internal/session"
)

const (
	noticeUpdates = 240 // a failure stays twice as long
	mostNotices   = 4
	mostProblems  = 4
	mostLines     = 3 // of one message
)

// messages is the notices and the latest fault, which go after a while, and the problems of the tree files, which stay until mended.
type messages struct {
	notices  []notice
	problems []string
	fault    string
}

type notice struct {
	session.Notice
	age int
}

func (m *messages) update(fresh []session.Notice, problems []string) {
	for _, n := range fresh {
		m.notices = append(m.notices, notice{Notice: n})
	}
	for i := range m.notices {
		m.notices[i].age++
	}
	m.notices = slices.DeleteFunc(m.notices, func(n notice) bool { return n.age > 2*noticeUpdates || n.age > noticeUpdates && !n.Failed })
	m.notices, m.problems = m.notices[max(len(m.notices)-mostNotices, 0):], problems
}

// drawMessages stacks the messages upwards from a height, with the problems lowest.
func (h *hud) drawMessages(m *messages, bottom float64) {
	box := func(c rgba, messages ...string) {
		var lines []string
		width := 0.0
		for _, message := range messages {
			lines = append(lines, h.wrap(message, h.size.X-4*margin)...)
		}
		for _, line := range lines {
			width = max(width, h.width(line, normal))
		}
		height := float64(len(lines)*lineHeight + 8)
		bottom -= height + 6
		left := max((h.size.X-width)/2-margin, margin) // in the middle, since the player starts in the corner
		h.pen.rect(left, bottom, width+2*margin, height, fade(ink, 0.92))
		h.pen.rect(left, bottom, 3, height, c)
		for i, line := range lines {
			h.print(line, left+margin, bottom+6+float64(i*lineHeight), normal, text.AlignStart, mix(c, white, 0.6))
		}
	}
	if len(m.problems) > 0 {
		shown := append([]string{"The last valid trees are running. To mend:"}, m.problems[:min(len(m.problems), mostProblems)]...)
		if more := len(m.problems) - mostProblems; more > 0 {
			shown = append(shown, fmt.Sprintf("and %d more", more))
		}
		box(red, shown...)
	}
	if m.fault != "" {
		box(red, "A leaf has failed with a fault:", m.fault)
	}
	for _, n := range slices.Backward(m.notices) {
		if n.Failed {
			box(red, n.Text)
		} else {
			box(teal, n.Text)
		}
	}
}

// wrap breaks a message between words, and cuts it off after mostLines.
func (h *hud) wrap(message string, width float64) (lines []string) {
	for word := range strings.FieldsSeq(message) {
		switch last := len(lines) - 1; {
		case last >= 0 && h.width(lines[last]+" "+word, normal) <= width:
			lines[last] += " " + word
		case len(lines) == mostLines:
			lines[last] += "…"
			return lines
		default:
			lines = append(lines, word)
		}
	}
	return lines
}
