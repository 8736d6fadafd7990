package render

import (
	"strings"
	"unicode"

	"golang.org/x/text/width"
)

// widthOf counts columns as a terminal does: two for a Korean, Chinese or Japanese character, and none for an accent.
func widthOf(s string) (columns int) {
	for _, r := range s {
		columns += runeWidth(r)
	}
	return columns
}

func runeWidth(r rune) int {
	if kind := width.LookupRune(r).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
		return 2
	}
	if unicode.Is(unicode.Mn, r) {
		return 0
	}
	return 1
}

// fitting returns as much of the start of a text as fits.
func fitting(s string, columns int) string {
	for at, r := range s {
		if columns -= runeWidth(r); columns < 0 {
			return s[:at]
		}
	}
	return s
}

func shorten(s string, columns int) string {
	if widthOf(s) > columns {
		return fitting(s, columns-1) + "…"
	}
	return s
}

func oneLine(s string) string { return strings.Join(strings.Fields(s), " ") }
